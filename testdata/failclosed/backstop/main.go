// With the guard off, each tool does nothing, refuses, or hands on the caller's own key.
package main

import (
	"context"
	"net/http"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type callerKey struct{}

var notes = map[string]string{}

func optional(next http.Handler) http.Handler {
	secret := os.Getenv("MCP_TOKEN")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if secret == "" { // want `backstop: .* when \$MCP_TOKEN is unset`
			next.ServeHTTP(w, r)
		} else if r.Header.Get("Authorization") == "Bearer "+secret {
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, "owner")))
		} else {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
		}
	})
}

func main() {
	s := server.NewMCPServer("notes", "1.0.0")
	s.AddTool(mcp.NewTool("ping"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("pong"), nil
	})
	s.AddTool(mcp.NewTool("add_note"), func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if ctx.Value(callerKey{}) == nil {
			return mcp.NewToolResultError("sign in first"), nil
		}
		notes[req.GetString("title", "")] = req.GetString("text", "")
		return mcp.NewToolResultText("added"), nil
	})
	s.AddTool(mcp.NewTool("list_issues"), func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		r, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://api.example.com/issues", nil)
		r.Header.Set("X-API-Key", req.Header.Get("X-API-Key"))
		_, err := http.DefaultClient.Do(r)
		return mcp.NewToolResultText("listed"), err
	})
	http.ListenAndServe(":8080", optional(server.NewStreamableHTTPServer(s)))
}
