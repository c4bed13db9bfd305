package surface

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// describe returns the model of a function, and tags it with its roles.
func (b *Builder) describe(sym *flow.Symbol) flow.Model {
	if sym.ID == "" {
		return b.callUnknown
	}
	sym.Tags = b.config.rolesOf(sym.Pkg, sym.ID)
	if standIn := b.layerModels[sym.ID]; standIn != nil {
		return func(_ *flow.Machine, c *flow.Call) *flow.Value { return standIn(b, b.adapter, c) }
	}
	if standIn := b.http.Describe(sym); standIn != nil {
		return standIn
	}
	if standIn := b.schemaReader().Model(sym); standIn != nil {
		return standIn
	}
	if b.registrars[sym.ID] {
		return b.callRegistrar
	}
	if Plays(sym, TakesHook) {
		return b.runsHook
	}
	sdk := b.sdkOf(sym.Pkg)
	if sdk == nil {
		if model.IsLibrary(sym.Pkg) {
			return func(*flow.Machine, *flow.Call) *flow.Value { return nil }
		}
		return nil
	}
	standIn := sdk.standIn(sym.ID)
	return func(_ *flow.Machine, c *flow.Call) *flow.Value {
		if standIn == nil {
			return nil
		}
		return standIn(b, sdk, c)
	}
}

// callUnknown calls a function value that an SDK may have made, such as an option.
func (b *Builder) callUnknown(m *flow.Machine, c *flow.Call) *flow.Value {
	if result := b.http.CallsHandler(c); result != nil {
		return result
	}
	if maker := c.Fn.From(); maker != nil {
		if sdk := b.sdkOf(maker.Pkg); sdk != nil && sdk.Apply != nil {
			return sdk.Apply(b, maker, c.Args)
		}
	}
	return m.Default(c)
}

// described reports whether the models say all that happens to a type.
func (b *Builder) described(t *summary.Type) bool {
	if t == nil {
		return false
	}
	pkg := t.Deref().Pkg
	return b.sdkOf(pkg) != nil || model.IsLibrary(pkg) || strings.HasSuffix(pkg, "/jsonschema")
}

// Serves is [Builder.Serves].
func (m *Model) Serves(sig *summary.Type) bool { return m.builder.Serves(sig) }

// Serves reports whether a function type handles HTTP or MCP requests.
func (b *Builder) Serves(sig *summary.Type) bool {
	return sig != nil && slices.ContainsFunc(sig.Members, func(param summary.Member) bool {
		t := sig.TypeOf(param).Deref()
		sdk := b.sdkOf(t.Pkg)
		return sdk != nil && sdk.Request.isWhole(t) || slices.Contains(b.config.RequestTypes, t.ID)
	})
}
