// This one is no relay: it lends its own key to a caller who has none.
package main

import (
	"context"
	"net/http"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	tools := sdk.NewServer(&sdk.Implementation{Name: "relay"}, nil)
	sdk.AddTool(tools, &sdk.Tool{Name: "list"}, func(ctx context.Context, req *sdk.CallToolRequest, _ struct{}) (*sdk.CallToolResult, any, error) {
		key := req.Extra.Header.Get("X-API-Key")
		if key == "" {
			key = os.Getenv("NOTES_API_KEY")
		}
		out, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://api.example.com/notes", nil)
		out.Header.Set("X-API-Key", key)
		_, err := http.DefaultClient.Do(out)
		return nil, nil, err
	})
	http.ListenAndServe(":8080", sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)) // want `every-interface`
}
