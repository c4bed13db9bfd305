package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

// schemaRules tell how an SDK makes and uses schemas. All are optional.
type schemaRules struct {
	// of returns a tool's input or output schema as it is sent, or nil if none is. Without it, both are unknown.
	of func(t *Tool, source SchemaSource, output bool) *schema.Node
	// marshal adds and drops what marshalling a value of type t does, and reports whether t is one of its schema structs.
	marshal func(sdk *SDK, t *summary.Type, n *schema.Node) bool
	// validates reports whether it checks a tool's arguments. If it is nil, [Server.Validates] tells.
	validates     func(t *Tool) bool
	howToValidate func(sdk *SDK) string
	badRoot       func(sdk *SDK, output bool) string // see [Tool.BadRoot]
	compiles      bool                               // see [Tool.CompilesSchema]
}

// InputSchema returns the tool's input schema as the server would send it, or
// nil if it sends none. The tree must not be changed.
func (t *Tool) InputSchema() *schema.Node { return t.schema(&t.Input, false) }

// OutputSchema is like InputSchema.
func (t *Tool) OutputSchema() *schema.Node { return t.schema(&t.Output, true) }

// Validated reports whether the SDK checks the arguments against the input schema before each call.
func (t *Tool) Validated() bool {
	if !t.ValidatedByServer() {
		return t.SDK.schemas.validates(t)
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
			Packages: b.model.Packages, Requires: b.model.Requires, Marshal: b.marshalSchema,
			Prose: func(v *flow.Value) string { return textOf(v, summary.Position{}).Value },
		}
	}
	b.schemas.reader.Machine = b.Machine
	return b.schemas.reader
}

func (b *builder) marshalSchema(t *summary.Type, n *schema.Node) bool {
	sdk := b.sdkOfType(t)
	return sdk != nil && sdk.schemas.marshal != nil && sdk.schemas.marshal(sdk, t, n)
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
	n = &schema.Node{Pos: t.Pos}
	if of := t.SDK.schemas.of; of != nil {
		n = of(t, *source, output)
	}
	if n != nil && !output {
		n.Maybe = false // the other side is a failure
	}
	b.schemas.trees[source] = n
	return n
}

// BadRoot tells what follows if the input or output schema is not of an object, or returns "" if that is allowed.
func (t *Tool) BadRoot(output bool) string {
	if badRoot := t.SDK.schemas.badRoot; badRoot != nil {
		return badRoot(t.SDK, output)
	}
	return clientsRefuse
}

const clientsRefuse = "clients refuse the whole tool list"

// CompilesSchema reports whether registration panics on a schema that jsonschema-go cannot
// resolve: one with a bad default, pattern or reference.
func (t *Tool) CompilesSchema() bool { return t.SDK.schemas.compiles && t.Validated() }

// HowToValidate tells how to make the SDK check the tool's arguments.
func (t *Tool) HowToValidate() string {
	if how := t.SDK.schemas.howToValidate; how != nil {
		return how(t.SDK)
	}
	return "check them in the handler"
}

// ValidatedByServer reports whether validation is a setting of the server, and not a way to register one tool.
func (t *Tool) ValidatedByServer() bool { return t.SDK.schemas.validates == nil }

// SendsEmptyProperties reports whether jsonschema-go marshals an empty Properties map.
func (m *Model) SendsEmptyProperties() bool {
	return m.Requires[schema.Module] != "" && m.builder.schemaReader().KeepsEmptyProperties()
}
