package arrays

import (
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func New() *server.MCPServer {
	s := server.NewMCPServer("files", "1.0.0") // want `unvalidated: tool "read"`
	s.AddTool(mcp.NewTool("roots"), nil)
	s.AddTool(mcp.NewTool("read", mcp.WithArray("paths", mcp.Required())), nil) // want `array-items: tool "read"`
	return s
}
