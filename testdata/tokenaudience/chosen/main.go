// A claim that the settings name is the audience only if it may be that by default.
package main

import (
	"flag"
	"net/http"

	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	roleClaim := flag.String("role-claim", "role", "the claim that holds the role")
	audienceClaim := flag.String("claim", "aud", "the claim that names the server")
	flag.Parse()
	roleHandler := handler()
	http.HandleFunc("/role", func(w http.ResponseWriter, r *http.Request) {
		claims := jwt.MapClaims{}
		_, err := jwt.ParseWithClaims(r.Header.Get("Authorization"), claims, key) // want `missing: MCP endpoint /role`
		if err != nil || claims[*roleClaim] != "notes" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		roleHandler.ServeHTTP(w, r)
	})
	audienceHandler := handler()
	http.HandleFunc("/audience", func(w http.ResponseWriter, r *http.Request) {
		claims := jwt.MapClaims{}
		_, err := jwt.ParseWithClaims(r.Header.Get("Authorization"), claims, key)
		if err != nil || claims[*audienceClaim] != "notes" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		audienceHandler.ServeHTTP(w, r)
	})
	http.ListenAndServe(":8080", nil)
}

func key(*jwt.Token) (any, error) { return []byte("0123456789abcdef"), nil }

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}
