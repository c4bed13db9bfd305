package token

import (
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// isSameWithNoSession reports whether a key comes from the session's id, and is a constant for
// the callers of a stateless endpoint, who have an empty one.
func (j sharer) isSameWithNoSession(at flow.Site, key *flow.Value) bool {
	if !slices.ContainsFunc(j.Endpoints, func(e *routing.Endpoint) bool { return e.MayBeStateless }) || at.Find(key, j.isSessionID) == nil {
		return false
	}
	world := j.withNoSession()
	return world.Holds(at.Cond) != flow.No && (world.Constant(key.Unbox()) != nil || j.fallsBackToConstant(at, key))
}

func (j sharer) withNoSession() *flow.World {
	return &flow.World{Suppose: func(_ *flow.World, v *flow.Value) *flow.Value {
		if j.isSessionID(v) {
			return flow.NewString("")
		}
		return nil
	}}
}

// withNoHeaders is the world of a caller who sends no header that the server could take for a session's id either.
func (j sharer) withNoHeaders() *flow.World {
	return &flow.World{Suppose: func(_ *flow.World, v *flow.Value) *flow.Value {
		if c := v.From(); j.isSessionID(v) || c != nil && c.ID == "net/http.Header.Get" && !v.Has(ofCaller) {
			return flow.NewString("")
		}
		return nil
	}}
}

func (j sharer) isSessionID(v *flow.Value) bool {
	c := v.From()
	return c != nil && j.model.SDKOf(c.Pkg) != nil && (c.Name == "SessionID" || c.Name == "ID" && strings.HasSuffix(c.Recv, "Session"))
}

// fallsBackToConstant reports whether a key is a fixed text once the other places that may have a session's id have none.
func (j sharer) fallsBackToConstant(at flow.Site, key *flow.Value) bool {
	options := key.Unbox().Options(at.Cond)
	if slices.ContainsFunc(options, func(alt flow.Alt) bool { return alt.Value.Has(ofCaller) }) {
		return false // who has signed in gets a key of their own
	}
	return slices.ContainsFunc(options, func(alt flow.Alt) bool {
		if text, _ := alt.Value.Str(); text == "" {
			return false
		}
		fallen := j.withNoSession()
		fallen.Assume(key, alt.Value)
		return j.isUpToRequest(alt.When, at.Cond, j.withNoHeaders()) && fallen.Holds(at.Cond) != flow.No
	})
}

// isUpToRequest reports whether a request can bring a condition about, and the code asks no setting on the way, as it does to tell stdio from HTTP.
func (j sharer) isUpToRequest(c, given *flow.Cond, world *flow.World) bool {
	for given = flow.Common(c, given); c != given && c.InRequest(); c = c.Parent {
		isTaken := func(alt flow.Alt) bool { return j.isUpToRequest(alt.When, c.Parent, world) }
		isForced := func(alt flow.Alt) bool { return !j.canRequestAvoid(alt.When, c.Parent, world) }
		switch answer := world.HoldsBelow(c, c.Parent); {
		case answer == flow.Yes:
		case answer == flow.No,
			c.Test.Kind != flow.Reached && j.asksSetting(c),
			c.Test.Kind == flow.Reached && c.Holds && !slices.ContainsFunc(c.Test.Alts, isTaken),
			c.Test.Kind == flow.Reached && !c.Holds && slices.ContainsFunc(c.Test.Alts, isForced):
			return false
		}
	}
	return true
}

func (j sharer) canRequestAvoid(c, given *flow.Cond, world *flow.World) bool {
	for given = flow.Common(c, given); c != given && c.InRequest(); c = c.Parent {
		answer := world.HoldsBelow(c, c.Parent)
		if answer == flow.No || answer == flow.Maybe && c.Test.Kind != flow.Reached && !j.asksSetting(c) {
			return true
		}
	}
	return false
}

func (j sharer) asksSetting(branch *flow.Cond) bool {
	return branch.Site().Find(branch.Test, func(v *flow.Value) bool { return v.Kind == flow.Setting || v.Symbolic() && j.lasts(v) }) != nil
}

// history judges a store of what the caller sends, which is no credential, under such a key.
func (j sharer) history(s *flow.Store) {
	entry := s.Object
	if entry.Key == nil || !j.isShared(entry.Root()) || !j.isSameWithNoSession(s.Site, entry.Key) {
		return
	}
	if s.Find(s.Value, j.isSent) != nil && j.held(s.Site, s.Value, "") == "" {
		place := "a map"
		if name := entry.Parent.Name; name != "" {
			place = path.Base(name)
		}
		j.add(s.Site, model.Sharing{Kind: model.InSession, Place: place})
	}
}

// isSent reports whether v is of a call's arguments. Middleware takes them from the SDK's request.
func (j sharer) isSent(v *flow.Value) bool {
	return v.Has(flow.FromInput) || j.Request != nil && v.Kind == flow.Field && v.Text == "Arguments" && v.Has(flow.FromRequest)
}
