// The caller's token is copied to a request, and may be replaced before that is sent.
package main

import (
	"context"
	"log"
	"net/http"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func always(_ context.Context, req *sdk.CallToolRequest, _ struct{}) (*sdk.CallToolResult, any, error) {
	out, _ := http.NewRequest(http.MethodPost, "https://ledger.example/entries", nil)
	for _, name := range []string{"Traceparent", "Authorization"} {
		if value := req.Extra.Header.Get(name); value != "" {
			out.Header.Set(name, value)
		}
	}
	out.Header.Set("authorization", "Bearer "+os.Getenv("LEDGER_KEY"))
	_, err := http.DefaultClient.Do(out)
	return nil, nil, err
}

func sometimes(_ context.Context, req *sdk.CallToolRequest, _ struct{}) (*sdk.CallToolResult, any, error) {
	out, _ := http.NewRequest(http.MethodPost, "https://ledger.example/entries", nil)
	out.Header.Set("Authorization", req.Extra.Header.Get("Authorization")) // want `forwarded: tool "sometimes"`
	if key := os.Getenv("LEDGER_KEY"); key != "" {
		out.Header.Set("Authorization", "Bearer "+key)
	}
	_, err := http.DefaultClient.Do(out)
	return nil, nil, err
}

func main() {
	tools := sdk.NewServer(&sdk.Implementation{Name: "ledger"}, nil)
	sdk.AddTool(tools, &sdk.Tool{Name: "always"}, always)
	sdk.AddTool(tools, &sdk.Tool{Name: "sometimes"}, sometimes)
	next := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
	log.Fatal(http.ListenAndServe(":8080", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+os.Getenv("MCP_TOKEN") {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})))
}
