package tools

import (
	"context"
	"os"
	"path/filepath"

	"example.com/cases/toolhints/wiring/store"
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

func Register(s *server.MCPServer, notes store.Store, tidy bool, dir string) {
	add(s, "a", reads, func(ctx context.Context, name string) error { return notes.Find(ctx, name) })
	add(s, "b", reads, func(ctx context.Context, name string) error { return notes.Touch(ctx, name) }) // want `read-only-writes: tool "b" .*os.WriteFile`
	add(s, "c", reads, func(_ context.Context, name string) error {
		if tidy {
			return os.Remove(name)
		}
		return nil
	})
	add(s, "d", reads, func(_ context.Context, name string) error { return os.WriteFile(filepath.Join(dir, name), nil, 0o600) })
}
