package tools

import (
	"context"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type Loader interface{ Load(name string) error }

func greet(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultText("hello"), nil
}

func checked(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if _, err := http.Get("https://quota.example.com"); err != nil { // want `does-io: a wrapper around tool "greet" \(and 1 more\)`
			return nil, err
		}
		return next(ctx, request)
	}
}

func Register(s *server.MCPServer, loader Loader) {
	s.AddTool(mcp.NewTool("greet"), checked(greet))
	s.AddTool(mcp.NewTool("hello"), checked(greet))
	s.AddTool(mcp.NewTool("again"), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) { // want `calls-adapter: .*"again" calls the handler of tool "greet"`
		return greet(ctx, request)
	})
	s.AddTool(mcp.NewTool("load"), func(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) { // want `calls-module: .*"load" reaches the service of module store`
		return nil, loader.Load(request.GetString("name", ""))
	})
	s.AddResource(mcp.NewResource("docs://readme", "readme"), func(context.Context, mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) { // want `calls-module: the handler of resource "readme"`
		return nil, loader.Load("README.md")
	})
}
