// Package listing has a tool that clients refuse for its name and its schema.
package listing

import (
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// Register adds the tool.
func Register(s *server.MCPServer) {
	s.AddTool(mcp.NewTool("read files", mcp.WithDescription("Read files."), mcp.WithArray("paths")), nil)
}
