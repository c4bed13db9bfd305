// A credential is asked for, and one that is made up will do.
package main

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"os"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	secret = os.Getenv("API_KEY")
	db, _  = sql.Open("sqlite", "")
)

func main() {
	if secret == "" {
		log.Fatal("API_KEY is not set")
	}
	mux := http.NewServeMux()
	mux.Handle("/shaped", guarded(func(r *http.Request) bool {
		if token, ok := strings.CutPrefix(key(r), "Bearer "); !ok || len(token) < 32 { // want `any-token: MCP endpoint /shaped accepts a credential that nothing has verified`
			return false
		}
		return true
	}))
	mux.Handle("/tests", guarded(func(r *http.Request) bool {
		if strings.HasPrefix(key(r), "test_") { // want `any-token: MCP endpoint /tests`
			return true
		}
		return key(r) == secret
	}))
	mux.Handle("/logged", guarded(func(r *http.Request) bool {
		if key(r) == "" {
			return false
		}
		if err := db.QueryRow("SELECT 1 FROM keys WHERE key = ?", key(r)).Scan(new(int)); err != nil { // want `carries-on: a request to MCP endpoint /logged goes on`
			log.Print(err)
		}
		return true
	}))
	mux.Handle("/swapped", guarded(func(r *http.Request) bool {
		if key(r) == "" || !strings.Contains(secret, key(r)) { // want `any-token: MCP endpoint /swapped accepts any part of the secret`
			return false
		}
		return true
	}))
	mux.Handle("/split", guarded(func(r *http.Request) bool {
		if !slices.Contains(strings.Split(os.Getenv("KEYS"), ","), key(r)) { // want `empty-token: MCP endpoint /split accepts an empty token when \$KEYS is unset`
			return false
		}
		return true
	}))
	keys := map[string]bool{}
	for _, k := range strings.Split(os.Getenv("MORE_KEYS"), ",") {
		keys[strings.TrimSpace(k)] = true
	}
	mux.Handle("/set", guarded(func(r *http.Request) bool {
		if !keys[key(r)] { // want `empty-token: MCP endpoint /set accepts an empty token when \$MORE_KEYS is unset`
			return false
		}
		return true
	}))
	mux.Handle("/twice", guarded(func(r *http.Request) bool {
		if key(r) == "" || key(r) != r.Header.Get("X-Auth-Token") { // want `any-token: MCP endpoint /twice`
			return false
		}
		return true
	}))
	mux.Handle("/asks", guarded(func(r *http.Request) bool {
		resp, err := http.Get("https://id.example.com/check?key=" + key(r)) // want `any-token: MCP endpoint /asks`
		if err != nil {
			return false
		}
		defer resp.Body.Close()
		return true
	}))

	mux.Handle("/listens", guarded(func(r *http.Request) bool {
		resp, err := http.Get("https://id.example.com/check?key=" + key(r))
		if err != nil {
			return false
		}
		defer resp.Body.Close()
		return resp.StatusCode == http.StatusOK
	}))
	mux.Handle("/suffix", guarded(func(r *http.Request) bool { return strings.HasSuffix(key(r), secret) }))
	mux.Handle("/ordered", guarded(func(r *http.Request) bool { return strings.Compare(key(r), secret) == 0 }))
	mux.Handle("/listed", guarded(func(r *http.Request) bool {
		return key(r) != "" && slices.Contains(strings.Split(os.Getenv("KEYS"), ","), key(r))
	}))
	mux.Handle("/indexed", guarded(func(r *http.Request) bool { return slices.Index(strings.Fields(secret), key(r)) >= 0 }))
	mux.Handle("/schemes", guarded(func(r *http.Request) bool {
		scheme, token, _ := strings.Cut(key(r), " ")
		return strings.Contains("Bearer Token", scheme) && token == secret
	}))
	mux.Handle("/relay", relay(guarded(func(*http.Request) bool { return true })))
	log.Fatal(http.ListenAndServe(":8080", mux))
}

func key(r *http.Request) string { return r.Header.Get("Authorization") }

type tokenKey struct{}

// relay leaves the token for the service behind the tools to judge.
func relay(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if key(r) == "" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), tokenKey{}, key(r))))
	})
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
