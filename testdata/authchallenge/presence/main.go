// The tool asks only whether its context has a token, which it has if the request came with one.
package main

import (
	"context"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type tokenKey struct{}

func whoami(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	header, ok := ctx.Value(tokenKey{}).(string)
	if !ok {
		return mcp.NewToolResultError("sign in"), nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://api.example.com/me", nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", header)
	_, err = http.DefaultClient.Do(request)
	return mcp.NewToolResultText("you"), err
}

func withToken(ctx context.Context, r *http.Request) context.Context {
	if header := r.Header.Get("Authorization"); header != "" {
		return context.WithValue(ctx, tokenKey{}, header)
	}
	return ctx
}

func main() {
	s := server.NewMCPServer("who", "1.0.0")
	s.AddTool(mcp.NewTool("whoami"), whoami)
	http.HandleFunc("/.well-known/oauth-protected-resource", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("{}")) })
	http.Handle("/mcp", server.NewStreamableHTTPServer(s, server.WithHTTPContextFunc(withToken))) // want `only its tools refuse a caller with no token`
	_ = http.ListenAndServe(":8080", nil)
}
