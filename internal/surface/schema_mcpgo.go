package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

func (t *Tool) mcpGoSchema(source SchemaSource, output bool) *schema.Node {
	b := t.Model.builder
	switch {
	case source.Value == nil && source.Type != nil:
		return t.mcpGoInferred(source, output)
	case source.Value == nil && output:
		return nil
	case source.Value == nil:
		return t.emptyMCPGoSchema("")
	case !slices.ContainsFunc(source.Value.Leaves(), func(v *flow.Value) bool { return v.Kind == flow.Struct }):
		return b.schemaReader().ReadRaw(source.At, source.Value, t.Pos)
	}
	boxed := &flow.Value{Kind: flow.Box, Type: mcpGoSchemaType("ToolInputSchema"), Args: []*flow.Value{source.Value}}
	n := b.schemaReader().Read(source.At, boxed, t.Pos)
	if jsonType := n.Get("type"); output && jsonType.Is(schema.String) && jsonType.Text == "" {
		return nil
	}
	return n
}

func mcpGoSchemaType(name string) *summary.Type {
	return &summary.Type{ID: markMCP + name, Pkg: mcpGoModule + "/mcp", Name: name, Kind: summary.Struct}
}

func (t *Tool) emptyMCPGoSchema(jsonType string) *schema.Node {
	n := schema.OfType(jsonType, t.Pos)
	if jsonType != "" {
		n.Set("properties", schema.NewObject(t.Pos))
	}
	t.Model.builder.marshalMCPGoSchema(mcpGoSchemaType("ToolInputSchema"), n)
	return n
}

// mcpGoInferred does what WithInputSchema and WithOutputSchema do.
func (t *Tool) mcpGoInferred(source SchemaSource, output bool) *schema.Node {
	b := t.Model.builder
	var n *schema.Node
	if t.SDK.Since("v0.46.0") {
		dialect := schema.Dialect{
			Version: t.inferenceVersion(), Outcome: "the tool is served with an empty schema",
			SkipInvalid: true, JSONFields: t.SDK.Since("v1.0.0"),
		}
		if t.SDK.Since("v0.58.0") {
			dialect.Options = schema.EnumOnly
		} else if t.SDK.Since("v0.57.0") {
			dialect.Options = schema.AnyOptions
		}
		n = b.schemaReader().Infer(source.Type, dialect, t.Pos)
		if faults := n.Faults(); slices.ContainsFunc(faults, schema.Fault.Rejected) {
			if n = t.emptyMCPGoSchema("object"); output {
				n = &schema.Node{Pos: t.Pos}
			}
			for _, fault := range faults {
				n.Fail(fault)
			}
			return n
		}
	} else {
		b.Serve(source.At.Cond, func() {
			n = b.schemaReader().Reflect(source.Type, schema.Reflector{DoNotReference: true, Anonymous: true, AllowAdditionalProperties: true}, t.Pos)
		})
		n.Delete("$schema")
	}
	if output && t.SDK.Since("v0.40.0") && n.Kind == schema.Object {
		// It is decoded into the SDK's struct, which has few keywords.
		n.Members = slices.DeleteFunc(n.Members, func(m schema.Member) bool {
			kept := m.Name == "properties" || m.Name == "required" || m.Name == "$defs" || m.Name == "additionalProperties" && t.SDK.Since("v0.44.0")
			return !kept && !t.SDK.Since("v1.0.0")
		})
		b.marshalMCPGoSchema(mcpGoSchemaType("ToolOutputSchema"), n.Set("type", schema.NewString("object")))
	}
	return n
}

// marshalMCPGoSchema adds and drops what marshalling one of mcp-go's schema structs does.
func (b *builder) marshalMCPGoSchema(t *summary.Type, n *schema.Node) bool {
	arguments := t.Is(markMCP + "ToolArgumentsSchema")
	if !arguments && !t.Is(markMCP+"ToolInputSchema") && !t.Is(markMCP+"ToolOutputSchema") {
		return false
	}
	sdk := b.sdkOf(mcpGoModule)
	between := func(from, before string) bool { return sdk.Since(from) && !sdk.Since(before) }
	fill := func(keyword string, kind schema.Kind) {
		if n.Lacks(keyword) {
			n.Set(keyword, &schema.Node{Kind: kind})
		} else if value := n.Get(keyword); value != nil {
			value.Maybe = false
		}
	}
	fill("type", schema.String)
	switch {
	case sdk.Since("v0.44.0"):
		fill("properties", schema.Object)
		fill("required", schema.Array)
	case between("v0.18.0", "v0.21.0"):
		fill("properties", schema.Null)
	case between("v0.25.0", "v0.40.0") || arguments:
	case n.Get("properties").Empty():
		n.Delete("properties")
	}
	return true
}
