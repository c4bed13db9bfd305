package main

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/invopop/jsonschema"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func init() { listings = append(listings, invopop) }

type Colour int

func (Colour) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Enum: []any{"red", "green"}}
}

type Tree struct {
	Colour   Colour         `json:"colour" jsonschema:"description=Its colour"`
	Children []Tree         `json:"children"`
	ByID     map[int]string `json:"by_id"`
}

var inlining = jsonschema.Reflector{
	Anonymous: true, DoNotReference: true, ExpandedStruct: true, RequiredFromJSONSchemaTags: true,
	Mapper: func(t reflect.Type) *jsonschema.Schema {
		if t.Kind() == reflect.Interface {
			return &jsonschema.Schema{Extras: map[string]any{}}
		}
		return nil
	},
}

// fromHandler copies the properties of a handler's parameter, as projects' own wrappers do.
func fromHandler(name string, handler any) mcp.Tool {
	reflected := inlining.ReflectFromType(reflect.TypeOf(handler).In(0))
	properties := make(map[string]any, reflected.Properties.Len())
	for pair := reflected.Properties.Oldest(); pair != nil; pair = pair.Next() {
		properties[pair.Key] = pair.Value
	}
	return mcp.Tool{Name: name, InputSchema: mcp.ToolInputSchema{Type: reflected.Type, Properties: properties, Required: reflected.Required}}
}

func invopop() any {
	s := server.NewMCPServer("served", "1.0.0")
	s.AddTool(fromHandler("inv_options", func(Options) {}), nil)
	s.AddTool(fromHandler("inv_containers", func(Containers) {}), nil)
	s.AddTool(fromHandler("inv_empty", func(Empty) {}), nil)
	raw := func(name string, schema *jsonschema.Schema) {
		s.AddTool(mcp.NewToolWithRawSchema(name, "", must(json.Marshal(schema))), nil)
	}
	raw("inv_tree", (&jsonschema.Reflector{Anonymous: true}).Reflect(&Tree{}))
	raw("inv_expanded", (&jsonschema.Reflector{Anonymous: true, ExpandedStruct: true}).Reflect(Containers{}))

	patched := inlining.Reflect(Options{})
	patched.Version = ""
	patched.Properties.Delete("cut")
	patched.Properties.Set("more", &jsonschema.Schema{Type: "integer", Maximum: "3"})
	if limit, ok := patched.Properties.Get("limit"); ok {
		limit.Description = "How many"
	}
	raw("inv_patched", patched)

	var response struct{ Result json.RawMessage }
	check(json.Unmarshal(must(json.Marshal(s.HandleMessage(context.Background(), []byte(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)))), &response))
	return response.Result
}
