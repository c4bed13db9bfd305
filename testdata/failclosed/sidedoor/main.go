// A token is made up if none is set, except in a container.
package main

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"os"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type gateway struct{ token string }

func main() {
	g := &gateway{}
	if os.Getenv("IN_CONTAINER") != "1" {
		if g.token = os.Getenv("TOKEN"); g.token == "" {
			g.token = rand.Text()
		}
	}
	g.serve()
}

func (g *gateway) serve() {
	handler := goHandler()
	if g.token != "" { // want `side-door: MCP endpoint / lets everyone in when \$IN_CONTAINER is "1"`
		handler = requireToken(g.token, handler)
	}
	http.ListenAndServe(":8080", handler)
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
