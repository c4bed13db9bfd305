package surface

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
)

// Tools returns the tools that the endpoint serves: all of the model's, if its server is not known.
func (e *Endpoint) Tools() []*Tool {
	return slices.DeleteFunc(slices.Clone(e.model.Tools), func(t *Tool) bool {
		return !t.Registered() || len(e.Transport.Servers) > 0 && !slices.ContainsFunc(t.Registrations, func(r Registration) bool {
			return r.Server == nil || slices.ContainsFunc(e.Transport.Servers, func(s *Server) bool { return s.Pos == r.Server.Pos })
		})
	})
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

func (e *Endpoint) cannotSee(what string) { e.unseen = append(slices.Clip(e.unseen), what) }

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

func isErrorResult(at flow.Site, result *flow.Value) bool {
	if call := result.From(); call != nil {
		return strings.HasPrefix(call.ID, markMCP+"NewToolResultError")
	}
	if result.Kind != flow.Pointer {
		return false
	}
	if made := result.Obj.Root().Made; made != nil {
		at.Cond = made.Cond
	}
	failed, _ := at.Field(result, "IsError").Truth()
	return failed
}

var secretName = regexp.MustCompile(`(?i)(token|secret|password|api.?key|credentials?)$`)

// relays reports whether the caller's credential reaches a library, and no secret of the program's own does.
func (b *builder) relays(e *Endpoint, tools []*Tool) bool {
	serving := func(at flow.Site) bool { return e.Listener == nil || !flow.Excludes(at.Cond, e.Listener.Site.Cond) }
	runs := append(b.model.RoundTrips(), b.model.Startup)
	for _, t := range tools {
		run := t.Run
		// Its handler may have been made anew for each transport.
		if i := slices.IndexFunc(t.Registrations, func(r Registration) bool { return serving(r.Site) }); i > 0 {
			run = cmp.Or(t.RunAs(t.Registrations[i]), run)
		}
		runs = append(runs, run)
	}
	for run := range b.credentials {
		runs = append(runs, run)
	}
	handsOn, holds, seen := false, false, map[*flow.Value]bool{}
	for _, run := range runs {
		for _, c := range run.Calls {
			if c.Result == nil || c.Result.Nth(0).Kind == flow.Setting || c.Pkg == "context" || c.Pkg == "strings" || c.Pkg == "flag" {
				continue
			}
			if run == b.model.Startup && !serving(c.Site) {
				continue // as the key that only stdio uses
			}
			for _, arg := range c.Params() {
				handsOn = handsOn || arg.Has(flow.FromCredential)
				c.Walk(arg, func(v *flow.Value) bool {
					fresh := !seen[v]
					seen[v] = true
					named := v.Kind == flow.Setting || v.Kind == flow.Field
					holds = holds || fresh && named && !v.Has(flow.FromCredential|flow.FromInput|flow.FromRequest) && secretName.MatchString(v.Text) &&
						(v.Kind == flow.Setting || run == b.model.Startup)
					return fresh && v.Kind != flow.Func
				})
			}
		}
	}
	return handsOn && !holds
}
