// Schemas written as jsonschema-go's structs, as maps and as JSON.
package literals

import (
	"context"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type properties = map[string]*jsonschema.Schema

const rename = `{
	"type": "object",
	"$defs": {"a/b": {"type": "string", "pattern": "^[a-z]+$"}},
	"properties": {"name": {"$ref": "#/$defs/a~1b"}, "old": {"$ref": "#/properties/name"}}
}`

func add(s *mcp.Server, tool mcp.Tool) {
	mcp.AddTool(s, &tool, func(context.Context, *mcp.CallToolRequest, map[string]any) (*mcp.CallToolResult, any, error) {
		return nil, nil, nil
	})
}

func Register(s *mcp.Server, more properties, loaded []byte) {
	add(s, mcp.Tool{Name: "me", InputSchema: &jsonschema.Schema{ // want `no-properties: tool "me": the input schema is an object with no properties`
		Type: "object",
	}})
	add(s, mcp.Tool{Name: "ping", InputSchema: &jsonschema.Schema{Type: "object", Properties: properties{}}})
	add(s, mcp.Tool{Name: "run", InputSchema: &jsonschema.Schema{
		Type: "object",
		Properties: properties{
			"inputs": {Type: "object", Description: "The inputs"}, // want `no-properties: .*argument "inputs"`
			"labels": {Type: "object", AdditionalProperties: &jsonschema.Schema{Type: "string"}, Required: []string{"app"}},
			"ids":    {Types: []string{"null", "array"}}, // want `array-items: .*"ids"`
			"value":  {},                                 // want `boolean-schema: .*"value"`
			"either": {AnyOf: []*jsonschema.Schema{{Type: "string"}, {Type: "integer"}}},
			"count":  {Type: "integer", Default: json.RawMessage("1.5")}, // want `value-type: .*registration panics`
			"whole":  {Type: "integer", Default: json.RawMessage("2.0"), Enum: []any{1, 2}},
			"sort":   {Type: "string", Default: json.RawMessage("asc")}, // want `invalid-json: .*does not parse`
			"both":   {Type: "string", Types: []string{"string"}},       // want `invalid-json: .*will not marshal`
		},
		Required: []string{"count", "wohle"}, // want `required-undeclared: tool "run": argument "wohle"`
	}})
	add(s, mcp.Tool{Name: "comment", InputSchema: &jsonschema.Schema{
		Type:       "object",
		Properties: properties{"body": {Type: "string"}, "reaction": {Type: "string"}},
		AnyOf: []*jsonschema.Schema{ // want `root-combinator: tool "comment": the input schema has anyOf at its root`
			{Required: []string{"body"}},
			{Required: []string{"reaction"}},
		},
	}})
	add(s, mcp.Tool{Name: "open_ended", InputSchema: &jsonschema.Schema{Type: "object", Properties: more, Required: []string{"id"}}})

	patched := &jsonschema.Schema{Type: "object", Required: []string{"id"}}
	patched.Properties = properties{}
	patched.Properties["id"] = &jsonschema.Schema{Type: "string"}
	add(s, mcp.Tool{Name: "patched", InputSchema: patched})

	var decoded jsonschema.Schema
	if json.Unmarshal(loaded, &decoded) == nil {
		add(s, mcp.Tool{Name: "decoded", InputSchema: &decoded})
	}

	add(s, mcp.Tool{Name: "list", InputSchema: map[string]any{"type": "array", "items": map[string]any{}}}) // want `root-type: .* has the type "array" and not "object", so registration panics`
	add(s, mcp.Tool{Name: "text", InputSchema: `{"type": "object"}`})                                       // want `root-type: .* is a JSON string`
	add(s, mcp.Tool{Name: "comma", InputSchema: json.RawMessage(`{"type": "object",}`)})                    // want `invalid-json: tool "comma": raw JSON does not parse`

	add(s, mcp.Tool{Name: "spec", InputSchema: map[string]any{"type": "object", "required": []string{"spec"}, "properties": map[string]any{
		"spec": map[string]any{"type": "string", "description": "YAML that must have a name. Optional: labels."},
	}}})

	date := &jsonschema.Schema{Type: "string"} // want `invalid-json: tool "period": one Schema value stands in two places`
	add(s, mcp.Tool{Name: "period", InputSchema: &jsonschema.Schema{Type: "object", Properties: properties{"from": date, "to": date}}})
	add(s, mcp.Tool{Name: "day", InputSchema: &jsonschema.Schema{Type: "object", Properties: properties{"on": date, "or": date.CloneSchemas()}}})
	add(s, mcp.Tool{Name: "rename", InputSchema: json.RawMessage(rename)})
	add(s, mcp.Tool{Name: "page", InputSchema: &jsonschema.Schema{Type: "object", Properties: properties{
		"name":  {Type: "string", Pattern: "^(?!-)"},                                             // want `invalid-keyword: .* Go cannot compile`
		"owner": {Ref: "#/$defs/user"},                                                           // want `invalid-keyword: .* does not define`
		"size":  {Type: "integer", Maximum: jsonschema.Ptr(9.0), Default: json.RawMessage("10")}, // want `value-type: .* outside its minimum and maximum`
	}}})

	var none []string
	add(s, mcp.Tool{Name: "null", InputSchema: map[string]any{
		"type": "object", "properties": map[string]any{},
		"required": none, // want `invalid-keyword: .* has null under "required"`
	}})
	s.AddTool(&mcp.Tool{Name: "missing"}, nil) // want `root-type: tool "missing": the input schema is missing`
}
