// A test gets the handler from a tool behind an interface of the program's own.
package main

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type handler func(context.Context, map[string]any) (string, error)

type tool interface {
	Handler() handler
	addTo(*server.MCPServer)
}

type plainTool struct {
	definition mcp.Tool
	handle     handler
}

func (t *plainTool) Handler() handler { return t.handle }

func (t *plainTool) addTo(s *server.MCPServer) {
	s.AddTool(t.definition, func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		text, err := t.handle(ctx, request.GetArguments())
		return mcp.NewToolResultText(text), err
	})
}

func fetchOrder() tool {
	return &plainTool{mcp.NewTool("fetch_order"), func(context.Context, map[string]any) (string, error) { return "an order", nil }}
}

func fetchRefund() tool {
	return &plainTool{
		mcp.NewTool("fetch_refund"), // want `untested: no test exercises tool "fetch_refund"`
		func(context.Context, map[string]any) (string, error) { return "a refund", nil },
	}
}

func main() {
	s := server.NewMCPServer("shop", "1")
	fetchOrder().addTo(s)
	fetchRefund().addTo(s)
	server.ServeStdio(s)
}
