package mcpgo

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/infer"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

func schemaRules() surface.SchemaRules {
	return surface.SchemaRules{
		Of: schemaOf, Marshal: marshalSchema,
		HowToValidate: func(sdk *surface.SDK) string {
			const option = "pass server.WithInputSchemaValidation() to NewMCPServer"
			if sdk.Since("v0.50.0") {
				return option
			}
			return "upgrade to mcp-go v0.50.0 or later, and " + option
		},
	}
}

func schemaOf(t *surface.Tool, source surface.SchemaSource, output bool) *schema.Node {
	field := "InputSchema"
	if output {
		field = "OutputSchema"
	}
	if t.Value == nil {
		return &schema.Node{Pos: t.Pos}
	}
	if source.Value == nil && source.Type != nil {
		return inferred(t, source, output)
	}
	raw, structured := t.At.Field(t.Value, "Raw"+field), readStructured(t, field)
	jsonType := structured.Get("type")
	typed := jsonType.Is(schema.String) && jsonType.Text != "" && !jsonType.Maybe
	switch {
	case raw.IsNil() && output && jsonType.Is(schema.String) && !typed:
		return nil
	case raw.IsNil():
		return structured
	}
	n := t.Model.SchemaReader().ReadRaw(t.At, raw, t.Pos)
	switch {
	case n.Kind == schema.Unknown:
		keepTagFaults(t, n, raw, output)
	case n.Maybe && (jsonType == nil || !jsonType.Empty()):
		return &schema.Node{Pos: t.Pos} // it has one or the other
	case typed && !t.SDK.Since("v1.3.0"):
		n.Fail(schema.Fault{
			Kind: schema.Unmarshalable, Pos: t.Pos, Remedy: "build the tool with NewToolWithRawSchema, or clear " + field + ".Type",
			Problem: "both " + field + " and Raw" + field + " are set, which mcp-go will not marshal, so listing tools fails",
		})
	}
	return n
}

// keepTagFaults gives a schema that the code has rewritten out of sight the faults of the tags that it was inferred from.
func keepTagFaults(t *surface.Tool, rewritten *schema.Node, raw *flow.Value, output bool) {
	option := t.At.Find(raw, func(v *flow.Value) bool {
		maker := v.From()
		return maker != nil && len(maker.TypeArgs) == 1 && (maker.ID == mcpPkg+"WithInputSchema" || maker.ID == mcpPkg+"WithOutputSchema")
	})
	if option == nil {
		return
	}
	for _, fault := range inferred(t, surface.SchemaSource{Type: option.From().TypeArgs[0], At: t.At}, output).Faults() {
		if fault.Kind == schema.TagMisread || fault.Kind == schema.TagRejected {
			rewritten.Fail(schema.Fault{Kind: fault.Kind, Pos: fault.Pos, Field: fault.Field, Problem: fault.Problem, Remedy: fault.Remedy, Tag: fault.Tag})
		}
	}
}

// readStructured reads the tool's InputSchema or OutputSchema.
func readStructured(t *surface.Tool, field string) *schema.Node {
	boxed := &flow.Value{Kind: flow.Box, Type: schemaType("Tool" + field), Args: []*flow.Value{t.At.Field(t.Value, field)}}
	return t.Model.SchemaReader().Read(t.At, boxed, t.Pos)
}

func schemaType(name string) *summary.Type {
	return &summary.Type{ID: mcpPkg + name, Pkg: module + "/mcp", Name: name, Kind: summary.Struct}
}

// inferred does what WithInputSchema and WithOutputSchema do.
func inferred(t *surface.Tool, source surface.SchemaSource, output bool) *schema.Node {
	var n *schema.Node
	if t.SDK.Since("v0.46.0") {
		dialect := infer.Dialect{
			Version: t.Model.Requires[schema.Module], Outcome: "the tool is served with an empty schema",
			SkipInvalid: true, JSONFields: t.SDK.Since("v1.6.0"),
		}
		if t.SDK.Since("v0.58.0") {
			dialect.Options = infer.EnumOnly
		} else if t.SDK.Since("v0.57.0") {
			dialect.Options = infer.AnyOptions
		}
		n = t.Model.SchemaReader().Infer(source.Type, dialect, t.Pos)
		if faults := n.Faults(); slices.ContainsFunc(faults, schema.Fault.Rejected) {
			n = &schema.Node{Pos: t.Pos}
			if rest := readStructured(t, "InputSchema"); !output && rest.Kind == schema.Object {
				n = rest.Set("type", schema.NewString("object")) // the option leaves the tool as it was
			}
			for _, fault := range faults {
				n.Fail(fault)
			}
			return n
		}
	} else {
		t.Model.Machine.Serve(source.At.Cond, func() {
			n = t.Model.SchemaReader().Reflect(source.Type, infer.Reflector{DoNotReference: true, Anonymous: true, AllowAdditionalProperties: true}, t.Pos)
		})
		n.Delete("$schema")
	}
	if output && t.SDK.Since("v0.40.0") && n.Kind == schema.Object {
		// It is decoded into the SDK's struct, which has few keywords.
		n.Members = slices.DeleteFunc(n.Members, func(m schema.Member) bool {
			kept := m.Name == "properties" || m.Name == "required" || m.Name == "$defs" || m.Name == "additionalProperties" && t.SDK.Since("v0.44.0")
			return !kept && !t.SDK.Since("v1.3.0")
		})
		marshalSchema(t.SDK, schemaType("ToolOutputSchema"), n.Set("type", schema.NewString("object")))
	}
	return n
}

// marshalSchema adds and drops what marshalling one of mcp-go's schema structs does.
func marshalSchema(sdk *surface.SDK, t *summary.Type, n *schema.Node) bool {
	arguments := t.Is(mcpPkg + "ToolArgumentsSchema")
	if !arguments && !t.Is(mcpPkg+"ToolInputSchema") && !t.Is(mcpPkg+"ToolOutputSchema") {
		return false
	}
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
