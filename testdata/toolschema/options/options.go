// Schemas built from mcp-go's options.
package options

import (
	"encoding/json"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type method string

const methodLabel method = "label"

func review() (mcp.Tool, server.ToolHandlerFunc) {
	return mcp.NewTool("review",
		mcp.WithArray("comments", mcp.Description("The comments")), // want `array-items: tool "review": argument "comments" is an array with no items`
		mcp.WithArray("labels", mcp.WithStringItems()),
		mcp.WithArray("lines", mcp.Items(map[string]any{"type": "integer"})),
	), nil
}

func paging() []mcp.ToolOption {
	return []mcp.ToolOption{mcp.WithNumber("page", mcp.DefaultNumber(1))}
}

func ids(name string) mcp.ToolOption {
	return mcp.WithArray(name) // want `array-items: tool "merge" \(and 1 more\): argument "sources"`
}

func New(extra mcp.PropertyOption, strict bool) *server.MCPServer {
	s := server.NewMCPServer("options", "1.0.0", server.WithInputSchemaValidation())
	s.AddTool(review())

	options := []mcp.ToolOption{
		mcp.WithArray("names", mcp.Required()), // want `array-items: tool "label": argument "names"`
	}
	s.AddTool(mcp.NewTool(string(methodLabel), append(options, paging()...)...), nil)
	s.AddTool(mcp.NewTool("merge", ids("sources")), nil)
	s.AddTool(mcp.NewTool("split", ids("targets")), nil)
	s.AddTool(mcp.NewTool("unknown_option", mcp.WithArray("rows", extra)), nil)

	s.AddTool(mcp.NewTool("build",
		mcp.WithArray("environment", mcp.Items(map[string]any{
			"type": "object",
			"properties": map[string]any{
				"key":   map[string]any{"type": "string", "required": true}, // want `invalid-keyword: .*"environment\[\].key" has "required" as a boolean`
				"count": map[string]any{"type": "int"},                      // want `invalid-keyword: .* has the type "int"`
				"note":  "string",                                           // want `invalid-keyword: .* has a string where its schema belongs`
				"rows":  map[string]any{"type": "array"},                    // want `array-items: .*"environment\[\].rows"`
				"type":  map[string]any{"type": "string"},
			},
		})),
		mcp.WithNumber("limit", mcp.DefaultString("10")),                         // want `value-type: .*"limit" takes the type number, but its default has a string`
		mcp.WithNumber("level", mcp.Enum("1", "2")),                              // want `value-type: .* a value in its enum has a string`
		mcp.WithString("sort", mcp.Enum("asc", "desc"), mcp.DefaultString("up")), // want `value-type: .* default that is not in its enum`
		mcp.WithString("state", mcp.Enum("open", "done"), mcp.DefaultString("open")),
		mcp.WithString("branch", mcp.Required(), mcp.Description("Optional: the branch")), // want `optional-required: .*"branch"`
		mcp.WithString("commit", mcp.Required(), mcp.Description("A commit, with an optional ^ suffix")),
		mcp.WithString("job", mcp.Required(), mcp.Description("JSON with 'name' and 'timeout' (optional)")),
		mcp.WithObject("inputs"),
	), nil)

	reason := []mcp.PropertyOption{mcp.Description("Why (optional)")}
	if strict {
		reason = append(reason, mcp.Required())
	}
	s.AddTool(mcp.NewTool("close", mcp.WithString("reason", reason...)), nil)

	s.AddTool(mcp.Tool{Name: "bare"}, nil) // want `root-type: tool "bare": the input schema has no type`
	s.AddTool(mcp.NewTool("raw", mcp.WithRawInputSchema(json.RawMessage(`{"type": "object", "properties": {}}`))), nil)
	return s
}
