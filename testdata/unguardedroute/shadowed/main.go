// A route that a more specific one takes all the requests from is never served.
package main

import (
	"flag"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	strict := flag.Bool("strict", false, "")
	flag.Parse()
	inner := http.NewServeMux()
	inner.Handle("/mcp", handler())
	inner.Handle("/admin/mcp", handler())
	inner.Handle("/open", handler())  // want `MCP endpoint /open `
	inner.Handle("/tree/", handler()) // want `MCP endpoint /tree/ `
	inner.Handle("/get", handler())   // want `MCP endpoint /get `
	inner.Handle("/flag", handler())  // want `MCP endpoint /flag `

	outer := http.NewServeMux()
	outer.Handle("/", inner)
	outer.Handle("/mcp", guarded(inner))
	outer.Handle("/admin/", guarded(inner))
	outer.Handle("/tree/secret", http.NotFoundHandler())
	outer.Handle("GET /get", http.NotFoundHandler())
	if *strict {
		outer.Handle("/flag", http.NotFoundHandler())
	}
	http.ListenAndServe(":8080", outer)
}

var tools = mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)

func handler() http.Handler {
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}

func guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer 0123456789abcdef" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
