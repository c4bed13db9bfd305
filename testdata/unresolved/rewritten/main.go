// A path that changes behind a guard's exemption may lead anywhere.
package main

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/public/") && r.Header.Get("Authorization") != "Bearer 0123456789abcdef" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

var version = regexp.MustCompile(`^/\w+/v\d+/`)

func trim(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		trimmed := r.Clone(r.Context())
		trimmed.URL.Path = version.ReplaceAllString(r.URL.Path, "/")
		next.ServeHTTP(w, trimmed)
	})
}

func endpoint() http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: "a"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
}

func main() {
	late, plain := http.NewServeMux(), http.NewServeMux()
	late.Handle("/late", endpoint()) // want `guard: .* /late.* trim.func1 changes the path after the guard has compared it with /public/\*`
	plain.Handle("/plain", endpoint())
	go http.ListenAndServe("127.0.0.1:8080", guard(trim(late)))
	_ = http.ListenAndServe("127.0.0.1:8081", guard(plain))
}
