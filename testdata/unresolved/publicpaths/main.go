// Tests of the path that let a request past the session check, and that cannot be read.
package main

import (
	"net/http"
	"path"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var public = http.NewServeMux()

func isPublic(r *http.Request) bool {
	if _, pattern := public.Handler(r); pattern != "" { // want `public-path: cannot work out which paths unless lets past`
		return true
	}
	if matches, _ := path.Match("/*/logo.png", r.URL.Path); matches { // want `public-path`
		return true
	}
	if strings.Split(r.URL.Path, "/")[2] == "shared" { // want `public-path`
		return true
	}
	// This one only narrows a path that is known.
	if strings.HasPrefix(r.URL.Path, "/static/") && strings.Count(r.URL.Path, "/") == 2 {
		return true
	}
	return r.URL.Path == "/mcp"
}

func main() {
	public.Handle("/about", http.NotFoundHandler())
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
