// A list may be a slice, a map, a switch or a chain of comparisons.
package main

import (
	"crypto/subtle"
	"log"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/go-chi/chi/v5"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var publicSlice = []string{
	"/mcp",
	"/.well-known/oauth-protected-resource",
	"/.well-known/oauth-protected-resource/mcp",
	"/login", // want `extra-path: /login skips the auth check`
}

var publicMap = map[string]bool{
	"/.well-known/openid-configuration": true,
	"/healthz":                          true, // want `extra-path: /healthz`
	"/private":                          false,
}

func isPublic(path string) bool {
	switch path {
	case "/.well-known/oauth-authorization-server":
		return true
	case "/debug": // want `extra-path: /debug`
		return true
	}
	return slices.Contains(publicSlice, path) || publicMap[path] ||
		strings.HasPrefix(path, "/.well-known/") || // want `extra-path: /.well-known/\*`
		strings.HasPrefix(path, "/mcp/")
}

func main() {
	r := chi.NewRouter()
	r.Use(logging, session)
	r.Handle("/mcp", requireToken(mustGetenv("SECRET"), goHandler()))

	outer := http.NewServeMux()
	outer.Handle("/", r)
	outer.HandleFunc("/outside", func(http.ResponseWriter, *http.Request) {})
	http.ListenAndServe(":8080", outer)
}

func session(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isPublic(r.URL.Path) || signedIn(r) {
			next.ServeHTTP(w, r)
			return
		}
		w.WriteHeader(http.StatusUnauthorized)
	})
}

func logging(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/metrics") {
			next.ServeHTTP(w, r)
			return
		}
		log.Print(r.URL.Path, r.Header.Get("Authorization") != "")
		next.ServeHTTP(w, r)
	})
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
