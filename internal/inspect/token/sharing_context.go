package token

import (
	gotoken "go/token"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// contexts finds where a handler asks its context who is calling, although that is the context of an earlier request.
func (j sharer) contexts() {
	for _, e := range j.Endpoints {
		if !e.KeepsFirstContext || bindsSessions(e) {
			continue
		}
		for _, c := range j.Run.Calls {
			if j.readsCaller(e, c) && j.isInSession(e, c) && !j.asksRequestFirst(c) {
				j.add(c.Site, model.Sharing{Kind: model.InFirstContext, Place: c.Frame.Func.Name, Endpoint: e.Label(), Remedy: e.FreshIdentity})
			}
		}
	}
}

// isInSession reports whether a call is made by a tool or by MCP middleware, rather than for an HTTP request.
func (j sharer) isInSession(e *routing.Endpoint, c *flow.Call) bool {
	if j.Tool != nil {
		return true
	}
	ofRequest := c.Find(c.Args[0], func(v *flow.Value) bool { return v.Has(flow.FromRequest) && v.Type == nil }) != nil
	return !ofRequest && slices.ContainsFunc(e.Arrivals, func(arrival flow.Site) bool { return c.Time > arrival.Time && c.Cond.Implies(arrival.Cond) })
}

// readsCaller reports whether a call takes from a context what only HTTP middleware puts there about the caller.
func (j sharer) readsCaller(e *routing.Endpoint, c *flow.Call) bool {
	if surface.Plays(c.Symbol, surface.ReadsIdentity) {
		return slices.ContainsFunc(e.Requests, func(r *routing.Request) bool { return len(r.Credentials) > 0 })
	}
	if c.ID != "context.Context.Value" {
		return false
	}
	key, _ := flow.ContextKey(c.Arg(0))
	var stored, renewed bool
	for _, r := range e.Requests {
		for _, s := range r.Stores {
			if s.Key == key {
				before := isBefore(s, e)
				stored, renewed = stored || before && tellsWho(s.Value), renewed || !before && s.Time < c.Time
			}
		}
	}
	return stored && !renewed && !slices.ContainsFunc(j.Run.Calls, func(earlier *flow.Call) bool {
		if j.Tool == nil || earlier.ID != "context.WithValue" || earlier.Time > c.Time {
			return false
		}
		other, _ := flow.ContextKey(earlier.Arg(1))
		return other == key
	})
}

// tellsWho reports whether v is about the caller, and more than a switch.
func tellsWho(v *flow.Value) bool {
	return v.Has(ofCaller) && (v.Type == nil || v.Type.Kind != summary.Bool)
}

func isBefore(s guard.Store, e *routing.Endpoint) bool {
	return !slices.ContainsFunc(e.Arrivals, func(arrival flow.Site) bool { return s.Time > arrival.Time && s.Cond.Implies(arrival.Cond) })
}

// asksRequestFirst reports whether the context is asked only after the request has been.
func (j sharer) asksRequestFirst(c *flow.Call) bool {
	const lookBack = 6
	for i, cond := 0, c.Cond; i < lookBack && cond.Parent != nil; i, cond = i+1, cond.Parent {
		tests := []*flow.Value{cond.Test}
		for _, alt := range cond.Test.Alts {
			if alt.When.Test != nil {
				tests = append(tests, alt.When.Test)
			}
		}
		if !cond.Assumed() && c.Find(flow.NewTuple(tests...), j.routes.IsRenewed) != nil {
			return true
		}
	}
	return false
}

// bindsSessions reports whether middleware reads the session's id, and then compares the caller with something, as it does with that session's owner.
func bindsSessions(e *routing.Endpoint) bool {
	readsID := func(c *flow.Call) bool {
		return c.Recv == "Header" && strings.EqualFold(c.Arg(0).Text, "Mcp-Session-Id")
	}
	comparesCaller := func(v *flow.Value) bool { return v.Op == gotoken.EQL && !v.Args[1].Scalar() && v.Has(ofCaller) }
	return slices.ContainsFunc(e.Requests, func(r *routing.Request) bool {
		i := slices.IndexFunc(r.Run.Calls, readsID)
		if i < 0 {
			return false
		}
		first, _ := slices.BinarySearch(r.Run.TestTimes, r.Run.Calls[i].Time)
		return slices.ContainsFunc(r.Run.Tests[first:], func(test *flow.Cond) bool { return slices.ContainsFunc(test.Test.Leaves(), comparesCaller) })
	})
}
