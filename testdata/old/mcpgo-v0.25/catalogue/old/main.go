// Here the hints are plain booleans, and false is not sent.
package main

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func handle(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func main() {
	s := server.NewMCPServer("old", "1.0.0")
	s.AddTool(mcp.NewTool("defaults"), handle)                                                              // want `defaults -T-T handle$`
	s.AddTool(mcp.NewTool("reads", mcp.WithToolAnnotation(mcp.ToolAnnotation{ReadOnlyHint: true})), handle) // want `reads T--- handle$`
}
