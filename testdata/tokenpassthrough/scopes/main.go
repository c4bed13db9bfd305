// Asking a service what a token may do, and going on if that fails, verifies nothing.
package main

import (
	"context"
	"log"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	sdk.AddTool(tools, &sdk.Tool{Name: "list"}, list)
	handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
	log.Fatal(http.ListenAndServe(":8080", challenge(handler)))
}

func challenge(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token := r.Header.Get("Authorization")
		if token == "" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		probe, _ := http.NewRequest(http.MethodHead, "https://api.example/", nil)
		probe.Header.Set("Authorization", token)
		if resp, err := http.DefaultClient.Do(probe); err == nil && resp.Header.Get("X-Scopes") == "none" {
			http.Error(w, "insufficient scope", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func list(ctx context.Context, call *sdk.CallToolRequest, _ struct{}) (*sdk.CallToolResult, any, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://api.example/notes", nil)
	req.Header.Set("Authorization", call.Extra.Header.Get("Authorization")) // want `relayed: tool "list" passes the caller's bearer token`
	_, err := http.DefaultClient.Do(req)
	return nil, nil, err
}
