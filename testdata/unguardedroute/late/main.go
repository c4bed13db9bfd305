// Routes that are added once the server runs.
package main

import (
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type admin struct {
	routes *http.ServeMux
	agent  http.Handler
}

func (a *admin) enable(http.ResponseWriter, *http.Request) {
	a.routes.Handle("/enabled", a.agent) // want `second-route: MCP endpoint /enabled`
	a.routes.Handle("/careful", guard(a.agent))
}

func main() {
	routes, agent := http.NewServeMux(), handler()
	routes.Handle("/mcp", guard(agent))
	routes.Handle("/enable", http.MaxBytesHandler(http.HandlerFunc((&admin{routes, agent}).enable), 1024))
	go func() {
		time.Sleep(time.Nanosecond)
		routes.Handle("/later", agent) // want `second-route: MCP endpoint /later`
	}()
	http.ListenAndServe(":8080", routes)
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
