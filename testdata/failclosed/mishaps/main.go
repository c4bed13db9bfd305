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
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	db, _     = sql.Open("sqlite", "")
	errDenied = errors.New("denied")
	signedIn  bool
	tripped   atomic.Bool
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
	mux.Handle("/timeout", guarded(func(r *http.Request) bool {
		select { // want `carries-on: MCP endpoint /timeout .* when time runs out`
		case err := <-inBackground(r):
			return err == nil
		case <-time.After(time.Second):
			return true
		}
	}))
	mux.Handle("/recovers", guarded(func(r *http.Request) bool { return recovers(r) == nil }))
	mux.Handle("/closes", guarded(func(r *http.Request) bool { return closes(r) == nil }))
	mux.Handle("/sticky", guarded(func(r *http.Request) bool {
		if signedIn { // want `carries-on: MCP endpoint /sticky .* when another request has changed a variable`
			return true
		}
		if lookUp(r) != nil {
			return false
		}
		signedIn = true
		return true
	}))
	mux.Handle("/tripped", guarded(func(r *http.Request) bool {
		if tripped.Load() { // want `carries-on: MCP endpoint /tripped .* when another request has changed a variable`
			return true
		}
		if lookUp(r) != nil {
			tripped.Store(true)
			time.AfterFunc(time.Minute, func() { tripped.Store(false) })
			return false
		}
		return true
	}))
	mux.Handle("/system", guarded(func(r *http.Request) bool { return runtime.GOOS == "darwin" || lookUp(r) == nil })) // want `side-door: MCP endpoint /system lets everyone in when runtime.GOOS names a certain system`

	mux.Handle("/patient", guarded(func(r *http.Request) bool {
		select {
		case err := <-inBackground(r):
			return err == nil
		case <-r.Context().Done():
			return false
		}
	}))
	mux.Handle("/expired", guarded(func(r *http.Request) bool {
		var err error
		select {
		case err = <-inBackground(r):
		case <-r.Context().Done():
			err = r.Context().Err()
		}
		return err == nil
	}))
	mux.Handle("/received", guarded(func(r *http.Request) bool { return <-inBackground(r) == nil }))
	mux.Handle("/survives", guarded(func(r *http.Request) bool { return survives(r) == nil }))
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

func inBackground(r *http.Request) <-chan error {
	verdict := make(chan error, 1)
	go func() {
		if err := lookUp(r); err != nil {
			verdict <- errDenied
			return
		}
		verdict <- nil
	}()
	return verdict
}

func recovers(r *http.Request) error {
	defer func() { log.Print(recover()) }() // want `carries-on: MCP endpoint /recovers .* when its check panics and recovers`
	return lookUp(r)
}

func survives(r *http.Request) (err error) {
	defer func() {
		if recover() != nil {
			err = errDenied
		}
	}()
	return lookUp(r)
}

func closes(r *http.Request) (err error) {
	trail, err := os.Create("trail")
	if err != nil {
		return err
	}
	defer func() { err = trail.Close() }() // want `carries-on: MCP endpoint /closes .* when os.File.Close succeeds, as that overwrites the error`
	if lookUp(r) != nil {
		return errDenied
	}
	return nil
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
