package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/infer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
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
	badRoot       func(sdk *SDK, output bool) string // see [model.Schemas]
	compiles      bool                               // likewise
}

// InputSchema returns the tool's input schema as the server would send it, or
// nil if it sends none. The tree must not be changed.
func (t *Tool) InputSchema() *schema.Node { return t.schema(&t.Input, false) }

// OutputSchema is like InputSchema.
func (t *Tool) OutputSchema() *schema.Node { return t.schema(&t.Output, true) }

// Validated reports whether the SDK checks the arguments against the input schema before each call.
func (t *Tool) Validated() bool {
	if t.SDK.schemas.validates != nil {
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
	reader *infer.Reader
	trees  map[*SchemaSource]*schema.Node
}

func (b *builder) schemaReader() *infer.Reader {
	if b.schemas.reader == nil {
		b.schemas.trees = map[*SchemaSource]*schema.Node{}
		b.schemas.reader = &infer.Reader{
			Packages: b.model.Packages, Requires: b.model.Requires, Marshal: b.marshalSchema,
			Prose: func(v *flow.Value) string { return textOf(v, summary.Position{}).Value }, Spellings: spellingsOf,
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
	if done || t.Kind != model.KindTool {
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

// Schemas returns the tool's schemas, and what its SDK does with them.
func (t *Tool) Schemas() model.Schemas {
	rules := t.SDK.schemas
	s := model.Schemas{
		Input: t.InputSchema(), Output: t.OutputSchema(), Validated: t.Validated(), ByServer: rules.validates == nil,
		HowToValidate: "check them in the handler", BadInputRoot: clientsRefuse, BadOutputRoot: clientsRefuse,
	}
	s.Compiled = rules.compiles && s.Validated
	if rules.howToValidate != nil {
		s.HowToValidate = rules.howToValidate(t.SDK)
	}
	if rules.badRoot != nil {
		s.BadInputRoot, s.BadOutputRoot = rules.badRoot(t.SDK, false), rules.badRoot(t.SDK, true)
	}
	return s
}

const clientsRefuse = "clients refuse the whole tool list"

// SendsEmptyProperties reports whether jsonschema-go marshals an empty Properties map.
func (m *Model) SendsEmptyProperties() bool {
	return m.Requires[schema.Module] != "" && m.builder.schemaReader().KeepsEmptyProperties()
}
