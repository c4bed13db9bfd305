// These hand the caller's token on, but a stranger gains something all the same.
package main

import (
	"context"
	"net/http"
	"os"
	"os/exec"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"k8s.io/client-go/rest"
)

type tokenKey struct{}

func tokenOf(ctx context.Context) string {
	token, _ := ctx.Value(tokenKey{}).(string)
	return token
}

func serve(s *server.MCPServer, name string, handler server.ToolHandlerFunc) http.Handler {
	s.AddTool(mcp.NewTool(name), handler)
	return server.NewStreamableHTTPServer(s, server.WithHTTPContextFunc(func(ctx context.Context, r *http.Request) context.Context {
		return context.WithValue(ctx, tokenKey{}, r.Header.Get("Authorization"))
	}))
}

func get(ctx context.Context, client *http.Client, token string) (*mcp.CallToolResult, error) {
	r, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://api.example.com/notes", nil)
	r.Header.Set("Authorization", token)
	_, err := client.Do(r)
	return mcp.NewToolResultText("listed"), err
}

// A signer adds the server's own key where the caller has brought none.
type signer struct{ key string }

func (s *signer) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Header.Get("Authorization") == "" {
		r.Header.Set("Authorization", s.key)
	}
	return http.DefaultTransport.RoundTrip(r)
}

func main() {
	if os.Getenv("MODE") == "transport" {
		signing := &http.Client{Transport: &signer{os.Getenv("NOTES_TOKEN")}}
		http.ListenAndServe(":8081", serve(server.NewMCPServer("transport", "1.0.0"), "transport", func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) { // want `every-interface`
			return get(ctx, signing, tokenOf(ctx))
		}))
		return
	}
	http.Handle("/command", serve(server.NewMCPServer("command", "1.0.0"), "command", func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) { // want `every-interface: MCP endpoint /command`
		out, err := exec.CommandContext(ctx, "kubectl", "get", "pods", "--token", tokenOf(ctx)).Output()
		return mcp.NewToolResultText(string(out)), err
	}))
	http.Handle("/unnamed", serve(server.NewMCPServer("unnamed", "1.0.0"), "unnamed", func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) { // want `every-interface: MCP endpoint /unnamed`
		token := tokenOf(ctx)
		if token == "" {
			token = os.Getenv("NOTES_PAT")
		}
		return get(ctx, http.DefaultClient, token)
	}))
	http.Handle("/ambient", serve(server.NewMCPServer("ambient", "1.0.0"), "ambient", func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) { // want `every-interface: MCP endpoint /ambient`
		config, _ := rest.InClusterConfig()
		if token := tokenOf(ctx); token != "" {
			config.BearerToken = token
		}
		client, err := rest.RESTClientFor(config)
		if err != nil {
			return nil, err
		}
		pods, err := client.Get().Resource("pods").DoRaw(ctx)
		return mcp.NewToolResultText(string(pods)), err
	}))
	http.ListenAndServe(":8080", nil)
}
