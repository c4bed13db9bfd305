// Guards in the tools, behind a context function that refuses nobody.
package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"golang.org/x/oauth2"
)

type (
	subjectKey struct{}
	tokenKey   struct{}
)

var key = []byte(mustGetenv("JWT_KEY"))

func identify(ctx context.Context, r *http.Request) context.Context {
	token, err := jwt.Parse(r.Header.Get("Authorization"), func(*jwt.Token) (any, error) { return key, nil })
	if err != nil {
		return ctx
	}
	return context.WithValue(ctx, subjectKey{}, token.Claims)
}

// search has more ways to fail than one value keeps apart.
func search(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if ctx.Value(subjectKey{}) == nil {
		return mcp.NewToolResultError("sign in first"), nil
	}
	if req.GetString("query", "") == "" {
		return mcp.NewToolResultError("no query"), nil
	}
	if req.GetString("folder", "") == "" {
		return mcp.NewToolResultError("no folder"), nil
	}
	if req.GetString("owner", "") == "" {
		return mcp.NewToolResultError("no owner"), nil
	}
	if req.GetString("label", "") == "" {
		return mcp.NewToolResultError("no label"), nil
	}
	if req.GetString("status", "") == "" {
		return mcp.NewToolResultError("no status"), nil
	}
	if req.GetString("since", "") == "" {
		return mcp.NewToolResultError("no since"), nil
	}
	if req.GetString("until", "") == "" {
		return mcp.NewToolResultError("no until"), nil
	}
	if req.GetString("order", "") == "" {
		return mcp.NewToolResultError("no order"), nil
	}
	if req.GetString("cursor", "") == "" {
		return mcp.NewToolResultError("no cursor"), nil
	}
	return mcp.NewToolResultText("found"), nil
}

func keepToken(ctx context.Context, r *http.Request) context.Context {
	return context.WithValue(ctx, tokenKey{}, r.Header.Get("Authorization"))
}

func main() {
	verifying := server.NewMCPServer("verifying", "1.0.0")
	verifying.AddTool(mcp.NewTool("search"), search)
	http.Handle("/verifying", server.NewStreamableHTTPServer(verifying, server.WithHTTPContextFunc(identify)))

	// The other service refuses a stranger, but not one who is lent the server's key.
	provider, _ := oidc.NewProvider(context.Background(), "https://id.example.com")
	lending := server.NewMCPServer("lending", "1.0.0")
	lending.AddTool(mcp.NewTool("profile"), func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		token, _ := ctx.Value(tokenKey{}).(string)
		if token == "" {
			token = os.Getenv("SERVICE_TOKEN")
		}
		info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token}))
		if err != nil { // want `side-door: MCP endpoint /lending lets everyone in when \$SERVICE_TOKEN is set`
			return nil, err
		}
		return mcp.NewToolResultText(info.Email), nil
	})
	http.Handle("/lending", server.NewStreamableHTTPServer(lending, server.WithHTTPContextFunc(keepToken)))
	http.ListenAndServe(":8080", nil)
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}
