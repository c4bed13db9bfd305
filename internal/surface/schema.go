package surface

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

// InputSchema returns the tool's input schema as the server would send it, or
// nil if it sends none. The tree must not be changed.
func (t *Tool) InputSchema() *schema.Node { return t.schema(&t.Input, false) }

// OutputSchema is like InputSchema.
func (t *Tool) OutputSchema() *schema.Node { return t.schema(&t.Output, true) }

// Validated reports whether the SDK checks the arguments against the input schema before each call.
func (t *Tool) Validated() bool {
	switch {
	case t.SDK.Name == Adapter || t.SDK.Name == GoSDK && (t.Typed || !t.SDK.Since("v0.3.0")):
		return true
	case t.SDK.Name == GoSDK:
		return false
	}
	return t.Registered() && !slices.ContainsFunc(t.Registrations, func(r Registration) bool { return r.Server == nil || !r.Server.Validates })
}

// JSONFields returns the fields of a struct as encoding/json sees them, and whether all are in sight.
func (m *Model) JSONFields(t *summary.Type) ([]*schema.Field, bool) {
	return m.builder.schemaReader().Fields(t)
}

// schemas holds what a builder has worked out of schemas.
type schemas struct {
	reader *schema.Reader
	trees  map[*SchemaSource]*schema.Node
}

func (b *builder) schemaReader() *schema.Reader {
	if b.schemas.reader == nil {
		b.schemas.trees = map[*SchemaSource]*schema.Node{}
		b.schemas.reader = &schema.Reader{
			Packages: b.model.Packages, Requires: b.model.Requires, Marshal: b.marshalMCPGoSchema,
			Prose: func(v *flow.Value) string { return textOf(v, summary.Position{}).Value },
		}
	}
	b.schemas.reader.Machine = b.Machine
	return b.schemas.reader
}

// describeSchemas returns the model of a function that makes schemas, or nil.
func (b *builder) describeSchemas(sym *flow.Symbol) flow.Model { return b.schemaReader().Model(sym) }

func (t *Tool) schema(source *SchemaSource, output bool) *schema.Node {
	b := t.Model.builder
	n, done := b.schemas.trees[source]
	if done || t.Kind != KindTool {
		return n
	}
	b.schemaReader()
	switch t.SDK.Name {
	case MCPGo:
		n = t.mcpGoSchema(*source, output)
	case GoSDK:
		n = t.goSDKSchema(*source, output)
	default:
		n = t.adapterSchema(*source, output)
	}
	if n != nil && !output {
		n.Maybe = false // the other side is a failure
	}
	b.schemas.trees[source] = n
	return n
}

// BadRoot tells what follows if the input or output schema is not of an object, or returns "" if that is allowed.
func (t *Tool) BadRoot(output bool) string {
	switch {
	case t.SDK.Name == Adapter:
		return "the server does not start"
	case t.SDK.Name == GoSDK && output && t.SDK.Since("v1.7.0"):
		return ""
	case t.SDK.Name == GoSDK && t.SDK.Since("v0.3.0"):
		return "registration panics at start-up"
	}
	return "clients refuse the whole tool list"
}

// CompilesSchema reports whether registration panics on a schema that jsonschema-go cannot
// resolve: one with a bad default, pattern or reference.
func (t *Tool) CompilesSchema() bool { return t.SDK.Name == GoSDK && t.Validated() }

// HowToValidate tells how to make the SDK check the tool's arguments.
func (t *Tool) HowToValidate() string {
	switch {
	case t.SDK.Name == GoSDK:
		return "register it with the generic mcp.AddTool, which keeps a schema that you give it"
	case t.SDK.Since("v0.50.0"):
		return "pass server.WithInputSchemaValidation() to NewMCPServer"
	}
	return "upgrade to mcp-go v0.50.0 or later, and pass server.WithInputSchemaValidation() to NewMCPServer"
}

// ValidatedByServer reports whether validation is a setting of the server, and not a way to register one tool.
func (t *Tool) ValidatedByServer() bool { return t.SDK.Name == MCPGo }

// SendsEmptyProperties reports whether jsonschema-go marshals an empty Properties map.
func (m *Model) SendsEmptyProperties() bool {
	return m.Requires[schema.Module] != "" && m.builder.schemaReader().KeepsEmptyProperties()
}

// inferenceVersion returns the version of jsonschema-go that the build uses.
func (t *Tool) inferenceVersion() string {
	switch {
	case t.SDK.Name != GoSDK:
	case !t.SDK.Since("v0.2.0"):
		return schema.Untagged
	case !t.SDK.Since("v0.3.0"):
		return schema.Vendored
	}
	return t.Model.Requires[schema.Module]
}

func (t *Tool) goSDKSchema(source SchemaSource, output bool) *schema.Node {
	reader := t.Model.builder.schemaReader()
	switch {
	case source.Value != nil:
		n := reader.Read(source.At, source.Value, t.Pos)
		if p := n.Reused(); p != nil && t.CompilesSchema() && source.Value.Unbox().Kind == flow.Pointer {
			n.Fail(schema.Fault{
				Kind: schema.Unmarshalable, Pos: p.Pos, Remedy: "make a new value for each use, or call CloneSchemas",
				Problem: "one Schema value stands in two places of a schema, so registration panics at start-up",
			})
		}
		return n
	case !output && t.value != nil && t.at.Field(t.value, "InputSchema").Soft:
		return &schema.Node{Pos: t.Pos} // code that was not seen to run may set it
	case source.Type == nil && (output || t.Registered()):
		return nil
	case source.Type == nil:
		return &schema.Node{Pos: t.Pos} // whoever registers it may have one inferred
	case source.Type.ID == "any" && t.SDK.Since("v0.3.0"):
		return schema.OfType("object", t.Pos)
	}
	root := source.Type
	if t.SDK.Since("v0.3.0") {
		root = root.Deref()
	}
	return reader.Infer(root, schema.Dialect{Version: t.inferenceVersion(), Outcome: "registration panics at start-up", Validated: true}, t.Pos)
}

func (t *Tool) adapterSchema(source SchemaSource, output bool) *schema.Node {
	if source.Type == nil {
		return &schema.Node{Pos: t.Pos}
	}
	dialect := schema.Dialect{Version: t.inferenceVersion(), Outcome: "the server does not start"}
	n := t.Model.builder.schemaReader().InferAsEncoded(source.Type, dialect, output, t.Pos)
	switch {
	case n.Kind == schema.Unknown || !output && !n.HasType("object"):
		return n
	case !n.HasType("object"):
		required := &schema.Node{Kind: schema.Array, Items: []*schema.Node{schema.NewString("result")}}
		n = schema.NewObject(t.Pos).Set("properties", schema.NewObject(t.Pos).Set("result", n)).Set("required", required)
	}
	return n.Set("type", schema.NewString("object")).Set("properties", cmp.Or(n.Get("properties"), schema.NewObject(t.Pos)))
}
