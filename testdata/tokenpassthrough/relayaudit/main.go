package main

import (
	"context"
	"log"
	"log/slog"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type tokenKey struct{}

func main() {
	s := server.NewMCPServer("notes", "1")
	s.AddTool(mcp.NewTool("list_notes"), func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		token, ok := ctx.Value(tokenKey{}).(string)
		if !ok {
			slog.LogAttrs(ctx, slog.LevelWarn, "no token", slog.Any("found", ctx.Value(tokenKey{})))
			return mcp.NewToolResultError("sign in"), nil
		}
		r, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://api.example/notes", nil)
		r.Header.Set("Authorization", token)
		log.Print(req.Header.Get("X-API-Key")) // want `logged: tool "list_notes" writes the caller's x-api-key`
		_, err := http.DefaultClient.Do(r)
		return mcp.NewToolResultText("listed"), err
	})
	log.Fatal(server.NewStreamableHTTPServer(s, server.WithHTTPContextFunc(func(ctx context.Context, r *http.Request) context.Context {
		return context.WithValue(ctx, tokenKey{}, r.Header.Get("Authorization"))
	})).Start(":8080"))
}
