package surface

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// RoundTrippers are the own http.RoundTrippers that are in use. A library may call one at any time.
type RoundTrippers struct {
	model    *Model
	trippers []*roundTripper
	seen     map[*flow.Object]bool
}

type roundTripper struct {
	method     *summary.Func
	typeID     string
	installers []*summary.Func
	// lasting are those that start-up code has made, as far as a library or a tool gets them.
	lasting []*flow.Value
	perCall bool // a request or a tool installs one too
}

// RoundTrippers finds them.
func (m *Model) RoundTrippers() *RoundTrippers {
	r := &RoundTrippers{model: m, seen: map[*flow.Object]bool{}}
	for _, p := range m.Packages {
		for _, fn := range p.Funcs {
			if fn.Method != "RoundTrip" || fn.Wrapper || !m.Machine.Own(p.Path) {
				continue
			}
			t := p.Type(fn.Params[0].Type).Deref()
			if installers := m.converters(t); len(installers) > 0 {
				r.trippers = append(r.trippers, &roundTripper{method: fn, typeID: t.ID, installers: installers})
			}
		}
	}
	return r
}

// Note is told of the run of each request and tool.
func (r *RoundTrippers) Note(run *flow.Run) {
	if len(r.trippers) == 0 {
		return
	}
	var clients []*flow.Value
	for _, c := range run.Calls {
		if c.Recv == "Client" {
			clients = append(clients, c.Receiver())
		}
	}
	r.search(clients)
	for _, t := range r.trippers {
		t.perCall = t.perCall || slices.ContainsFunc(run.Frames, func(f *flow.Frame) bool { return slices.Contains(t.installers, f.Func) })
	}
}

// Learnt lists what the runs so far have shown. It only grows.
func (r *RoundTrippers) Learnt() (facts []string) {
	for _, t := range r.trippers {
		for _, v := range t.lasting {
			facts = append(facts, fmt.Sprint(t.typeID, " made at ", v.Unbox().Obj.Root().Made.Time))
		}
		if t.perCall {
			facts = append(facts, t.typeID+" made for a call")
		}
	}
	return facts
}

// search looks for those that start-up code has made.
func (r *RoundTrippers) search(roots []*flow.Value) {
	m := r.model
	flow.Site{Cond: m.Startup.Cond, Time: m.StartedAt}.Walk(flow.NewTuple(roots...), func(v *flow.Value) bool {
		o := v.Unbox().Obj
		if v.Kind != flow.Box || o == nil || o.Root().Made == nil || !m.Lasts(*o.Root().Made) {
			return true
		} else if r.seen[o] {
			return false
		}
		r.seen[o] = true
		for _, t := range r.trippers {
			if v.Type.Is(t.typeID) {
				t.lasting = append(t.lasting, v)
			}
		}
		return true
	})
}

// Runs evaluates each. One that start-up code has made is evaluated with what it holds, and under the condition that it is made.
func (r *RoundTrippers) Runs() []*flow.Run {
	if len(r.trippers) == 0 {
		return nil
	}
	var given []*flow.Value
	for _, c := range r.model.Startup.Calls {
		given = append(given, c.Args...)
	}
	r.search(given)
	var runs []*flow.Run
	machine := r.model.Machine
	for _, t := range r.trippers {
		madeAt := func(v *flow.Value) int64 { return v.Unbox().Obj.Root().Made.Time }
		slices.SortStableFunc(t.lasting, func(a, b *flow.Value) int { return cmp.Compare(madeAt(a), madeAt(b)) })
		for _, v := range t.lasting {
			runs = append(runs, machine.Serve(v.Unbox().Obj.Root().Made.Cond, func() { machine.CallMethod(v, t.method.Method, machine.Unknown(nil, "", 0)) }))
		}
		if len(t.lasting) == 0 || t.perCall {
			runs = append(runs, machine.Serve(r.model.Startup.Cond, func() { machine.Call(machine.FuncValue(t.method)) }))
		}
	}
	return runs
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
