package surface

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// An SDK tells the evaluator of a library that servers are written on.
// All that is particular to one stands in a package of its own.
type SDK struct {
	model.SDK
	// Offers maps the struct types that define an offer to their kind.
	Offers map[string]model.Kind
	// Values is its package, if any, whose functions only build values, and register and serve nothing.
	Values  string
	Request RequestShape
	// TypedHandlers says that a handler may take a decoded input and return an output to encode.
	TypedHandlers bool

	// Makers stand in for its functions that build or register an offer, by ID, and Others for
	// the rest of those that matter. A function that is in neither does nothing.
	Makers, Others map[string]StandIn
	// Roles lists the functions that play each role, as patterns of [path.Match] for what follows Module in an ID.
	Roles map[Role][]string
	// Read fills in a tool from a value of the SDK's tool type.
	Read func(t *Tool, v *flow.Value)
	// Apply calls a function that one of the SDK's functions returned. It may be nil.
	Apply func(b *Builder, maker *flow.Call, args []*flow.Value) *flow.Value
	// CalledName returns the name of the tool that a function with the role [CallsTool] is asked to call.
	CalledName func(c *flow.Call) *flow.Value

	// LoggerGiven returns the logger that a call gives it, or nil. It may be nil itself.
	LoggerGiven func(c *flow.Call) *flow.Value

	// FilterRefusesSince is the version from which a tool that the role [FiltersTools] hides cannot be called either.
	FilterRefusesSince string

	Schemas SchemaRules
}

// standIn returns the model of one of its functions, or nil.
func (s *SDK) standIn(id string) StandIn {
	if maker := s.Makers[id]; maker != nil {
		return maker
	}
	return s.Others[id]
}

// A RequestShape tells how an SDK hands a call to a handler.
type RequestShape struct {
	// Whole is part of the name of each of its request types, and Bare of each that holds only the parameters.
	Whole, Bare string
	// Params leads from a request to the struct with the tool's Name, and Arguments is the field beside that.
	Params    []string
	Arguments string
	Viewer    []string // leads from a request to the verified identity, if it has one
	Session   string   // a type that a handler may take beside the request
	Typed     string   // a generic type of parameters, whose type argument is the decoded input
	Call      string   // the type as which middleware gets a tool call
}

func (r RequestShape) isWhole(t *summary.Type) bool {
	return r.Whole != "" && strings.Contains(t.Name, r.Whole)
}

// IsCall reports whether middleware gets a tool call as a value of type t.
func (r RequestShape) IsCall(t *summary.Type) bool { return r.Call != "" && t.Is(r.Call) }

func (r RequestShape) isBare(t *summary.Type) bool {
	return r.Bare != "" && strings.Contains(t.Name, r.Bare)
}

// evaluated leaves out the packages that are described, even where they are own code.
func (b *Builder) evaluated(packages []*summary.Package) []*summary.Package {
	return slices.DeleteFunc(slices.Clone(packages), func(p *summary.Package) bool { return model.IsLibrary(p.Path) || b.sdkOf(p.Path) != nil })
}

// SDKOf returns the SDK that a package belongs to, or nil.
func (m *Model) SDKOf(pkg string) *SDK { return m.builder.sdkOf(pkg) }

// sdkOfType returns the SDK that declares t, or what t points to. It accepts nil.
func (b *Builder) sdkOfType(t *summary.Type) *SDK {
	if t == nil {
		return nil
	}
	return b.sdkOf(t.Deref().Pkg)
}

func (b *Builder) sdkOf(pkg string) *SDK {
	if i := slices.IndexFunc(b.sdks, func(s *SDK) bool { return s.Owns(pkg) }); i >= 0 {
		return b.sdks[i]
	}
	return nil
}

// LoggerGiven returns the logger that a call gives an SDK, or nil.
func (m *Model) LoggerGiven(c *flow.Call) *flow.Value {
	if sdk := m.SDKOf(c.Pkg); sdk != nil && sdk.LoggerGiven != nil {
		return sdk.LoggerGiven(c)
	}
	return nil
}
