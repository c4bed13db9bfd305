package tools

import (
	"context"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func handle(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func Register(s *server.MCPServer) {
	// It sends the SDK's default destructive hint, which means nothing in a read-only tool.
	s.AddTool(mcp.NewTool("get", mcp.WithReadOnlyHintAnnotation(true)), handle)
	s.AddTool(mcp.NewTool("put"), handle)                                                                                 // want `unapproved-tool: tool "put" is not marked read-only`
	s.AddTool(mcp.NewTool("both", mcp.WithReadOnlyHintAnnotation(true), mcp.WithDestructiveHintAnnotation(true)), handle) // want `unapproved-tool: tool "both" is destructive`
	s.AddTool(mcp.NewTool("maybe", mcp.WithReadOnlyHintAnnotation(os.Getpid() > 1)), handle)                              // want `unapproved-tool: tool "maybe" cannot be shown to be read-only`
	host, _ := os.Hostname()
	s.AddTool(mcp.NewTool("run_"+host), handle) // want `unapproved-tool: tool "run_\*"`
	s.AddTool(readOnly(Plain()), handle)
}

// Plain is made read-only before it is registered.
func Plain() mcp.Tool { return mcp.NewTool("plain") }

func readOnly(tool mcp.Tool) mcp.Tool {
	tool.Annotations.ReadOnlyHint = new(true)
	return tool
}

// Unused never ships.
func Unused() mcp.Tool { return mcp.NewTool("unused") }
