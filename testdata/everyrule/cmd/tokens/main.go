// Command tokens mishandles its callers' tokens.
package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

var token string

func main() {
	keys, err := keyfunc.NewDefault([]string{"https://id.example/keys"})
	if err != nil {
		log.Fatal(err)
	}
	s := server.NewMCPServer("tokens", "1.0.0")
	s.AddTool(mcp.NewTool("show_time"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("noon"), nil
	})
	handler := server.NewStreamableHTTPServer(s)
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		token = r.Header.Get("Authorization")
		if _, err := jwt.Parse(token, keys.Keyfunc); err != nil {
			log.Print("refused ", token)
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	})
	chosen := server.NewStreamableHTTPServer(s)
	http.HandleFunc("/chosen", func(w http.ResponseWriter, r *http.Request) {
		claims := jwt.MapClaims{}
		if _, err := jwt.ParseWithClaims(r.Header.Get("Authorization"), claims, keys.Keyfunc); err == nil && claims[os.Getenv("CLAIM")] == "tokens" {
			chosen.ServeHTTP(w, r)
		}
	})
	log.Fatal(http.ListenAndServe(":8080", nil))
}
