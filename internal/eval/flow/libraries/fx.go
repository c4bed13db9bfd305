package libraries

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

const fxPackage, digPackage = "go.uber.org/fx", "go.uber.org/dig"

// An injector calls constructors by the types of their parameters, as fx and dig do.
type injector struct {
	providers []*provider
	invoked   []*flow.Value
}

type provider struct {
	fn      *flow.Value // or the value itself, if it is supplied
	results *flow.Value
	started bool
}

func (in *injector) model(sym *flow.Symbol) flow.Model {
	const fx, dig = fxPackage + ".", digPackage + ".Container."
	switch sym.ID {
	case fx + "Provide", fx + "Supply", fx + "Decorate", dig + "Provide":
		return in.provides
	case fx + "Annotate":
		return func(_ *flow.Machine, c *flow.Call) *flow.Value { return c.Args[0] }
	case fx + "Invoke":
		return in.invokes
	case fx + "New":
		return in.injects
	case dig + "Invoke":
		return func(m *flow.Machine, c *flow.Call) *flow.Value { in.invokes(m, c); return in.injects(m, c) }
	}
	return nil
}

// handedTo returns the values that a call of an injector is given.
func handedTo(c *flow.Call) (values []*flow.Value) {
	if c.Arg(0).Kind != flow.List {
		return []*flow.Value{c.Arg(0)}
	}
	for _, it := range c.Items(c.Arg(0)) {
		values = append(values, it.Value)
	}
	return values
}

func (in *injector) provides(_ *flow.Machine, c *flow.Call) *flow.Value {
	for _, v := range handedTo(c) {
		for _, alt := range v.Options(c.Cond) {
			if fn := alt.Value.Unbox(); fn.Kind == flow.Func && c.Name != "Supply" {
				in.providers = append(in.providers, &provider{fn: fn})
			} else if alt.Value.Kind == flow.Box {
				in.providers = append(in.providers, &provider{fn: alt.Value, results: alt.Value.Args[0], started: true})
			}
		}
	}
	return nil
}

func (in *injector) invokes(_ *flow.Machine, c *flow.Call) *flow.Value {
	for _, v := range handedTo(c) {
		in.invoked = append(in.invoked, v.Leaves()...)
	}
	return nil
}

// injects calls what was to be invoked, and then the constructors that nothing was seen to ask for.
func (in *injector) injects(m *flow.Machine, c *flow.Call) *flow.Value {
	invoked := in.invoked
	in.invoked = nil
	for _, fn := range invoked {
		if fn.Kind == flow.Func {
			in.inject(m, fn, c)
		}
	}
	for _, p := range in.providers {
		if !p.started {
			perhaps, _ := m.Here().Cond.Maybe()
			m.Under(perhaps, func() { m.InBackground(p.fn, func() { in.construct(m, p, c) }) })
		}
	}
	return nil
}

func (in *injector) inject(m *flow.Machine, fn *flow.Value, c *flow.Call) *flow.Value {
	params := fn.ParamTypes()
	args := make([]*flow.Value, len(params))
	for i, t := range params {
		args[i] = in.provided(m, t, c)
	}
	return m.CallFor(c, fn, args...)
}

func (in *injector) construct(m *flow.Machine, p *provider, c *flow.Call) {
	if !p.started {
		p.started = true
		p.results = in.inject(m, p.fn, c)
		m.Provide(p.results)
	}
}

// provided returns the value that the injector has of a type.
func (in *injector) provided(m *flow.Machine, t *summary.Type, c *flow.Call) *flow.Value {
	var values []*flow.Value
	for _, p := range in.providers {
		if i := p.resultOf(t); i >= 0 {
			if in.construct(m, p, c); p.results != nil {
				values = append(values, p.results.Nth(i))
			}
		}
	}
	if len(values) == 0 && t.Kind == summary.Interface && len(t.Methods) > 0 {
		values = in.providedAs(m, t, c)
	}
	if len(values) > 0 {
		return m.AnyOf(values)
	}
	declared := m.Declaration(t)
	if declared == nil || !slices.ContainsFunc(declared.Members, func(member summary.Member) bool {
		return member.Embedded && strings.HasPrefix(declared.TypeOf(member).ID, "go.uber.org/") && member.Name == "In"
	}) {
		return m.Unknown(t, "", 0)
	}
	params := m.NewVariable(t)
	for _, member := range declared.Members {
		if !member.Embedded {
			m.Set(params.Child(member.Name), in.provided(m, declared.TypeOf(member), c))
		}
	}
	return m.Here().Deref(params.Pointer())
}

// providedAs returns the values that a constructor may have been annotated to provide as an interface.
func (in *injector) providedAs(m *flow.Machine, iface *summary.Type, c *flow.Call) (values []*flow.Value) {
	for _, p := range in.providers {
		if sig := p.fn.Type; p.fn.Kind == flow.Func && sig != nil && len(sig.Results) > 0 && m.Implements(sig.TypeOf(sig.Results[0]), iface) {
			if in.construct(m, p, c); p.results != nil {
				values = append(values, m.Box(p.results.Nth(0), sig.TypeOf(sig.Results[0]), iface))
			}
		}
	}
	return values
}

// resultOf returns the index of the result that has a type, or -1.
func (p *provider) resultOf(t *summary.Type) int {
	sig := p.fn.Type
	switch {
	case p.fn.Kind == flow.Box && sig.ID == t.ID:
		return 0
	case p.fn.Kind == flow.Box || sig == nil || t.ID == "error":
		return -1
	}
	return slices.IndexFunc(sig.Results, func(result summary.Member) bool { return sig.TypeOf(result).ID == t.ID })
}
