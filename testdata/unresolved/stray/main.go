// A handler's guarded route does not hide that it is also given to a library which may serve it.
package main

import (
	"net/http"
	"net/http/fcgi"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	agent := handler()
	go fcgi.Serve(nil, agent) // want `guard: .* cannot see into fcgi.Serve`
	go fcgi.Serve(nil, guard(agent))
	http.Handle("/mcp", guard(agent))
	http.ListenAndServe(":8080", nil)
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
