package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A laterCall is the call of a go or defer statement, with its arguments evaluated.
type laterCall struct {
	site Site
	args []*Value
}

// Panicked is the Text of the Unknown value that tells whether a function which recovers has had to.
const Panicked = "a panic"

func (m *Machine) deferCall(f *Frame, in *summary.Instr, args []*Value) {
	f.deferred = append(f.deferred, laterCall{m.Here(), args})
	// When main recovers, the program is over.
	if m.recovers(f, in, args) && f.recovering == nil && (f.depth > 1 || !m.run.lasting) {
		f.recovering = &catch{outer: m.recovering, from: m.now(), first: m.root.effort.conds, recoversFrom: true}
		f.firstRecover, m.recovering = len(f.deferred)-1, f.recovering
	}
}

// recovers reports whether the function of a defer statement calls recover.
func (m *Machine) recovers(f *Frame, in *summary.Instr, args []*Value) bool {
	callsRecover := func(sym *Symbol) bool {
		return sym.Body != nil && sym.Body.Names(func(c *summary.Callee) bool { return c.ID == "recover" })
	}
	if in.Aux >= 0 {
		return callsRecover(m.callee(f.sym.linked, in.Aux))
	}
	return slices.ContainsFunc(args[0].Leaves(), func(fn *Value) bool { return fn.Kind == Func && callsRecover(fn.Sym) })
}

// runDeferred makes the deferred calls of f that the current point has passed. Under no condition, it makes them all.
func (m *Machine) runDeferred(f *Frame, at *Cond) {
	outer := m.site
	for _, call := range slices.Backward(f.deferred) {
		if m.site = call.site; at != nil && opposes(at, call.site.Cond) {
			continue
		} else if at != nil {
			m.site.Cond = at.And(call.site.Cond)
		}
		m.how = Deferred
		m.dispatch(f, call.site.Instr, call.args)
		m.how = Directly
	}
	m.site = outer
}

// deferBeforeReturn makes the deferred calls at one way out, since they can change what it returns.
func (m *Machine) deferBeforeReturn(f *Frame) {
	last := m.operand(f, f.Func.Results[len(f.Func.Results)-1])
	before := m.Here().Deref(last)
	outer := m.panicking
	m.panicking = nil
	m.runDeferred(f, m.site.Cond)
	m.panicking, f.ranDeferred = outer, true
	after := m.Here().Deref(last)
	mayBeNil := func(v *Value) bool { return v.Kind == Zero || v.Symbolic() && !v.NonNil }
	if f.overwritten = !same(before, after) && slices.ContainsFunc(after.Leaves(), mayBeNil); f.overwritten && before.Kind != Zero {
		f.catch.handling |= summary.GoesOn | summary.ReadsResults
	}
}

// unwind makes the deferred calls that are left once the body of f has run, and adds the return of a function that recovers.
func (m *Machine) unwind(f *Frame) {
	if len(f.deferred) == 0 {
		return
	}
	outer, since := m.panicking, f.deferred[0].site.Time
	defer func() { m.panicking = outer }()
	// One run stands for all ways out, so it may find any part of the body done.
	if m.panicking = nil; !f.ranDeferred || f.recovering == nil && (f.panics || m.recovering != nil) {
		m.withUncertainStores(since, func() { m.later(Directly, func() { m.runDeferred(f, nil) }) })
	}
	k := f.recovering
	if k == nil {
		return
	}
	site := f.deferred[f.firstRecover].site
	panicked, _ := site.Cond.split(&Value{Kind: Unknown, Text: Panicked})
	panicked.Frame, panicked.Instr = f, site.Instr
	m.panicking, m.recovering = &Value{Kind: Unknown, Text: Panicked, NonNil: true}, k.outer
	values := make([]*Value, len(f.Func.Results))
	m.withUncertainStores(since, func() {
		m.later(Directly, func() { m.runDeferred(f, panicked) })
		site.Cond, site.Time = panicked, m.now()
		for i, result := range f.Func.Results {
			values[i] = m.afterPanic(f, m.operand(f, result), site)
		}
	})
	f.Returns = append(f.Returns, Return{Site: site, Values: values, Recovered: true})
}

// afterPanic reads a result of a function that has recovered. A store that only a return could
// make is left out: nothing panics between that store and the deferred calls.
func (m *Machine) afterPanic(f *Frame, result *Value, at Site) *Value {
	o := result.Obj
	if o == nil {
		return result
	}
	all := o.stores
	o.stores = slices.DeleteFunc(slices.Clone(all), func(s store) bool {
		return slices.ContainsFunc(f.returning, func(p period) bool { return p.from <= s.time && s.time <= p.to })
	})
	v := o.read(at.Time, at.Cond)
	if v.Kind == Struct && v.Obj == o {
		v = m.derive(o.Type, v)
	}
	o.stores = all
	return v
}

// recoverModel stands in for the built-in. It returns nil unless the function is being run for a panic.
func recoverModel(m *Machine, c *Call) *Value {
	switch {
	case c.Frame.How != Deferred || c.Frame.Site.Frame.recovering == nil:
		return nil
	case m.panicking == nil:
		return unset
	}
	result := m.Results(c)
	result.NonNil = true
	return result
}
