package surface

import (
	"slices"
	"sync"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// RoundTrips evaluates each own http.RoundTripper that is in use. Only a library calls those, so no other run has them.
// One that start-up code has made is evaluated with what it holds, and under the condition that it is made.
func (m *Model) RoundTrips() []*flow.Run {
	var runs []*flow.Run
	machine, lasting := m.Machine, sync.OnceValue(m.lastingBoxes)
	for _, p := range m.Packages {
		for _, fn := range p.Funcs {
			if fn.Method != "RoundTrip" || fn.Wrapper || !machine.Own(p.Path) {
				continue
			}
			t := p.Type(fn.Params[0].Type).Deref()
			installers := m.converters(t)
			if len(installers) == 0 {
				continue
			}
			made := slices.DeleteFunc(slices.Clone(lasting()), func(v *flow.Value) bool { return !v.Type.Is(t.ID) })
			for _, v := range made {
				runs = append(runs, machine.Serve(v.Unbox().Obj.Root().Made.Cond, func() { machine.CallMethod(v, fn.Method, machine.Unknown(nil, "", 0)) }))
			}
			if len(made) == 0 || m.servesWith(installers) {
				runs = append(runs, machine.Serve(m.Startup.Cond, func() { machine.Call(machine.FuncValue(fn)) }))
			}
		}
	}
	return runs
}

// lastingBoxes returns the structs that start-up code has made and put in an interface, as far as a library or a tool gets them.
func (m *Model) lastingBoxes() []*flow.Value {
	var roots []*flow.Value
	for _, run := range m.servingRuns() {
		for _, c := range run.Calls {
			if c.Recv == "Client" {
				roots = append(roots, c.Receiver())
			}
		}
	}
	for _, c := range m.Startup.Calls {
		roots = append(roots, c.Args...)
	}
	var boxes []*flow.Value
	seen := map[*flow.Object]bool{}
	flow.Site{Cond: m.Startup.Cond, Time: m.builder.startedAt}.Walk(flow.NewTuple(roots...), func(v *flow.Value) bool {
		if o := v.Unbox().Obj; v.Kind == flow.Box && o != nil && !seen[o] && o.Root().Made != nil && m.Lasts(*o.Root().Made) {
			boxes, seen[o] = append(boxes, v), true
		}
		return true
	})
	return boxes
}

// converters returns the functions that put a value of a type, or a pointer to one, in an interface.
func (m *Model) converters(t *summary.Type) []*summary.Func {
	var fns []*summary.Func
	for _, p := range m.Packages {
		for _, fn := range p.Funcs {
			if slices.ContainsFunc(fn.Code, func(in summary.Instr) bool { return in.Op == summary.OpBox && p.Type(summary.TypeRef(in.Aux)).Is(t.ID) }) {
				fns = append(fns, fn)
			}
		}
	}
	return fns
}

// servesWith reports whether a request or a tool calls one of the functions.
func (m *Model) servesWith(fns []*summary.Func) bool {
	return slices.ContainsFunc(m.servingRuns(), func(run *flow.Run) bool {
		return slices.ContainsFunc(run.Frames, func(f *flow.Frame) bool { return slices.Contains(fns, f.Func) })
	})
}

// servingRuns returns the runs of the requests to all endpoints, and of all tools.
func (m *Model) servingRuns() []*flow.Run {
	var runs []*flow.Run
	add := func(run *flow.Run) {
		if run != nil && !slices.Contains(runs, run) {
			runs = append(runs, run)
		}
	}
	for _, e := range m.Endpoints {
		for _, r := range e.Requests {
			add(r.Run)
		}
		for _, t := range e.Tools() {
			add(t.Run)
		}
	}
	return runs
}
