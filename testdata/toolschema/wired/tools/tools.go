package tools

import (
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Paged is used by a tool here and by one in main.
type Paged struct {
	Page int `json:"page,omitempty" jsonschema:"minimum=1"` // want `tag-refused`
}

// Status and Search lack what main adds to them.
func Status() *mcp.Tool {
	return &mcp.Tool{Name: "status", InputSchema: &jsonschema.Schema{Type: "object"}}
}

func Search() *mcp.Tool {
	return &mcp.Tool{Name: "search", InputSchema: &jsonschema.Schema{
		Type:       "object",
		Properties: map[string]*jsonschema.Schema{"terms": {Type: "array"}}, // want `array-items: tool "search"`
		Required:   []string{"cluster"},
	}}
}

func Register(s *mcp.Server) {
	mcp.AddTool[Paged, any](s, &mcp.Tool{Name: "history"}, nil)
}
