package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A request loses no detail in a function that sets up, unless start-up code has run
// the same handler for a request of which nothing is known, and so has seen all that it can set up.

// anyShape is that of values of which nothing is known.
const anyShape = 2

func (m *Machine) takesRequest(fn *summary.Func) bool {
	sig := fn.Signature()
	return m.config.Serves(sig) || len(sig.Members) == 1 && sig.TypeOf(sig.Members[0]).Is("net/http.Request")
}

// noteSetUp is told of each call before it runs.
func (m *Machine) noteSetUp(req *pendingCall) {
	sym := req.sym
	compares := sym.takesRequest && (m.run.lasting || m.config.OnlyRoutes || len(sym.setUps) > 0)
	if compares && !m.rebuilding && !m.config.Exhaustive && m.config.Testing == nil {
		// What it has besides the request: its receiver and its free variables.
		state := slices.Concat(req.args[:min(len(req.args), side(sym.Recv == ""))], req.free)
		if req.shape = anyShape; slices.ContainsFunc(state, func(v *Value) bool { return v.Kind != Unknown }) {
			req.shape = m.shapeOf(state...) | 1
		}
		m.rebuilding = !m.run.lasting && (slices.Contains(sym.setUps, req.shape) || slices.Contains(sym.setUps, anyShape))
	}
	if repeats, _ := m.reloads(req); repeats {
		m.rebuilding, sym.reloaded = true, true
	}
	if m.restartsGoroutine(req) && !m.config.Exhaustive {
		m.rebuilding = true
	}
	m.settingUp = !m.rebuilding && (m.settingUp || sym.setsUp)
}

// restartsGoroutine reports whether a goroutine of start-up code makes a long call for the third time or more, and only for its effects.
// Goroutines that start each other over and over, as watchers do, can only get back to what has been set up.
func (m *Machine) restartsGoroutine(req *pendingCall) bool {
	sym := req.sym
	if !m.run.lasting || req.task == nil || sym.setsUp {
		return false
	}
	return sym.entered > maxGeneral && sym.most > heavySteps && returnsNothing(sym.Body.Signature())
}

func returnsNothing(sig *summary.Type) bool {
	return len(sig.Results) == 0 || len(sig.Results) == 1 && sig.TypeOf(sig.Results[0]).ID == "error"
}

// reloads reports whether a call repeats a long one that has registered things, from a goroutine or
// callback such as a file watcher's, and whether it is handed nothing that the first did not have.
func (m *Machine) reloads(req *pendingCall) (repeats, nothingNew bool) {
	first := req.sym.firstSetUp
	if active := req.sym.active; first == nil && len(active) > 0 && m.kept > active[0].kept && m.run.Steps-active[0].steps > heavySteps {
		first = &active[0]
	}
	if first == nil || !m.run.lasting || m.config.Exhaustive || m.task == nil || m.task.since < first.site.Time {
		return false, false
	}
	if len(req.free) > 0 || opposes(first.site.Cond, m.site.Cond) {
		return false, false
	}
	addsNothing := func(old, arg *Value) bool { return same(old, arg) || arg.Kind == Zero || arg.opaque() }
	nothingNew = slices.EqualFunc(first.args, req.args, addsNothing)
	sameServer := req.sym.Recv != "" && first.task == nil && len(req.args) > 0 && same(first.args[0], req.args[0])
	return nothingNew || sameServer, nothingNew
}

// keepSetUp is told of each call once it has run.
func (m *Machine) keepSetUp(req *pendingCall) {
	sym := req.sym
	isLongSetUp := m.run.Steps-req.steps > heavySteps && m.kept != req.kept
	inFullDetail := !m.backgroundIsLong() && !m.rebuilding
	if !isLongSetUp || !inFullDetail || !m.run.lasting && !m.config.OnlyRoutes {
		return
	}
	if sym.firstSetUp == nil && m.run.lasting {
		sym.firstSetUp = new(*req)
	}
	if req.shape != 0 {
		sym.setUps = append(sym.setUps, req.shape)
	}
}

// Rebuilding reports whether the code is building again what start-up code has been seen to, as a reload or a server for each
// request does. All of it is evaluated, but within a request's budgets, so it tells less of a known tool than is known already.
func (m *Machine) Rebuilding() bool { return m.rebuilding }

// Rebuild runs body as such code.
func (m *Machine) Rebuild(body func()) {
	outer := m.rebuilding
	m.rebuilding = true
	body()
	m.rebuilding = outer
}

// onlyBuilds reports whether a long call, which has made some tests, only builds a server, and decides nothing about the request.
func (m *Machine) onlyBuilds(req *pendingCall, tests []*Cond) bool {
	switch {
	case req.sym.takesRequest || m.run.Steps-req.steps <= unrollSteps:
		return false
	case m.rebuilding:
		return true
	}
	isRoute := !m.run.lasting && m.run.watchesRequest() && m.config.OnlyRoutes
	return isRoute && (req.sym.registers || !slices.ContainsFunc(tests, func(c *Cond) bool { return c.Test.Has(FromCredential) }))
}
