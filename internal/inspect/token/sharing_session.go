package token

import (
	"path"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// isSameWithNoSession reports whether a key comes from the session's id alone, and is used where a stateless endpoint gives every caller an empty one.
func (j sharer) isSameWithNoSession(at flow.Site, key *flow.Value) bool {
	if !slices.ContainsFunc(j.Endpoints, func(e *routing.Endpoint) bool { return e.MayBeStateless }) || at.Find(key, j.isSessionID) == nil {
		return false
	}
	world := &flow.World{Suppose: func(_ *flow.World, v *flow.Value) *flow.Value {
		if j.isSessionID(v) {
			return flow.NewString("")
		}
		return nil
	}}
	return world.Holds(at.Cond) != flow.No && world.Constant(key.Unbox()) != nil
}

func (j sharer) isSessionID(v *flow.Value) bool {
	c := v.From()
	return c != nil && j.model.SDKOf(c.Pkg) != nil && (c.Name == "SessionID" || c.Name == "ID" && c.Recv == "ServerSession")
}

// history judges a store of what the caller sends, which is no credential, under such a key.
func (j sharer) history(s *flow.Store) {
	entry := s.Object
	if j.Tool == nil || entry.Key == nil || !j.isSameWithNoSession(s.Site, entry.Key) || !j.isShared(entry.Root()) {
		return
	}
	if s.Find(s.Value, func(v *flow.Value) bool { return v.Has(flow.FromInput) }) != nil && j.held(s.Site, s.Value, "") == "" {
		place := "a map"
		if name := entry.Parent.Name; name != "" {
			place = path.Base(name)
		}
		j.add(s.Site, model.Sharing{Kind: model.InSession, Place: place})
	}
}
