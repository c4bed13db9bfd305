// A relay holds no credential of its own, so a stranger gains nothing by it.
package main

import (
	"context"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	tools := sdk.NewServer(&sdk.Implementation{Name: "relay"}, nil)
	sdk.AddTool(tools, &sdk.Tool{Name: "list"}, func(ctx context.Context, req *sdk.CallToolRequest, _ struct{}) (*sdk.CallToolResult, any, error) {
		key := req.Extra.Header.Get("X-API-Key")
		out, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://api.example.com/notes", nil)
		out.Header.Set("X-API-Key", key)
		_, err := http.DefaultClient.Do(out)
		return nil, nil, err
	})
	http.ListenAndServe(":8080", sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil))
}
