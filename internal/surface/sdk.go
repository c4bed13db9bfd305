package surface

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// An SDK is a library that servers are written on, at the version that a module requires.
type SDK struct {
	Name    string
	Module  string
	Version string // empty if go.mod does not say; the newest is then assumed

	// models stand in for its functions, by ID.
	// Functions without one do nothing.
	models map[string]sdkModel
	// makes lists the functions, among the models, that build or register what a server offers.
	makes []string
	// offers maps the struct types that define an offer to their kind.
	offers map[string]Kind
	// read fills in a tool from a value of the SDK's tool type.
	read func(t *Tool, v *flow.Value)
	// apply calls a function that one of the SDK's functions returned. It may be nil.
	apply func(b *builder, maker *flow.Call, args []*flow.Value) *flow.Value
}

type sdkModel func(b *builder, sdk *SDK, c *flow.Call) *flow.Value

// knownSDKs returns the supported SDKs.
func knownSDKs(requires map[string]string) []*SDK {
	sdks := []*SDK{goSDK(), mcpGo()}
	for _, sdk := range sdks {
		sdk.Version = requires[sdk.Module]
	}
	return sdks
}

// Since reports whether the SDK is at least at the given version.
func (s *SDK) Since(version string) bool {
	return s.Version == "" || semver.Compare(s.Version, version) >= 0
}

// owns reports whether a package is part of the SDK itself, rather than of the programs that come with it.
func (s *SDK) owns(pkg string) bool {
	rest, ok := strings.CutPrefix(pkg, s.Module)
	if !ok || s.Module == "" || rest != "" && rest[0] != '/' {
		return false
	}
	return !strings.HasPrefix(rest, "/examples") && !strings.HasPrefix(rest, "/conformance")
}

// evaluated leaves out the packages that are described, even where they are own code.
func (b *builder) evaluated(packages []*summary.Package) []*summary.Package {
	return slices.DeleteFunc(slices.Clone(packages), func(p *summary.Package) bool { return isLibrary(p.Path) || b.sdkOf(p.Path) != nil })
}

// SDKOf returns the SDK that a package belongs to, or nil.
func (m *Model) SDKOf(pkg string) *SDK { return m.builder.sdkOf(pkg) }

func (b *builder) sdkOf(pkg string) *SDK {
	if i := slices.IndexFunc(b.sdks, func(s *SDK) bool { return s.owns(pkg) }); i >= 0 {
		return b.sdks[i]
	}
	return nil
}

// describe returns the model of a function.
func (b *builder) describe(sym *flow.Symbol) flow.Model {
	if sym.ID == "" {
		return b.callUnknown
	}
	if model := b.layerModels[sym.ID]; model != nil {
		return func(_ *flow.Machine, c *flow.Call) *flow.Value { return model(b, b.adapter, c) }
	}
	if model := b.describeRouting(sym); model != nil {
		return model
	}
	if model := b.describeSchemas(sym); model != nil {
		return model
	}
	if b.registrars[sym.ID] {
		return b.callRegistrar
	}
	if sym.Pkg+"."+sym.Recv == markServer+"Hooks" {
		return b.runsHook
	}
	sdk := b.sdkOf(sym.Pkg)
	if sdk == nil {
		if isLibrary(sym.Pkg) {
			return func(*flow.Machine, *flow.Call) *flow.Value { return nil }
		}
		return nil
	}
	model := sdk.models[sym.ID]
	return func(_ *flow.Machine, c *flow.Call) *flow.Value {
		if model == nil {
			return nil
		}
		return model(b, sdk, c)
	}
}

// callUnknown calls a function value that an SDK may have made, such as an option.
func (b *builder) callUnknown(m *flow.Machine, c *flow.Call) *flow.Value {
	if result := b.callsHandler(c); result != nil {
		return result
	}
	if maker := c.Fn.From(); maker != nil {
		if sdk := b.sdkOf(maker.Pkg); sdk != nil && sdk.apply != nil {
			return sdk.apply(b, maker, c.Args)
		}
	}
	return m.Default(c)
}

// described reports whether the models say all that happens to a type.
func (b *builder) described(t *summary.Type) bool {
	if t == nil {
		return false
	}
	pkg := t.Deref().Pkg
	return b.sdkOf(pkg) != nil || isLibrary(pkg) || strings.HasSuffix(pkg, "/jsonschema")
}

// serves reports whether a function type handles HTTP or MCP requests.
func (b *builder) serves(sig *summary.Type) bool {
	return sig != nil && slices.ContainsFunc(sig.Members, func(param summary.Member) bool {
		t := sig.TypeOf(param).Deref()
		return b.sdkOf(t.Pkg) != nil && strings.Contains(t.Name, "Request") || slices.Contains(requestTypes, t.ID)
	})
}

// made returns the result of a constructor, which is not nil.
func (b *builder) made(c *flow.Call) *flow.Value {
	b.Built()
	results := b.Results(c)
	results.Nth(0).NonNil = true
	return results
}

// variadic returns the elements of the last argument of a call.
func variadic(c *flow.Call) []flow.Item { return c.Items(c.Args[len(c.Args)-1]) }

// eachItem calls f for each element of a slice, under the condition that it is there.
func (b *builder) eachItem(list *flow.Value, f func(*flow.Value)) {
	for _, item := range b.Here().Items(list) {
		b.Under(item.When, func() { f(item.Value) })
	}
}

// addModels adds the models of functions that build or register no offer. Those
// that the SDK had before do.
func (s *SDK) addModels(others map[string]sdkModel) {
	if s.makes == nil {
		s.makes = slices.Sorted(maps.Keys(s.models))
	}
	maps.Copy(s.models, others)
}

// adds models a method of the server that takes an offer and its handler.
func adds(kind Kind) sdkModel {
	return func(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
		last := len(c.Args) - 1
		b.register(offer{kind: kind, sdk: sdk, server: c.Receiver(), value: c.Args[last-1], handler: c.Args[last]})
		return nil
	}
}

// addsPairs models a method of the server that takes structs with the offer in one field and a Handler.
func addsPairs(kind Kind, field string) sdkModel {
	return func(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
		b.eachItem(c.Args[len(c.Args)-1], func(pairs *flow.Value) {
			b.eachOption(pairs, func(pair *flow.Value) {
				at := b.Here()
				b.register(offer{kind: kind, sdk: sdk, server: c.Receiver(), value: at.Field(pair, field), handler: at.Field(pair, "Handler")})
			})
		})
		return nil
	}
}

// addsMiddleware models a method of the server that takes any number of middleware functions.
func addsMiddleware(b *builder, _ *SDK, c *flow.Call) *flow.Value {
	for _, server := range b.serversOf(c.Receiver()) {
		for _, item := range variadic(c) {
			server.Middleware = append(server.Middleware, item.Value)
		}
	}
	b.Built()
	return nil
}

// eachOption calls f for each value other than nil that v may be, under the condition that it is.
func (b *builder) eachOption(v *flow.Value, f func(*flow.Value)) {
	at := b.Here().Cond
	for _, option := range v.Unbox().Options(at) {
		if option.Value.Kind != flow.Zero {
			b.Under(at.And(option.When), func() { f(option.Value) })
		}
	}
}
