// Package harness is imported only by tests.
package harness

import (
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func Serve(tool mcp.Tool, handler server.ToolHandlerFunc) *server.MCPServer {
	s := server.NewMCPServer("test", "0.0.0")
	s.AddTool(tool, handler)
	return s
}
