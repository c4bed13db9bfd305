package main

import (
	"context"
	"net/http"
	"os"
	"strings"

	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func whoami(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	header, _ := ctx.Value(tokenKey{}).(string)
	token := strings.TrimPrefix(header, "Bearer ")
	if _, err := jwt.Parse(token, func(*jwt.Token) (any, error) { return []byte(os.Getenv("KEY")), nil }); err != nil {
		return mcp.NewToolResultError("sign in"), nil
	}
	return mcp.NewToolResultText("you"), os.Remove("guest")
}

func main() {
	s := server.NewMCPServer("who", "1.0.0")
	s.AddTool(mcp.NewTool("whoami"), whoami)
	http.HandleFunc("/.well-known/oauth-protected-resource", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("{}")) })
	http.Handle("/mcp", server.NewStreamableHTTPServer(s, server.WithHTTPContextFunc(func(ctx context.Context, r *http.Request) context.Context { // want `only its tools refuse a caller with no token`
		return context.WithValue(ctx, tokenKey{}, r.Header.Get("Authorization"))
	})))
	_ = http.ListenAndServe(":8080", nil)
}

type tokenKey struct{}
