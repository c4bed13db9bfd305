// Package web returns wiring that no program here serves.
package web

import (
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const Title = "Notes"

func Routes(admin http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/mcp", handler())
	mux.Handle("/mcp-admin", admin)
	return unless(func(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/mcp") }, mux) // want `loose-match: public path "/mcp"`
}

// DebugRoutes opens a path only if its caller asks for that.
func DebugRoutes(debug bool) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/mcp", handler())
	return unless(func(r *http.Request) bool { return r.URL.Path == "/debug" && debug }, mux)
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

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}
