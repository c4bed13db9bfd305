package main

import (
	"context"
	"log"
	"net/http"
	"strings"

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
			http.Error(w, "unauthorized", http.StatusUnauthorized) // want `no-challenge: `
			return
		}
		next.ServeHTTP(w, r)
	})
}

const metadataPath = "/.well-known/oauth-protected-resource"

func routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/mcp", serve(func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("the notes"), nil
	}))
	mux.HandleFunc(metadataPath, func(w http.ResponseWriter, _ *http.Request) { // want `metadata-guarded: `
		_, _ = w.Write([]byte(`{"authorization_servers":["https://id.example"]}`))
	})
	return guard(mux)
}
