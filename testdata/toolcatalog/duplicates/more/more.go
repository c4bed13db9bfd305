package more

import (
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func Register(s *server.MCPServer) {
	s.AddTool(mcp.NewTool("search", mcp.WithDescription("Searches code.")), nil) // want `duplicate-name: tool "search" is defined twice`
}

// Described gets its description from main.
func Described() mcp.Tool { return mcp.NewTool("described") }
