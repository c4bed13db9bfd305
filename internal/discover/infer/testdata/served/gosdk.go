package main

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func init() { listings = append(listings, goSDK) }

func typed[In, Out any](s *mcp.Server, name string) {
	mcp.AddTool(s, &mcp.Tool{Name: name}, func(context.Context, *mcp.CallToolRequest, In) (*mcp.CallToolResult, Out, error) {
		return nil, *new(Out), nil
	})
}

type ownSchema struct {
	Type       string               `json:"type"`
	Properties map[string]ownSchema `json:"properties,omitempty"`
	Minimum    *int                 `json:"minimum,omitempty"`
	Title      string               `json:"title,omitempty"`
}

func goSDK() any {
	s := mcp.NewServer(&mcp.Implementation{Name: "served"}, nil)
	typed[Scalars, *Containers](s, "go_scalars")
	typed[*Special, Numbers](s, "go_special")
	typed[Embedding, Rivals](s, "go_embedding")
	typed[Described, Page[Item]](s, "go_described")
	typed[Empty, any](s, "go_empty")
	typed[any, map[string]int](s, "go_any")

	given := func(name string, input any) { s.AddTool(&mcp.Tool{Name: name, InputSchema: input}, nil) }
	given("go_literal", &jsonschema.Schema{
		Type: "object",
		Properties: map[string]*jsonschema.Schema{
			"n":    {Type: "integer", Minimum: jsonschema.Ptr(0.0), Default: json.RawMessage("0"), Description: fmt.Sprintf("At most %d", 5)},
			"list": {Types: []string{"array", "null"}, Items: &jsonschema.Schema{Enum: []any{"a", 1.5, nil, false}}, UniqueItems: true},
			"any":  {},
			"free": {Type: "object", Properties: map[string]*jsonschema.Schema{}, Required: []string{}, Extra: map[string]any{"x-note": 1}},
			"ref":  {Ref: "#/$defs/id"},
		},
		Defs:                 map[string]*jsonschema.Schema{"id": {Type: "string"}},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	})
	given("go_maps", map[string]any{"type": "object", "required": []string{"a"}, "properties": map[string]any{"a": map[string]string{"type": "string"}}})
	given("go_raw", json.RawMessage(`{"type": "object", "properties": {"a": {"maximum": 1e3}}}`))
	given("go_own", ownSchema{Type: "object", Properties: map[string]ownSchema{"n": {Type: "integer", Minimum: new(int)}}})

	patched := must(jsonschema.For[Scalars](nil))
	patched.Properties["text"].Enum = []any{"a", "b"}
	patched.Properties["count"].Maximum = jsonschema.Ptr(9.0)
	delete(patched.Properties, "wait")
	patched.Required = append(patched.Required, "int")
	given("go_patched", patched)

	clone := patched.CloneSchemas()
	for _, property := range clone.Properties {
		property.Title = "A field"
	}
	given("go_clone", clone)
	given("go_overridden", must(jsonschema.ForType(reflect.TypeFor[Containers](), &jsonschema.ForOptions{
		TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[Item](): {Type: "string", Format: "uuid"}},
	})))
	given("go_marshalled", json.RawMessage(must(json.Marshal(must(jsonschema.For[Described](nil))))))

	var decoded jsonschema.Schema
	check(json.Unmarshal([]byte(`{"type": "object", "properties": {"a": {"type": "string", "default": "x"}}, "x-y": [1]}`), &decoded))
	decoded.Required = []string{"a"}
	given("go_decoded", &decoded)

	var table map[string]any
	check(json.Unmarshal(must(json.Marshal(patched)), &table))
	delete(table["properties"].(map[string]any), "text")
	given("go_round_trip", table)

	ctx := context.Background()
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	must(s.Connect(ctx, serverEnd, nil))
	session := must(mcp.NewClient(&mcp.Implementation{Name: "lister"}, nil).Connect(ctx, clientEnd, nil))
	return must(session.ListTools(ctx, nil))
}
