// In one mode the caller brings the token, and in the other the server lends its own.
package main

import (
	"context"
	"encoding/json"
	"net/http"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type tokenKey struct{}

func main() {
	var config struct{ Token string }
	_ = json.NewDecoder(os.Stdin).Decode(&config)
	s := server.NewMCPServer("wiki", "1.0.0")
	s.AddTool(mcp.NewTool("pages"), func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		request, _ := http.NewRequest(http.MethodGet, "https://wiki.example/pages", nil)
		request.Header.Set("Authorization", ctx.Value(tokenKey{}).(string))
		_, err := http.DefaultClient.Do(request)
		return nil, err
	})
	tools := server.NewStreamableHTTPServer(s)
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) { // want `every-interface: MCP endpoint /mcp has no guard`
		token := config.Token
		if os.Getenv("MODE") == "header" {
			token = r.Header.Get("Wiki-Token")
		}
		tools.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), tokenKey{}, token)))
	})
	_ = http.ListenAndServe(":8080", nil)
}
