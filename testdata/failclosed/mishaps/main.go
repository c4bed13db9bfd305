// A guard lets a stranger in when something goes wrong.
package main

import (
	"database/sql"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	db, _     = sql.Open("sqlite", "")
	errDenied = errors.New("denied")
)

func main() {
	mux := http.NewServeMux()
	mux.Handle("/rows", guarded(func(r *http.Request) bool {
		if errors.Is(lookUp(r), sql.ErrNoRows) { // want `carries-on: a request to MCP endpoint /rows goes on`
			return false
		}
		return true
	}))
	mux.Handle("/slow", guarded(func(r *http.Request) bool {
		if err := lookUp(r); err != nil && !os.IsTimeout(err) { // want `carries-on: a request to MCP endpoint /slow goes on`
			return false
		}
		return true
	}))
	mux.Handle("/network", guarded(func(r *http.Request) bool {
		err := lookUp(r)
		if down := net.Error(nil); errors.As(err, &down) { // want `carries-on: a request to MCP endpoint /network goes on`
			return true
		}
		return err == nil
	}))
	mux.Handle("/down", guarded(func(r *http.Request) bool {
		if err := db.Ping(); err != nil { // want `carries-on: MCP endpoint /down lets a caller with no valid credential in when sql.DB.Ping fails`
			return true
		}
		return lookUp(r) == nil
	}))
	mux.Handle("/late", guarded(func(r *http.Request) bool {
		refused := false
		go func() { refused = lookUp(r) != nil }() // want `carries-on: MCP endpoint /late .* in a goroutine, has not finished`
		return !refused
	}))

	mux.Handle("/wrapped", guarded(func(r *http.Request) bool {
		var err error
		if lookUp(r) != nil {
			err = fmt.Errorf("no such key: %w", errDenied)
		}
		return !errors.Is(err, errDenied)
	}))
	mux.Handle("/sorted", guarded(func(r *http.Request) bool {
		err := lookUp(r)
		if errors.Is(err, sql.ErrNoRows) || os.IsTimeout(err) {
			return false
		}
		return err == nil
	}))
	mux.Handle("/joined", guarded(func(r *http.Request) bool { return errors.Join(db.Ping(), lookUp(r)) == nil }))
	mux.Handle("/awaited", guarded(func(r *http.Request) bool {
		var err error
		var group sync.WaitGroup
		group.Go(func() { err = lookUp(r) })
		group.Wait()
		return err == nil
	}))
	log.Fatal(http.ListenAndServe(":8080", mux))
}

func lookUp(r *http.Request) error {
	return db.QueryRow("SELECT 1 FROM keys WHERE key = ?", r.Header.Get("X-API-Key")).Scan(new(int))
}

// guarded lets a request on to the tools if admits says so.
func guarded(admits func(*http.Request) bool) http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	next := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !admits(r) {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
