// This version reads tags as the official SDK does.
package tags

import (
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type Search struct {
	Query string `json:"query" jsonschema:"The words"`
	Sort  string `json:"sort" jsonschema:"enum=asc,enum=desc"` // want `tag-refused: .*served with an empty schema`
}

func Register(s *server.MCPServer) {
	s.AddTool(mcp.NewTool("search", mcp.WithInputSchema[Search]()), nil)
}
