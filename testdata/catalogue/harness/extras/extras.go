// Package extras is for other modules to import.
package extras

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func echo(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func Register(s *server.MCPServer) {
	s.AddTool(mcp.NewTool("echo"), echo) // want `unlinked: echo FTFT echo$`
}
