package token

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/guard"
)

// A Tracker follows the tokens of one program. It may not be used concurrently.
type Tracker struct {
	// Scenes are the runs in which a token may be at hand: each request to an MCP endpoint, then each tool that one serves.
	Scenes  []*Scene
	Library *effect.Library

	model       *surface.Model
	credentials map[*flow.Value]surface.Credential

	holdings   []holding  // by the adapter
	holders    flow.Label // a value with none of these labels holds no token
	roundTrips []*Scene
	retrying   bool // own code is being called to see what it shows, which does not nest
}

// A Scene is one run behind an endpoint.
type Scene struct {
	Run *flow.Run
	// Endpoints are those that lead to it; there is at least one.
	Endpoints []*surface.Endpoint
	// Request or Tool is what it is the run of. Both are nil for a RoundTripper.
	Request *surface.Request
	Tool    *surface.Tool

	*Tracker
	uses       []*Use
	deliveries []*Delivery
	verified   map[source][]*flow.Cond
	decided    map[*flow.Cond]decision
}

type decision struct {
	tests []guard.Test
	known bool
}

// Track returns the tracker of a model. That of a merged model has no scenes, since its parts have had their turn.
func Track(m *surface.Model) *Tracker {
	return surface.Remember(m, nil, func() *Tracker { return newTracker(m) })
}

func newTracker(m *surface.Model) *Tracker {
	t := &Tracker{
		model: m, Library: effect.For(m), holders: flow.FromCredential,
		credentials: map[*flow.Value]surface.Credential{},
	}
	if m.Machine == nil {
		return t
	}
	byRun := map[*flow.Run]*Scene{}
	add := func(e *surface.Endpoint, s Scene) {
		if byRun[s.Run] == nil {
			s.Tracker, s.decided = t, map[*flow.Cond]decision{}
			byRun[s.Run], t.Scenes = &s, append(t.Scenes, &s)
			for _, credential := range m.CredentialsIn(s.Run) {
				t.credentials[credential.Value.Nth(0)] = credential
			}
		}
		byRun[s.Run].Endpoints = append(byRun[s.Run].Endpoints, e)
	}
	for _, e := range m.Endpoints {
		for _, r := range e.Requests {
			add(e, Scene{Run: r.Run, Request: r})
			for _, store := range e.KeptByAdapter(r) {
				t.noteHoldings(store.Site, store.Value, []string{store.Key})
			}
			for _, store := range r.KeptForTools() {
				t.noteHoldings(store.Site, store.Value, []string{surface.KeptBySDK, store.Key})
			}
		}
	}
	if len(t.holdings) > 0 {
		t.holders |= flow.FromViewer
	}
	for _, e := range m.Endpoints {
		for _, tool := range slices.Concat(e.Tools(), e.Others()) {
			if tool.Run != nil && tool.Returns != nil {
				add(e, Scene{Run: tool.Run, Tool: tool})
			}
		}
	}
	return t
}

// RoundTrips returns a scene for each own http.RoundTripper, which may take a token from its request's context.
func (t *Tracker) RoundTrips() []*Scene {
	if t.roundTrips == nil && len(t.credentials) > 0 {
		t.roundTrips = []*Scene{}
		for _, run := range t.model.RoundTrips() {
			endpoints := slices.DeleteFunc(slices.Clone(t.model.Endpoints), func(e *surface.Endpoint) bool { return !e.RunsWith(run.Cond) })
			if len(endpoints) > 0 {
				t.roundTrips = append(t.roundTrips, &Scene{Run: run, Endpoints: endpoints, Tracker: t, decided: map[*flow.Cond]decision{}})
			}
		}
	}
	return t.roundTrips
}

// Before returns the scenes of the requests that lead to an endpoint.
func (t *Tracker) Before(e *surface.Endpoint) []*Scene {
	return slices.DeleteFunc(slices.Clone(t.Scenes), func(s *Scene) bool { return s.Request == nil || !slices.Contains(s.Endpoints, e) })
}

// Question asks who gets through the scene, which is of a request or a tool.
func (s *Scene) Question() guard.Question { return s.Endpoints[0].Question(s.Tool) }

// deciding is [guard.Deciding] for the scene, which several rules ask.
func (s *Scene) deciding(via *flow.Cond) ([]guard.Test, bool) {
	d, ok := s.decided[via]
	if !ok {
		d.tests, d.known = guard.Deciding(s.Question(), via)
		s.decided[via] = d
	}
	return d.tests, d.known
}

// Who names the scene in a message: by the tools that share a fault or, if there are none, by its endpoint.
func (s *Scene) Who(tools string) string {
	return cmp.Or(tools, "MCP endpoint "+s.Endpoints[0].Label())
}

// End returns a point from which all that the scene has stored can be read.
func (s *Scene) End() flow.Site {
	return flow.Site{Cond: s.Run.Cond, Time: s.model.Machine.Here().Time}
}

// Derives reports whether v is computed from a result of c, or from what that has filled in.
func (s *Scene) Derives(v *flow.Value, c *flow.Call) bool {
	found := false
	s.End().Walk(v, func(v *flow.Value) bool {
		found = found || v.Kind == flow.Result && v.Call == c
		return !found && v.Kind != flow.Func && (v.Kind != flow.Result || v.Call.Time > c.Time)
	})
	return found
}

// Decides reports whether the outcome of a call has a say in who gets through the scene.
// Where that cannot be worked out, it is taken to.
func (s *Scene) Decides(c *flow.Call) bool {
	tests, known := s.deciding(c.Cond)
	return !known || slices.ContainsFunc(tests, func(test guard.Test) bool { return s.Derives(test.Subject, c) })
}
