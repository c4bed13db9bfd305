package surface

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
)

// judgeRoutes works out what guards each endpoint. It runs after the tools' handlers, since a guard may be in those.
func (b *builder) judgeRoutes() {
	m := b.model
	for _, e := range slices.Concat(m.Endpoints, m.Metadata) {
		if e.Requests == nil {
			continue
		}
		e.Guard = guard.Judge(e.question())
		if e.Guard.State == guard.Open && !e.Guard.Unreachable && e.Transport != nil {
			b.judgeTools(e)
		}
		if open := e.Guard.State == guard.Open && len(e.Guard.Lapses) == 0; open && len(e.unseen) > 0 {
			e.Guard.State, e.Guard.Reason = guard.Unresolved, "mcplint cannot see into "+e.unseen[0]
		} else if open && e.Listener == nil {
			e.Guard.State, e.Guard.Reason = guard.Unresolved, "the code that serves its router was not found"
		}
	}
	// Tools see the context of one request only, but a guard in them holds for each route to their handler.
	for _, e := range m.Endpoints {
		i := slices.IndexFunc(m.Endpoints, func(other *Endpoint) bool { return other.InTools && other.Transport == e.Transport })
		if i >= 0 && e.Guard.State == guard.Open && len(e.Guard.Lapses) == 0 {
			e.InTools, e.Guard = true, m.Endpoints[i].Guard
		}
	}
	// One handler may be mounted for several methods.
	var distinct []*Endpoint
	for _, e := range m.Endpoints {
		i := slices.IndexFunc(distinct, func(old *Endpoint) bool { return sameRoute(old, e) && old.Guard.State == e.Guard.State })
		switch {
		case strings.Contains(e.Path, flow.Hole) && slices.ContainsFunc(m.Endpoints, func(other *Endpoint) bool {
			return other.Pos == e.Pos && other.Guard.State == e.Guard.State && other.Path == strings.ReplaceAll(e.Path, flow.Hole, "")
		}): // the same code, seen once more with its base path unknown
		case e.Guard.Unreachable && slices.ContainsFunc(m.Endpoints, func(other *Endpoint) bool { return !other.Guard.Unreachable && e.SharesServer(other) }):
		case e.Guard.Unreachable:
			e.Guard = guard.Verdict{State: guard.Unresolved, Reason: "no request seems to get to it"}
			fallthrough
		case i < 0:
			distinct = append(distinct, e)
		case distinct[i].Methods != nil:
			distinct[i].Methods = slices.Concat(distinct[i].Methods, e.Methods)
		}
	}
	slices.SortStableFunc(distinct, func(a, b *Endpoint) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Path, b.Path)) })
	m.Endpoints = distinct
	b.readNamedLists()
}

// judgeTools looks behind an endpoint that refuses nobody, for a guard in every tool's handler.
func (b *builder) judgeTools(e *Endpoint) {
	tools := slices.DeleteFunc(e.Tools(), func(t *Tool) bool { return t.Run == nil || t.Returns == nil })
	reads := slices.ContainsFunc(e.Requests, func(r *Request) bool { return len(r.Credentials) > 0 }) ||
		slices.ContainsFunc(tools, func(t *Tool) bool { return len(b.credentials[t.Run]) > 0 })
	if !reads {
		return
	}
	if len(tools) == 0 {
		if slices.ContainsFunc(e.question().Stores, func(s guard.Store) bool { return s.Value.Has(flow.FromCredential) }) {
			e.cannotSee("its tools, which may check the credential that it puts in their context")
		}
		return
	}
	if !slices.ContainsFunc(tools, func(t *Tool) bool { return !b.replays[t] }) {
		e.InTools, e.Guard.State, e.Guard.Lapses = true, guard.Guarded, nil
		return
	}
	if verdict, ok := b.guardInEvery(e, tools); ok {
		e.InTools, e.Guard = true, verdict
		return
	}
	e.Relay = len(e.Guard.Lapses) == 0 && b.relays(e, tools)
}

// guardInEvery returns the weakest verdict on a call of a tool, unless some tool has no guard.
func (b *builder) guardInEvery(e *Endpoint, tools []*Tool) (weakest guard.Verdict, ok bool) {
	judge := func(t *Tool, alone bool) guard.Verdict {
		q, end := e.question(), flow.Site{Cond: t.Run.Cond, Time: b.Here().Time}
		q.Runs = append(q.Runs, t.Run)
		q.Call = &guard.Call{Returns: t.Returns, Alone: alone, Failed: func(result *flow.Value) bool { return isErrorResult(end, result) }}
		verdict := guard.Judge(q)
		// Deep in a tool the evaluator may see only ways to fail. The furthest return must then do.
		if i := slices.IndexFunc(t.Run.Frames, func(f *flow.Frame) bool { return len(f.Returns) > 1 }); i >= 0 {
			for _, ret := range slices.Backward(t.Run.Frames[i].Returns) {
				if verdict.Unreachable {
					q.Call.Work = ret.Cond
					verdict = guard.Judge(q)
				}
			}
		}
		return verdict
	}
	var unclear, weak *Tool
	for _, t := range tools {
		switch verdict := judge(t, true); {
		case verdict.State == guard.Unresolved || verdict.Unreachable:
			unclear = t
		case verdict.State == guard.Open:
			return verdict, false
		case weak == nil || weakest.State == guard.Guarded:
			weak, weakest = t, verdict
		}
	}
	if unclear != nil {
		e.cannotSee("the handler of " + unclear.Label())
		return weakest, false
	}
	// Start-up code may rule out the settings with which it is open.
	weakest = judge(weak, false)
	return weakest, weakest.State != guard.Open
}
