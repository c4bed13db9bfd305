package settings

import (
	"context"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func add(s *server.MCPServer, name string, readOnly bool, work func(context.Context, string) error) {
	tool := mcp.NewTool(name, mcp.WithReadOnlyHintAnnotation(readOnly), mcp.WithDestructiveHintAnnotation(false))
	s.AddTool(tool, func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("done"), work(ctx, request.GetString("arg", ""))
	})
}

const reads, keeps = true, false

func Register(s *server.MCPServer) {
	add(s, "a", reads, func(_ context.Context, arg string) error { return os.Setenv("MODE", arg) }) // want `read-only-writes: tool "a" .*os.Setenv`
	add(s, "b", reads, func(_ context.Context, arg string) error { return os.Mkdir(arg, 0o700) })
	add(s, "c", keeps, func(_ context.Context, arg string) error { return os.MkdirAll(arg, 0o700) }) // want `non-destructive-deletes: tool "c"`
}
