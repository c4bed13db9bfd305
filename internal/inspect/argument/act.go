package argument

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// actsOn reports whether the value that a read yields can change what the tool does: it goes
// into an operation or the result, or decides a branch. A helper that parses more
// arguments than this tool uses, or that only logs one, does no harm.
func (h *handler) actsOn(read surface.ArgumentRead) bool {
	if h.without[read.Name] == nil {
		h.without[read.Name] = map[*flow.Value]bool{}
	}
	return h.actsOnOutside(read, h.operates, func(*flow.Value) bool { return false }, h.without[read.Name])
}

// actsOnOutside is like actsOn, for the calls that operates accepts. It does not look into values that skip accepts,
// or that are known to be clean of the argument. It adds to those.
func (h *handler) actsOnOutside(read surface.ArgumentRead, operates func(*flow.Call) bool, skip func(*flow.Value) bool, clean map[*flow.Value]bool) bool {
	first := read.Time
	for _, other := range h.Use.Reads {
		if other.Name == read.Name {
			first = min(first, other.Time)
		}
	}
	holds := func(at flow.Site, v *flow.Value) bool {
		found := false
		var visited []*flow.Value
		at.Walk(v, func(v *flow.Value) bool {
			isEarlier := v.Kind == flow.Result && v.Call.Time < first
			apart := v.Symbolic() && !v.Has(flow.FromInput) || h.Run.Predates(v) || isEarlier
			isMessage := v.From() != nil && surface.MakesError(v.From())
			if found || clean[v] || apart || isMessage || skip(v) {
				return false
			}
			visited = append(visited, v)
			found = v.Symbolic() && v.Has(flow.FromInput) && h.Use.NameOf(v) == read.Name
			return true
		})
		for _, v := range visited {
			clean[v] = !found && v.Symbolic() // what memory holds depends on the time
		}
		return found
	}
	for _, c := range h.Run.Calls {
		if c.Time > read.Time && operates(c) &&
			slices.ContainsFunc(c.Args, func(arg *flow.Value) bool { return arg.Has(flow.FromInput) && holds(c.Site, arg) }) &&
			h.possible(c.Cond) && !flow.Excludes(c.Cond, read.Cond) {
			return true
		}
	}
	return slices.ContainsFunc(h.Run.Tests, func(cond *flow.Cond) bool { return h.decides(read.Name, cond, skip) }) ||
		h.Returns != nil && holds(h.End(), h.Returns.Nth(0))
}

// operates reports whether a call does more with its arguments than compute a value or a message.
func (h *handler) operates(c *flow.Call) bool {
	if _, isGetter := surface.ArgumentGetter(c); isGetter || h.logs(c) || surface.MakesError(c) {
		return false
	}
	// A pure method without a result, such as url.Values.Set, keeps what it is given.
	return c.Sig != nil && len(c.Sig.Results) == 0 || c.Result != nil && c.Result.Nth(0).From() == c && c.Result.Nth(0).Has(flow.FromLibrary)
}

// decides reports whether a branch depends on what an argument says, and not only on whether it is there and well-formed.
func (h *handler) decides(name string, cond *flow.Cond, skip func(*flow.Value) bool) bool {
	subject := cond.Test
	if cond.Assumed() || cond.Other().Assumed() {
		return false
	}
	if subject.Kind == flow.Operation && subject.Op == token.EQL && !isZero(subject.Args[1]) {
		subject = subject.Args[0]
	}
	return slices.ContainsFunc(subject.Leaves(), func(leaf *flow.Value) bool { return h.Use.NameOf(leaf) == name }) && !skip(subject)
}

func isZero(v *flow.Value) bool {
	return v.Scalar() && v.Int == 0 && (v.Text == "" || v.Kind == flow.Float && v.Text == "0")
}
