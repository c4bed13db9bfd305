// A guard has a way past it, or a test, that cannot be read.
package main

import (
	"crypto/subtle"
	"errors"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var secret = os.Getenv("API_KEY")

type internalKey struct{}

type refusal struct{}

func (*refusal) Error() string { return "refused" }

func main() {
	if secret == "" {
		log.Fatal("API_KEY is not set")
	}
	mux := http.NewServeMux()
	mux.Handle("/context", guarded(func(r *http.Request) bool { // want `guard: .* /context, .*: its guard is skipped depending on`
		return r.Context().Value("internal") != nil || key(r) == secret
	}))
	mux.Handle("/sampled", guarded(func(r *http.Request) bool { // want `guard: .* /sampled, .*: its guard is skipped depending on`
		return key(r) != "" && (rand.IntN(10) > 0 || key(r) == secret)
	}))
	mux.Handle("/dated", guarded(func(r *http.Request) bool { // want `guard: .* /dated, .*: it cannot be told whether .* verifies the credential`
		expiry, err := time.Parse(time.RFC3339, key(r))
		return err == nil && expiry.After(time.Now())
	}))
	mux.Handle("/unstored", guarded(func(r *http.Request) bool { return r.Context().Value(internalKey{}) != nil || key(r) == secret }))
	mux.Handle("/both", guarded(func(r *http.Request) bool {
		user, password, _ := r.BasicAuth()
		return subtle.ConstantTimeCompare([]byte(user), []byte("admin"))&subtle.ConstantTimeCompare([]byte(password), []byte(secret)) == 1
	}))
	mux.Handle("/typed", guarded(func(r *http.Request) bool {
		var err error
		if key(r) != secret {
			err = &refusal{}
		}
		return !errors.As(err, new(*refusal))
	}))
	mux.Handle("/limited", guarded(func(r *http.Request) bool { return rand.IntN(10) > 0 && key(r) == secret }))
	log.Fatal(http.ListenAndServe(":8080", mux))
}

func key(r *http.Request) string { return r.Header.Get("X-API-Key") }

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
