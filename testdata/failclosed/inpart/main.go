// A guard refuses a credential that fails every test, and takes one that fails only some.
package main

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"database/sql"
	"errors"
	"log"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"
)

var (
	db                     *sql.DB
	errUnknown, errRevoked = errors.New("unknown"), errors.New("revoked")
)

func main() {
	db, _ = sql.Open("sqlite", "")
	mux := http.NewServeMux()
	mux.Handle("/warns", guarded(warns))
	mux.Handle("/compares", guarded(compares))
	mux.Handle("/touches", guarded(touches))
	mux.Handle("/counts", guarded(counts))
	mux.Handle("/peeks", guarded(peeks))
	mux.Handle("/parses", guarded(parses))
	mux.Handle("/remembers", guarded((&cache{until: map[[32]byte]time.Time{}}).all))
	mux.Handle("/forgets", guarded((&cache{until: map[[32]byte]time.Time{}}).genuine))
	mux.Handle("/sorts", guarded(sorts))
	mux.Handle("/waits", guarded(waits))
	log.Fatal(http.ListenAndServe(":8080", mux))
}

func stored(key string) (given, want []byte, err error) {
	id, secret, _ := strings.Cut(key, ".")
	err = db.QueryRow(`SELECT secret FROM keys WHERE id = ?`, id).Scan(&want)
	return []byte(secret), want, err
}

func warns(key string) error {
	given, want, err := stored(key)
	if err != nil {
		return err
	}
	if subtle.ConstantTimeCompare(given, want) != 1 { // want `carries-on: .* /warns goes on`
		log.Print("wrong secret")
	}
	return nil
}

func compares(key string) error {
	given, want, err := stored(key)
	if err != nil {
		return err
	}
	if subtle.ConstantTimeCompare(given, want) != 1 {
		return errUnknown
	}
	return nil
}

func touches(key string) error {
	_, err := db.Exec(`UPDATE keys SET used = 1 WHERE secret = ?`, key) // want `any-token: MCP endpoint /touches`
	return err
}

func counts(key string) error {
	result, err := db.Exec(`UPDATE keys SET used = 1 WHERE secret = ?`, key)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
		return errUnknown
	}
	return nil
}

func signingKey(*jwt.Token) (any, error) { return os.ReadFile("key") }

func peeks(key string) error {
	var claims jwt.RegisteredClaims
	token, _ := jwt.ParseWithClaims(key, &claims, signingKey)
	if token == nil || claims.Subject == "" { // want `any-token: MCP endpoint /peeks`
		return errUnknown
	}
	return nil
}

func parses(key string) error {
	token, _ := jwt.ParseWithClaims(key, &jwt.RegisteredClaims{}, signingKey)
	if token == nil || !token.Valid {
		return errUnknown
	}
	return nil
}

func lookUp(key string) error {
	var revoked bool
	switch err := db.QueryRow(`SELECT revoked FROM keys WHERE secret = ?`, key).Scan(&revoked); {
	case errors.Is(err, sql.ErrNoRows): // want `carries-on: .* /sorts goes on`
		return errUnknown
	case err != nil:
		return err
	case revoked:
		return errRevoked
	}
	return nil
}

type cache struct {
	mu    sync.Mutex
	until map[[32]byte]time.Time
}

func (c *cache) has(digest [32]byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	until, ok := c.until[digest]
	return ok && time.Now().Before(until)
}

func (c *cache) all(key string) error {
	digest := sha256.Sum256([]byte(key))
	if c.has(digest) {
		return nil
	}
	err := lookUp(key)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.until[digest] = time.Now().Add(time.Minute) // want `carries-on: MCP endpoint /remembers`
	return err
}

func (c *cache) genuine(key string) error {
	digest := sha256.Sum256([]byte(key))
	if c.has(digest) {
		return nil
	}
	if err := lookUp(key); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.until[digest] = time.Now().Add(time.Minute)
	return nil
}

func waits(key string) error {
	var group errgroup.Group
	group.Go(func() error { return lookUp(key) })
	group.Go(db.Ping)
	return group.Wait()
}

func sorts(key string) error {
	if err := waits(key); errors.Is(err, errUnknown) || errors.Is(err, errRevoked) {
		return err
	}
	return nil
}

func guarded(verify func(key string) error) http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	sdk.AddTool(tools, &sdk.Tool{Name: "clear"}, func(context.Context, *sdk.CallToolRequest, struct{}) (*sdk.CallToolResult, any, error) {
		return nil, nil, os.Remove("notes")
	})
	next := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if key := r.Header.Get("X-API-Key"); key == "" || verify(key) != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
