// Package api is checked by itself for what no importer can mend, and its program does not repeat that.
package api

import (
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Routes is mounted by the program, below a prefix.
func Routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/mcp/", handler()) // want `other-spelling: MCP endpoint /mcp/ also gets a request for /mcp/\.css,`
	return unless(func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, ".css") }, mux)
}

// Serve is called by nothing here.
func Serve() error {
	return http.ListenAndServe(":8081", handler()) // want `every-interface: MCP endpoint / `
}

// Bare leaves the guard to its caller.
func Bare() http.Handler { return handler() }

// ServeLocally has no guard only if its caller asks for that.
func ServeLocally(insecure bool) error {
	if insecure {
		return http.ListenAndServe("127.0.0.1:8082", handler())
	}
	return nil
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
