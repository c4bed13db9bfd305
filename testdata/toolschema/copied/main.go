package main

import (
	"context"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func viaJSON[T any](from any) (to T) {
	data, err := json.Marshal(from)
	if err != nil {
		panic(err)
	}
	if err := json.Unmarshal(data, &to); err != nil {
		panic(err)
	}
	return to
}

func list(name string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Required: []string{name}, Properties: map[string]*jsonschema.Schema{
		name: {Type: "array", Items: &jsonschema.Schema{Type: "string"}},
	}}
}

func add(s *mcp.Server, name string, schema any) {
	mcp.AddTool(s, &mcp.Tool{Name: name, InputSchema: schema},
		func(context.Context, *mcp.CallToolRequest, map[string]any) (*mcp.CallToolResult, any, error) {
			return nil, nil, nil
		})
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)

	// A fault survives the copy, and is reported where it is written.
	add(s, "struct_copy", viaJSON[*jsonschema.Schema](map[string]any{"type": "object", "properties": map[string]any{
		"ids": map[string]any{"type": "array"}, // want `array-items: tool "struct_copy": argument "ids"`
	}}))
	add(s, "map_copy", viaJSON[map[string]any](&jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{
		"tags": {Type: "array"}, // want `array-items: tool "map_copy": argument "tags"`
	}}))

	// A copy can be mended.
	mended := viaJSON[*jsonschema.Schema](&jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{"paths": {Type: "array"}}})
	mended.Properties["paths"].Items = &jsonschema.Schema{Type: "string"}
	add(s, "mended", mended)

	// A change to the copy leaves the original alone.
	original := list("names")
	broken := viaJSON[*jsonschema.Schema](original)
	broken.Required = append(broken.Required, "limit") // want `required-undeclared: tool "broken": argument "limit"`
	add(s, "original", original)
	add(s, "broken", broken)

	s.Run(context.Background(), &mcp.StdioTransport{})
}
