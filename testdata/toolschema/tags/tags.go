// Schemas that the official SDK infers.
package tags

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type Refused struct {
	Name  string `json:"name" jsonschema:"required,description=The name, in full"` // want `tag-refused: tool "refused": in field Refused.Name, .*registration panics`
	Limit int    `json:"limit,omitempty" jsonschema:"minimum=1"`                   // want `tag-refused`
	Blank string `json:"blank" jsonschema:""`                                      // want `tag-refused: .*is empty`
}

type Misread struct {
	Size  int    `json:"size" jsonschema:"Per page (min 1\\, max 100)"` // want `tag-misread: .*sends the backslash`
	ID    string `json:"id" jsonschema:"required"`                      // want `tag-misread: .*option "required" is sent as text`
	Sort  string `json:"sort" jsonschema:"The order,enum=asc"`          // want `tag-misread: .*option "enum"`
	Note  string `json:"note" jsonschema_description:"A note"`          // want `tag-misread: .*description is lost`
	Quote string `json:"quote" jsonschema:"Such as "a b""`              // want `tag-misread: .*unescaped quote`
	True  string `json:"true" jsonschema:"required,The name"`
	Fine  string `json:"fine" jsonschema:"A filter, such as state=open, required for search"`
}

type Paging struct {
	Cursor string `json:"cursor" jsonschema:"Where to go on (optional)"` // want `optional-required: tool "first" \(and 1 more\): argument "cursor"`
	Limit  int    `json:"limit,omitzero" jsonschema:"Optional limit"`
}

type First struct{ Paging }

type Second struct {
	Page Paging `json:"page"`
}

type Types struct {
	Value   any             `json:"value"` // want `boolean-schema: .*"value"`
	Said    any             `json:"said" jsonschema:"Any value"`
	Raw     json.RawMessage `json:"raw"`     // want `type-misread: .*json.RawMessage is any JSON value`
	Content []byte          `json:"content"` // want `type-misread`
	Done    chan int        `json:"done"`    // want `type-refused: .*has no JSON form`
	ByID    map[int]string  `json:"by_id"`   // want `type-refused: .*are not strings`
	Parent  *Types          `json:"parent"`  // want `type-refused: .*contains itself`
	Hidden  func()          `json:"-"`
	When    time.Time       `json:"when"`
	Extra   map[string]any  `json:"extra"`
}

// Patched gets its descriptions and required names from code.
type Patched struct {
	ID    string `json:"id" jsonschema:"required"`
	Label string `json:"label" jsonschema:"Optional label"`
}

// Decoded is never inferred from, so its tags are for some other reader.
type Decoded struct {
	ID string `json:"id" jsonschema:"description=The id"`
}

func handler[In, Out any]() mcp.ToolHandlerFor[In, Out] {
	return func(context.Context, *mcp.CallToolRequest, In) (*mcp.CallToolResult, Out, error) {
		return nil, *new(Out), nil
	}
}

func Register(s *mcp.Server) {
	mcp.AddTool(s, &mcp.Tool{Name: "refused"}, handler[Refused, any]())
	mcp.AddTool(s, &mcp.Tool{Name: "misread"}, handler[*Misread, any]())
	mcp.AddTool(s, &mcp.Tool{Name: "first"}, handler[First, []string]())
	mcp.AddTool(s, &mcp.Tool{Name: "second"}, handler[Second, any]())
	mcp.AddTool(s, &mcp.Tool{Name: "types"}, handler[Types, any]())
	mcp.AddTool(s, &mcp.Tool{Name: "scalar"}, handler[string, any]())  // want `root-type: tool "scalar": the input schema has the type "string"`
	mcp.AddTool(s, &mcp.Tool{Name: "empty"}, handler[struct{}, any]()) // want `no-properties: tool "empty"`

	patched, err := jsonschema.For[Patched](nil)
	if err != nil {
		panic(err)
	}
	patched.Properties["id"].Description = "The id"
	patched.Properties["id"].Enum = []any{1} // want `value-type: tool "patched"`
	patched.Required = []string{"id"}
	mcp.AddTool(s, &mcp.Tool{Name: "patched", InputSchema: patched}, handler[Patched, any]())
	mcp.AddTool(s, &mcp.Tool{Name: "decoded", InputSchema: json.RawMessage(`{"type":"object","properties":{}}`)}, handler[Decoded, any]())
}
