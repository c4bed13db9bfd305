package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// RoundTrips evaluates each own http.RoundTripper that is in use. Only a library calls those, so no other run has them.
func (m *Model) RoundTrips() []*flow.Run {
	var runs []*flow.Run
	for _, p := range m.Packages {
		for _, fn := range p.Funcs {
			if fn.Method == "RoundTrip" && !fn.Wrapper && m.Machine.Own(p.Path) && m.converts(p.Type(fn.Params[0].Type).Deref()) {
				runs = append(runs, m.Machine.Serve(m.Startup.Cond, func() { m.Machine.Call(m.Machine.FuncValue(fn)) }))
			}
		}
	}
	return runs
}

// converts reports whether any code puts a value of a type, or a pointer to one, in an interface.
func (m *Model) converts(t *summary.Type) bool {
	return m.findPackage(func(p *summary.Package) bool {
		return slices.ContainsFunc(p.Funcs, func(fn *summary.Func) bool {
			return slices.ContainsFunc(fn.Code, func(in summary.Instr) bool { return in.Op == summary.OpBox && p.Type(summary.TypeRef(in.Aux)).Is(t.ID) })
		})
	}) != nil
}
