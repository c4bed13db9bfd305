// A project's own wrapper runs invopop's reflector on each handler's parameter.
package reflector

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/invopop/jsonschema"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type Rules struct {
	Limit  int    `json:"limit,omitempty" jsonschema:"description=The most, per page,minimum=1"` // want `tag-misread: tool "rules": .*description in the jsonschema tag is cut off`
	Folder string `json:"folder" jsonschema:"required,description=A folder\\, by id"`
	Query  string `json:"query" jsonschema:"What to look for"`     // want `tag-misread: .*is plain text`
	State  string `json:"state" jsonschema:"enum=open,closed"`     // want `tag-misread: .*first value after enum=`
	Depth  int    `json:"depth" jsonschema:"default=deep"`         // want `tag-misread: .*default .* does not suit`
	Size   int    `json:"size" jsonschema:"min=1"`                 // want `tag-misread: .*knows no option "min"`
	Lost   string `json:"lost" jsonschema:"description=One\, two"` // want `tag-misread: .*not a valid Go string`
	Hint   string `json:"hint" jsonschema:"description=Optionally a hint"`
}

type Patch struct {
	Operations []struct {
		Value any `json:"value"` // want `boolean-schema: tool "patch": argument "operations\[\].value"`
	} `json:"operations"`
}

type Mapped struct {
	Value any `json:"value"`
}

var (
	plain   = jsonschema.Reflector{DoNotReference: true, ExpandedStruct: true, RequiredFromJSONSchemaTags: true}
	mapping = jsonschema.Reflector{DoNotReference: true, Mapper: func(t reflect.Type) *jsonschema.Schema {
		if t.Kind() == reflect.Interface {
			return &jsonschema.Schema{Extras: map[string]any{}}
		}
		return nil
	}}
)

func tool[T any](r *jsonschema.Reflector, name string, handler func(context.Context, T) error) mcp.Tool {
	reflected := r.ReflectFromType(reflect.ValueOf(handler).Type().In(1))
	properties := map[string]any{}
	for pair := reflected.Properties.Oldest(); pair != nil; pair = pair.Next() {
		properties[pair.Key] = pair.Value
	}
	raw, err := json.Marshal(mcp.ToolArgumentsSchema{Type: reflected.Type, Properties: properties, Required: reflected.Required})
	if err != nil {
		panic(err)
	}
	return mcp.Tool{Name: name, RawInputSchema: raw}
}

func Register(s *server.MCPServer) {
	s.AddTool(tool(&plain, "rules", func(context.Context, Rules) error { return nil }), nil)
	s.AddTool(tool(&plain, "patch", func(context.Context, Patch) error { return nil }), nil)
	s.AddTool(tool(&mapping, "mapped", func(context.Context, Mapped) error { return nil }), nil)
}
