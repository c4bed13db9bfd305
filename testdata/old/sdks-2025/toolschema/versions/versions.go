// What these versions do otherwise than the newest.
package versions

import (
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
	mark "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type Search struct {
	Query string `json:"query" jsonschema:"required,description=The words"`
}

type Node struct {
	Children []Node `json:"children"` // want `type-refused: .*overflows the stack`
}

func Register(official *mcp.Server, s *server.MCPServer) {
	s.AddTool(mark.NewTool("search", mark.WithInputSchema[Search]()), nil)
	s.AddTool(mark.NewTool("tree", mark.WithInputSchema[Node]()), nil)
	s.AddTool(mark.NewTool("both", mark.WithRawInputSchema(json.RawMessage(`{"type":"object","properties":{}}`))), nil) // want `invalid-json: .*both InputSchema and RawInputSchema`

	dropped := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}} // want `no-properties: tool "dropped"`
	mcp.AddTool[any, any](official, &mcp.Tool{Name: "dropped", InputSchema: dropped}, nil)
	mcp.AddTool[struct{ ID string }, []string](official, &mcp.Tool{Name: "names"}, nil) // want `root-type: .*the output schema has the type "array"`

	// An adapter marshals the project's own definitions.
	for name, input := range map[string]*jsonschema.Schema{
		"namespaces": {Type: "object"}, // want `no-properties: tool "namespaces"`
	} {
		raw, _ := json.Marshal(input)
		s.AddTool(mark.Tool{Name: name, RawInputSchema: raw}, nil)
	}
	raw, _ := json.Marshal(&jsonschema.Schema{Type: "object"})
	if string(raw) == `{"type":"object"}` {
		raw = []byte(`{"type":"object","properties":{}}`)
	}
	s.AddTool(mark.Tool{Name: "mended", RawInputSchema: raw}, nil)
}
