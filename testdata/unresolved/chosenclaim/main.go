// The claim that is compared may or may not be the audience.
package main

import (
	"net/http"
	"os"

	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	mcpHandler := handler()
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		claims := jwt.MapClaims{}
		_, err := jwt.ParseWithClaims(r.Header.Get("Authorization"), claims, key)
		if err != nil || claims[os.Getenv("CLAIM")] != "notes" { // want `audience: .* named at run time`
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		mcpHandler.ServeHTTP(w, r)
	})
	http.ListenAndServe(":8080", nil)
}

func key(*jwt.Token) (any, error) { return []byte("0123456789abcdef"), nil }

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}
