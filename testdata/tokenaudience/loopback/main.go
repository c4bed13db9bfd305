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

func guard(next http.Handler, options ...jwt.ParserOption) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := jwt.Parse(bearer(r.Header), key, options...); err != nil { // want `missing: MCP endpoint /faulty `
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func routes() http.Handler {
	notes := serve(func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("the notes"), nil
	})
	mux := http.NewServeMux()
	mux.Handle("/checked", guard(notes, jwt.WithAudience(resource)))
	mux.Handle("/faulty", guard(notes))
	return mux
}
