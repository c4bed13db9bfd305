package flow

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// An injector calls constructors by the types of their parameters, as fx and dig do.
type injector struct {
	providers []*provider
	invoked   []*Value
}

type provider struct {
	fn      *Value // or the value itself, if it is supplied
	results *Value
	started bool
}

func injectorModels() map[string]Model {
	const fx, dig = "go.uber.org/fx.", "go.uber.org/dig.Container."
	return map[string]Model{
		fx + "Provide": provides, fx + "Supply": provides, fx + "Decorate": provides, dig + "Provide": provides,
		fx + "Annotate": passesOn, fx + "Invoke": invokes, fx + "New": injects,
		dig + "Invoke": func(m *Machine, c *Call) *Value { invokes(m, c); return injects(m, c) },
	}
}

// handedTo returns the values that a call of an injector is given.
func handedTo(c *Call) (values []*Value) {
	if c.Arg(0).Kind != List {
		return []*Value{c.Arg(0)}
	}
	for _, it := range c.Items(c.Arg(0)) {
		values = append(values, it.Value)
	}
	return values
}

func provides(m *Machine, c *Call) *Value {
	for _, v := range handedTo(c) {
		for _, alt := range v.Options(c.Cond) {
			if fn := alt.Value.Unbox(); fn.Kind == Func && c.Name != "Supply" {
				m.injector.providers = append(m.injector.providers, &provider{fn: fn})
			} else if alt.Value.Kind == Box {
				m.injector.providers = append(m.injector.providers, &provider{fn: alt.Value, results: alt.Value.Args[0], started: true})
			}
		}
	}
	return nil
}

func invokes(m *Machine, c *Call) *Value {
	for _, v := range handedTo(c) {
		m.injector.invoked = append(m.injector.invoked, v.Leaves()...)
	}
	return nil
}

// injects calls what was to be invoked, and then the constructors that nothing was seen to ask for.
func injects(m *Machine, c *Call) *Value {
	invoked := m.injector.invoked
	m.injector.invoked = nil
	for _, fn := range invoked {
		if fn.Kind == Func {
			m.inject(fn, c)
		}
	}
	for _, p := range m.injector.providers {
		if !p.started {
			perhaps, _ := m.site.Cond.Maybe()
			m.Under(perhaps, func() { m.inBackground(p.fn, func() { m.construct(p, c) }) })
		}
	}
	return nil
}

func (m *Machine) inject(fn *Value, c *Call) *Value {
	params := fn.ParamTypes()
	args := make([]*Value, len(params))
	for i, t := range params {
		args[i] = m.provided(t, c)
	}
	m.how, m.via = CalledBack, c
	return m.Call(fn, args...)
}

func (m *Machine) construct(p *provider, c *Call) {
	if !p.started {
		p.started = true
		p.results = m.inject(p.fn, c)
		m.provide(p.results)
	}
}

// provided returns the value that the injector has of a type.
func (m *Machine) provided(t *summary.Type, c *Call) *Value {
	var values []*Value
	for _, p := range m.injector.providers {
		if i := p.resultOf(t); i >= 0 {
			if m.construct(p, c); p.results != nil {
				values = append(values, p.results.Nth(i))
			}
		}
	}
	if len(values) == 0 && t.Kind == summary.Interface && len(t.Methods) > 0 {
		values = m.providedAs(t, c)
	}
	if len(values) > 0 {
		return m.anyOf(values)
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
			m.Set(params.Child(member.Name), m.provided(declared.TypeOf(member), c))
		}
	}
	return m.Here().Deref(params.Pointer())
}

// providedAs returns the values that a constructor may have been annotated to provide as an interface.
func (m *Machine) providedAs(iface *summary.Type, c *Call) (values []*Value) {
	for _, p := range m.injector.providers {
		if sig := p.fn.Type; p.fn.Kind == Func && sig != nil && len(sig.Results) > 0 && m.implements(sig.TypeOf(sig.Results[0]), iface) {
			if m.construct(p, c); p.results != nil {
				values = append(values, m.box(p.results.Nth(0), sig.TypeOf(sig.Results[0]), iface))
			}
		}
	}
	return values
}

// resultOf returns the index of the result that has a type, or -1.
func (p *provider) resultOf(t *summary.Type) int {
	sig := p.fn.Type
	switch {
	case p.fn.Kind == Box && sig.ID == t.ID:
		return 0
	case p.fn.Kind == Box || sig == nil || t.ID == "error":
		return -1
	}
	return slices.IndexFunc(sig.Results, func(result summary.Member) bool { return sig.TypeOf(result).ID == t.ID })
}
