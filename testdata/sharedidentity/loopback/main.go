package main

import (
	"context"
	"log"
	"net/http"
	"strings"
	"sync"

	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

const resource = "https://notes.example/mcp"

var secret = []byte("0123456789abcdef0123456789abcdef")

func key(*jwt.Token) (any, error) { return secret, nil }

func bearer(header http.Header) string {
	return strings.TrimPrefix(header.Get("Authorization"), "Bearer ")
}

func serve(read server.ToolHandlerFunc) http.Handler {
	s := server.NewMCPServer("notes", "1")
	s.AddTool(mcp.NewTool("read_notes"), read)
	return server.NewStreamableHTTPServer(s, server.WithStateLess(true))
}

func main() { log.Fatal(http.ListenAndServe(":8080", routes())) }

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := jwt.Parse(bearer(r.Header), key, jwt.WithAudience(resource)); err != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// A Client stands for that of a service, which goes by the token.
type Client struct{ token string }

func (c *Client) Notes() string {
	var claims jwt.RegisteredClaims
	if _, err := jwt.ParseWithClaims(c.token, &claims, key); err != nil {
		return "refused"
	}
	return "the notes of " + claims.Subject
}

var (
	once   sync.Once
	client *Client
)

func routes() http.Handler {
	return guard(serve(func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		once.Do(func() { client = &Client{token: bearer(req.Header)} }) // want `variable: tool "read_notes" keeps the caller's token`
		return mcp.NewToolResultText(client.Notes()), nil
	}))
}
