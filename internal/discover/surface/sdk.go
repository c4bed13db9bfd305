package surface

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// An SDK tells the evaluator of a library that servers are written on.
// All that is particular to one stands in the files named after it.
type SDK struct {
	model.SDK
	// offers maps the struct types that define an offer to their kind.
	offers map[string]model.Kind
	// values is its package, if any, whose functions only build values, and register and serve nothing.
	values  string
	request requestShape
	// typedHandlers says that a handler may take a decoded input and return an output to encode.
	typedHandlers bool

	// models stand in for its functions, by ID. Functions without one do nothing.
	models map[string]sdkModel
	// makes lists the functions, among the models, that build or register what a server offers.
	makes []string
	// roles lists the functions that play each role, as patterns of [path.Match] for what follows Module in an ID.
	roles map[role][]string
	// read fills in a tool from a value of the SDK's tool type.
	read func(t *Tool, v *flow.Value)
	// apply calls a function that one of the SDK's functions returned. It may be nil.
	apply func(b *builder, maker *flow.Call, args []*flow.Value) *flow.Value
	// calledName returns the name of the tool that a function with the role callsTool is asked to call.
	calledName func(c *flow.Call) *flow.Value

	schemas schemaRules
	http    httpSide // may be nil
}

// A requestShape tells how an SDK hands a call to a handler.
type requestShape struct {
	// whole is part of the name of each of its request types, and bare of each that holds only the parameters.
	whole, bare string
	// params leads from a request to the struct with the tool's Name, and arguments is the field beside that.
	params    []string
	arguments string
	viewer    []string // leads from a request to the verified identity, if it has one
	session   string   // a type that a handler may take beside the request
	typed     string   // a generic type of parameters, whose type argument is the decoded input
}

func (r requestShape) isWhole(t *summary.Type) bool {
	return r.whole != "" && strings.Contains(t.Name, r.whole)
}
func (r requestShape) isBare(t *summary.Type) bool {
	return r.bare != "" && strings.Contains(t.Name, r.bare)
}

// supported are the SDKs, at no particular version.
var supported []SDK

// An initialiser would be a cycle, since models ask what role a function plays.
func init() { supported = []SDK{*goSDK(), *mcpGo()} }

// knownSDKs returns the supported SDKs, at the versions that a module requires.
func knownSDKs(requires map[string]string) []*SDK {
	var sdks []*SDK
	for _, sdk := range supported {
		sdk.Version = requires[sdk.Module]
		sdks = append(sdks, &sdk)
	}
	return sdks
}

// addModels adds the models of functions that build or register no offer. Those
// that the SDK had before do.
func (s *SDK) addModels(others map[string]sdkModel) {
	if s.makes == nil {
		s.makes = slices.Sorted(maps.Keys(s.models))
	}
	maps.Copy(s.models, others)
}

// evaluated leaves out the packages that are described, even where they are own code.
func (b *builder) evaluated(packages []*summary.Package) []*summary.Package {
	return slices.DeleteFunc(slices.Clone(packages), func(p *summary.Package) bool { return model.IsLibrary(p.Path) || b.sdkOf(p.Path) != nil })
}

// SDKOf returns the SDK that a package belongs to, or nil.
func (m *Model) SDKOf(pkg string) *SDK { return m.builder.sdkOf(pkg) }

// sdkOfType returns the SDK that declares t, or what t points to. It accepts nil.
func (b *builder) sdkOfType(t *summary.Type) *SDK {
	if t == nil {
		return nil
	}
	return b.sdkOf(t.Deref().Pkg)
}

func (b *builder) sdkOf(pkg string) *SDK {
	if i := slices.IndexFunc(b.sdks, func(s *SDK) bool { return s.Owns(pkg) }); i >= 0 {
		return b.sdks[i]
	}
	return nil
}
