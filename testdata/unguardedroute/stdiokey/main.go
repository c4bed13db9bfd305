// Over HTTP this is a relay: only stdio has a key, and a transport hands the caller's on.
package main

import (
	"context"
	"net/http"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type callerKey struct{}

type signer struct{ key string }

func (s signer) RoundTrip(r *http.Request) (*http.Response, error) {
	if s.key != "" {
		r.Header.Set("X-API-Key", s.key)
	} else if key, ok := r.Context().Value(callerKey{}).(string); ok {
		r.Header.Set("X-API-Key", key)
	}
	return http.DefaultTransport.RoundTrip(r)
}

func newServer(key string) *server.MCPServer {
	client := &http.Client{Transport: signer{key}}
	s := server.NewMCPServer("notes", "1.0.0")
	s.AddTool(mcp.NewTool("list"), func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		r, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://api.example.com/notes", nil)
		_, err := client.Do(r)
		return mcp.NewToolResultText("listed"), err
	})
	return s
}

func main() {
	if os.Getenv("MODE") == "stdio" {
		server.ServeStdio(newServer(os.Getenv("NOTES_API_KEY")))
		return
	}
	server.NewStreamableHTTPServer(newServer(""), server.WithHTTPContextFunc(func(ctx context.Context, r *http.Request) context.Context {
		return context.WithValue(ctx, callerKey{}, r.Header.Get("X-API-Key"))
	})).Start(":8080")
}
