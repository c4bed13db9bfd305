// Schemas that a recent mcp-go infers.
package markinferred

import (
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type Fine struct {
	Sort string   `json:"sort" jsonschema:"enum=asc,enum=desc" jsonschema_description:"The order"`
	Note string   `json:"note" jsonschema:"A note, if any"`
	Done chan int `json:"done"`
}

type Refused struct {
	Limit int `json:"limit" jsonschema:"minimum=1"` // want `tag-refused: .*served with an empty schema`
}

type Mixed struct {
	Sort  string `json:"sort" jsonschema:"enum=asc"`
	Depth int    `json:"depth" jsonschema:"How deep (0 = all)"` // want `tag-refused: .*once another tag starts with enum=`
}

type Levels struct {
	Level int `json:"level" jsonschema:"enum=1,enum=2"` // want `value-type: .*takes the type integer`
}

type Cached struct {
	Value any `json:"value"` // want `boolean-schema: tool "cached"`
}

func New() *server.MCPServer {
	s := server.NewMCPServer("inferred", "1.0.0", server.WithInputSchemaValidation())
	s.AddTool(mcp.NewTool("fine", mcp.WithInputSchema[Fine](), mcp.WithOutputSchema[Fine]()), nil)
	s.AddTool(mcp.NewTool("refused", mcp.WithInputSchema[Refused]()), nil)
	s.AddTool(mcp.NewTool("mixed", mcp.WithInputSchema[Mixed]()), nil)
	s.AddTool(mcp.NewTool("levels", mcp.WithInputSchema[Levels]()), nil)
	s.AddTool(mcp.NewTool("pointer", mcp.WithInputSchema[*Fine]()), nil) // want `root-type: .*\["null","object"\]`
	s.AddTool(mcp.NewTool("cached", mcp.WithCachedInputSchema[Cached](mcp.NewSchemaCache())), nil)
	return s
}
