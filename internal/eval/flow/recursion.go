package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// recurse reports whether a function that is on the stack should run again. It need not for
// arguments that look the same. If they keep changing, as a growing path does, they become unknown.
func (m *Machine) recurse(req *pendingCall) bool {
	sym := req.sym
	first := &sym.active[0]
	sym.recurses = true
	budget := recursionSteps
	if m.kept > first.kept && req.task == first.task {
		budget = 5 * recursionSteps
	}
	if len(sym.active) >= maxRecursion || m.run.Steps-first.steps >= budget || m.rebuilding {
		m.generalise(req, false)
		req.key = m.codeKey(req)
	}
	m.keyOf(req)
	m.keyOf(first) // all that its arguments lead to is older than it, and so known by its address
	if i := slices.IndexFunc(sym.active, func(outer pendingCall) bool { return outer.key == req.key }); i >= 0 && req.key != unique {
		sym.active[i].frame.reentered = true
		if !m.isIdle(sym.Body) {
			m.invalidate(slices.Concat(req.given, req.args, req.free), m.invalidatesFrom(first), nil)
			m.storeAgain(m.run.Stores[min(sym.active[i].stores, len(m.run.Stores)):])
			m.epoch = m.now() // until the caller returns
		}
		return false
	}
	if len(sym.active) >= 2*maxRecursion {
		m.gap(sym.Body.Name+" calls itself with more different functions than the evaluator tries", true)
		return false
	}
	return true
}

// storeAgain lets the latest of the stores be made once more, as a call that is left out may.
func (m *Machine) storeAgain(stores []*Store) {
	perhaps, _ := m.site.Cond.Maybe()
	var made Set[*summary.Instr]
	for _, s := range slices.Backward(stores[max(0, len(stores)-maxScan):]) {
		if !s.Object.symbolic && made.Add(s.Instr) {
			m.write(s.Object, s.Value, perhaps, false)
		}
	}
}

// invalidatesFrom returns how old the memory may be that a call which is left out of a recursion can change unseen.
// What a goroutine changes of older memory, the calls that were evaluated have shown, and no store hides that.
func (m *Machine) invalidatesFrom(first *pendingCall) int64 {
	if m.goroutine() != first.task {
		return first.site.Time
	}
	return m.run.start
}
