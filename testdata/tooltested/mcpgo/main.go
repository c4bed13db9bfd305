package main

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func answer(text string) server.ToolHandlerFunc {
	return func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText(text), nil
	}
}

func paired() (mcp.Tool, server.ToolHandlerFunc) {
	return mcp.NewTool("paired"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
}

func inspected() (mcp.Tool, server.ToolHandlerFunc) {
	return mcp.NewTool("inspected"), // want `untested: .* "inspected"`
		func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
}

func newServer() *server.MCPServer {
	s := server.NewMCPServer("a", "1")
	s.AddTool(mcp.NewTool("client"), answer("a"))
	s.AddTool(mcp.NewTool("fetched"), answer("b"))
	s.AddTool(mcp.NewTool("message"), answer("c"))
	s.AddTool(mcp.NewTool("only_fetched"), answer("d")) // want `untested: .* "only_fetched"`
	s.AddTool(paired())
	s.AddTool(inspected())
	return s
}

func main() { _ = server.ServeStdio(newServer()) }
