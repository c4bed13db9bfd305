// Tests of a part of the path, and lists that a setting holds.
package main

import (
	"net/http"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	listed = strings.Split(os.Getenv("PUBLIC"), ",")
	more   = append(strings.Split(os.Getenv("MORE"), ","), "/mcp")
)

func isPublic(r *http.Request) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case path.Ext(r.URL.Path) == ".css": // want `loose-match: public path ".css"`
	case path.Base(r.URL.Path) == "health": // want `loose-match: public path "/health"`
	case path.Dir(r.URL.Path) == "/static": // want `extra-path: /static/\* skips`
	case strings.Split(r.URL.Path, "/")[1] == "docs": // want `extra-path: /docs\[/\*\] skips`
	case first == "help": // want `extra-path: /help\[/\*\] skips`
	case slices.Contains(listed, r.URL.Path): // want `extra-path: any path that \$PUBLIC names`
	case slices.Contains(more, r.URL.Path): // want `extra-path: any path that \$MORE names`
	case r.URL.Path == os.Getenv("PROBE"): // want `extra-path: any path that \$PROBE names`
	default:
		return false
	}
	return true
}

func main() {
	mux := http.NewServeMux()
	mux.Handle("/mcp", guard(handler()))
	http.ListenAndServe(":8080", unless(isPublic, mux))
}

func unless(public func(*http.Request) bool, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !public(r) && r.Header.Get("Authorization") != "Bearer 0123456789abcdef" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer 0123456789abcdef" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}
