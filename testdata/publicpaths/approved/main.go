// An entry is fine once it is in the lock.
package main

import (
	"crypto/subtle"
	"log"
	"net/http"
	"os"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	next := requireToken(mustGetenv("SECRET"), goHandler())
	pages := http.NewServeMux()
	pages.Handle("/mcp", next)
	http.ListenAndServe(":8080", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path := r.URL.Path
		public := path == "/mcp" || path == "/login" || strings.HasPrefix(path, "/static/") ||
			path == "/debug" || // want `extra-path: /debug`
			strings.HasPrefix(path, "/docs") // want `loose-match`
		if public || signedIn(r) {
			pages.ServeHTTP(w, r)
		}
	}))
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

func requireToken(secret string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if !ok || subtle.ConstantTimeCompare([]byte(token), []byte(secret)) != 1 {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}

var sessions sync.Map

func signedIn(r *http.Request) bool {
	cookie, err := r.Cookie("session")
	if err != nil {
		return false
	}
	_, ok := sessions.Load(cookie.Value)
	return ok
}
