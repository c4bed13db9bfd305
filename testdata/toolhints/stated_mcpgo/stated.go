package stated

import (
	"context"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func read(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	text, err := os.ReadFile(request.GetString("name", ""))
	return mcp.NewToolResultText(string(text)), err
}

func remove(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return nil, os.Remove(request.GetString("name", ""))
}

func reader(name string) mcp.Tool {
	return mcp.NewTool(name, mcp.WithReadOnlyHintAnnotation(true)) // want `default-destructive: 2 read-only tools, such as "e",`
}

func Register(s *server.MCPServer) {
	s.AddTool(mcp.NewTool("a", // want `no-hints: tool "a" .*only reads`
		mcp.WithString("name"),
	), read)
	s.AddTool(mcp.NewTool("b", mcp.WithToolAnnotation(mcp.ToolAnnotation{Title: "B"})), read) // want `no-hints: tool "b"`
	s.AddTool(mcp.NewTool("c"), remove)                                                       // want `no-hints: tool "c" .*can delete`

	s.AddTool(mcp.NewTool("d", mcp.WithReadOnlyHintAnnotation(true)), read) // want `default-destructive: tool "d"`
	s.AddTool(reader("e"), read)
	s.AddTool(reader("f"), read)

	s.AddTool(mcp.NewTool("g", mcp.WithReadOnlyHintAnnotation(true), mcp.WithDestructiveHintAnnotation(false)), read)
	s.AddTool(mcp.NewTool("h", mcp.WithToolAnnotation(mcp.ToolAnnotation{ReadOnlyHint: new(true)})), read)
	s.AddTool(mcp.NewTool("i", mcp.WithReadOnlyHintAnnotation(false)), remove)
}
