package token

import (
	"slices"
	"sync"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/guard"
	"github.com/mcplint/mcplint/internal/inspect/secret"
	"github.com/mcplint/mcplint/internal/summary"
)

// Exposes reports whether a stranger who gets past an endpoint's middleware gains anything by that. One does
// not if each tool refuses, does nothing, or only asks another service with the credential that the caller brings.
// That has to be shown, so whatever cannot be seen into counts as a gain.
func (t *Tracker) Exposes(e *surface.Endpoint) bool {
	if len(t.credentials) == 0 || len(e.Requests) == 0 || slices.ContainsFunc(e.Tools(), func(tool *surface.Tool) bool { return tool.Returns == nil }) {
		return true
	}
	behind := func(scenes []*Scene) []*Scene {
		return slices.DeleteFunc(slices.Clone(scenes), func(s *Scene) bool { return !slices.Contains(s.Endpoints, e) })
	}
	scenes := sync.OnceValue(func() []*Scene { return behind(slices.Concat(t.Scenes, t.RoundTrips())) })
	handsOn := func(s *Scene) bool { return len(s.handovers()) > 0 }
	relays := sync.OnceValue(func() bool { return slices.ContainsFunc(scenes(), handsOn) && !t.holdsSecret(e, scenes()) })
	// Middleware may make a client with the caller's token, and a transport may add that to any request.
	forAll := sync.OnceValue(func() bool {
		return slices.ContainsFunc(scenes(), func(s *Scene) bool { return s.Tool == nil && handsOn(s) })
	})

	shown := false
	for _, s := range behind(t.Scenes) {
		if s.Tool == nil {
			continue
		}
		q, work := e.Question(s.Tool), s.work()
		// A forger is taken to fail every test, and so would not seem to get past such a guard.
		q.Call.Alone = slices.ContainsFunc(e.Guard.Lapses, func(l guard.Lapse) bool { return l.InPart })
		switch {
		case reach(q, work.local).Any():
			return true
		case reach(q, slices.Concat(work.requests, work.clients)).Any():
			if !relays() || !forAll() && s.hasOwnClient(q, work) {
				return true
			}
			shown = true
		case !guard.Reaches(q).Any():
			shown = true
		case s.returnsState():
			return true
		}
	}
	return !shown
}

func reach(q guard.Question, points []*flow.Cond) guard.Reach {
	if len(points) == 0 {
		return guard.Reach{}
	}
	return guard.Reaches(q, points...)
}

// hasOwnClient reports whether a stranger gets to use a library's client that is given no credential of the caller's, and so has found its own.
func (s *Scene) hasOwnClient(q guard.Question, w work) bool {
	uses, handovers := reach(q, w.clients), s.handovers()
	return uses.Any() && len(handovers) == 0 || uses.Nobody && !reach(q, handovers).Nobody
}

// work holds the points at which a tool acts.
type work struct {
	local    []*flow.Cond // with the process's own rights
	requests []*flow.Cond // by net/http, which adds no credential
	clients  []*flow.Cond // by a library, which may
}

func (s *Scene) work() (w work) {
	var reads []*flow.Cond
	for _, e := range effect.OfTool(s.Tool) {
		switch {
		case e.Purpose != "", e.Medium == effect.Memory && e.Kind == effect.Unknown:
		case e.Medium == effect.Files && e.Kind&effect.Changes == 0 && (e.Target == nil || !e.Target.Has(flow.FromInput)):
			reads = append(reads, e.Cond)
		case e.Call == nil || e.Medium == effect.Files || e.Medium == effect.Database || e.Medium == effect.Programs:
			w.local = append(w.local, e.Cond)
		case e.Call.Pkg == "net/http":
			w.requests = append(w.requests, e.Cond)
		default:
			w.clients = append(w.clients, e.Cond)
		}
	}
	// On the way to another service, a file that the caller does not choose is configuration.
	if len(w.requests)+len(w.clients) == 0 {
		w.local = append(w.local, reads...)
	}
	return w
}

// returnsState reports whether a tool's result holds a setting, or something that the server keeps in memory.
func (s *Scene) returnsState() bool {
	found := false
	s.End().Walk(s.Tool.Returns, func(v *flow.Value) bool {
		isTest := v.Kind == flow.Bool || v.Kind == flow.Operation || hasKind(v.Type, summary.Bool)
		if isTest || v.Kind == flow.Func || v.Type.Is("error") || v.Symbolic() && v.Has(flow.FromCredential) {
			return false
		}
		fetched := v.Kind == flow.Result && v.Has(flow.FromLibrary)
		kept := v.Soft && v.Kind != flow.Choice && v.Kind != flow.Zero || v.Kind == flow.Map && v.Obj.Made != nil && s.model.Lasts(*v.Obj.Made)
		found = found || kept || v.Kind == flow.Setting || fetched && s.model.Lasts(v.Call.Site)
		return !found && (!fetched || s.model.SDKOf(v.Call.Pkg) != nil)
	})
	return found
}

// handovers returns the points at which the scene gives the caller's credential to another service.
func (s *Scene) handovers() []*flow.Cond {
	var points []*flow.Cond
	for _, d := range s.Deliveries() {
		if !s.ToIssuer(d) {
			points = append(points, d.given)
		}
	}
	return points
}

// holdsSecret reports whether a library gets a secret of the program's own while an endpoint is served.
func (t *Tracker) holdsSecret(e *surface.Endpoint, scenes []*Scene) bool {
	seen := map[*flow.Value]bool{}
	gives := func(c *flow.Call, atStartup bool) bool {
		if c.Result == nil || c.Result.Nth(0).Kind == flow.Setting || !t.mayUseSecret(c) {
			return false
		}
		found := false
		c.Walk(flow.NewTuple(c.Params()...), func(v *flow.Value) bool {
			fresh := !seen[v]
			seen[v] = true
			found = found || fresh && (v.Kind == flow.Setting || v.Kind == flow.Field && atStartup) && isOwnSecret(v) || isFallback(v)
			return fresh && v.Kind != flow.Func
		})
		return found
	}
	// Of start-up code, a part that only stdio runs is left out.
	return slices.ContainsFunc(scenes, func(s *Scene) bool {
		return slices.ContainsFunc(s.Run.Calls, func(c *flow.Call) bool { return gives(c, false) })
	}) || slices.ContainsFunc(t.model.Startup.Calls, func(c *flow.Call) bool { return e.RunsWith(c.Cond) && gives(c, true) })
}

// mayUseSecret tells a call that may act with a secret from one that only passes, compares or logs it.
func (t *Tracker) mayUseSecret(c *flow.Call) bool {
	return !slices.Contains([]string{"context", "strings", "bytes", "flag", "crypto/subtle", "crypto/sha256"}, c.Pkg) && !t.Library.Logs(c)
}

func isOwnSecret(v *flow.Value) bool {
	return !v.Has(flow.FromCredential|flow.FromInput|flow.FromRequest) && secret.Named(v.Text)
}

// isFallback reports whether v is the caller's credential or else a setting, whatever that is called.
func isFallback(v *flow.Value) bool {
	return v.Kind == flow.Choice && v.Has(flow.FromCredential) && !v.Has(flow.FromLibrary) &&
		slices.ContainsFunc(v.Leaves(), func(leaf *flow.Value) bool { return leaf.Kind == flow.Setting })
}
