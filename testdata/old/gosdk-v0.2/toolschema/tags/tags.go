// This version has its own copy of the schema library.
package tags

import (
	"github.com/modelcontextprotocol/go-sdk/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type Search struct {
	Query string `json:"query" jsonschema:"The words"`
	Limit int    `json:"limit" jsonschema:"minimum=1"` // want `tag-refused`
}

func Register(s *mcp.Server) {
	mcp.AddTool[Search, any](s, &mcp.Tool{Name: "search"}, nil)
	s.AddTool(&mcp.Tool{Name: "tag", InputSchema: &jsonschema.Schema{
		Type:       "object",
		Properties: map[string]*jsonschema.Schema{"ids": {Type: "array"}}, // want `array-items`
	}}, nil)
}
