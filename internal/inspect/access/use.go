package access

import (
	"path"
	"slices"

	"github.com/mcplint/mcplint/internal/inspect/data"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
)

// Use is the most that a run does with the viewer.
type Use uint8

// The uses, least first.
const (
	Unused  Use = iota // at most it is logged, or tested for being there
	Stored             // it is written into a record
	Decides            // a branch, a query or a look-up depends on it, or code that is out of sight is given it
)

// UseOf returns what a run of the model does with the viewer.
func UseOf(m *surface.Model, run *flow.Run) Use {
	use := Unused
	for _, store := range run.Stores {
		use = max(use, useInStore(store))
	}
	effects := map[*flow.Call]*effect.Effect{}
	for _, e := range effect.Of(m, run) {
		effects[e.Call] = e
	}
	library, records := effect.For(m), map[*flow.Call]bool{}
	for _, call := range run.Calls {
		isGiven := slices.ContainsFunc(call.Args, func(arg *flow.Value) bool { return arg.Has(Identity) && !records[arg.From()] })
		if isGiven && !library.Logs(call) {
			inCall := useInCall(call, effects[call])
			use, records[call] = max(use, inCall), inCall == Stored
		}
	}
	// How many rows a statement has changed does not depend on a viewer that it only records.
	isOutcome := func(c *flow.Cond) bool {
		return influenceOn(c.Test) == Indirect && provenance.Derives(c.Site(), c.Test, func(v *flow.Value) bool { return records[v.From()] })
	}
	if slices.ContainsFunc(branchesOf(run), func(c *flow.Cond) bool { return decides(c.Test) && !isOutcome(c) }) ||
		slices.ContainsFunc(run.Lookups, func(a *flow.Access) bool { return a.Key.Has(Identity) }) ||
		run.Limit() != nil ||
		slices.ContainsFunc(run.Frames, func(f *flow.Frame) bool { return returnsBool(f) && decides(f.Result.Nth(0)) }) {
		return Decides
	}
	return use
}

// decides reports whether a test is about who the viewer is, and not about whether there is one or an error.
func decides(test *flow.Value) bool {
	return influenceOn(test) != None && !isPresenceTest(test) && !isErrorTest(test)
}

func returnsBool(f *flow.Frame) bool {
	sig := f.Func.Signature()
	return len(sig.Results) > 0 && sig.TypeOf(sig.Results[0]).ID == "bool"
}

func useInStore(store *flow.Store) Use {
	use := Unused
	if store.Value.Has(Identity) {
		use = Stored
	}
	for o := store.Object; o != nil; o = o.Parent {
		if o.Key == nil && names.Journal.In(path.Base(o.Name)) {
			return Unused
		} else if o.Key != nil && o.Key.Has(Identity) {
			use = Decides
		}
	}
	return use
}

// useInCall judges a library call that is given the viewer. Its effect may be nil.
func useInCall(call *flow.Call, e *effect.Effect) Use {
	if e != nil && e.Purpose == effect.Logging {
		return Unused
	}
	queries := data.QueriesOf(call)
	for _, query := range queries {
		if slices.ContainsFunc(query.Conditions, func(c data.Condition) bool { return c.Arg.Has(Identity) }) {
			return Decides
		} else if _, exact := query.Text.Exact(); !exact && (e == nil || !e.Adds) {
			return Decides
		}
	}
	switch {
	case e != nil && (e.Adds || len(queries) > 0 && e.Kind&model.Write != 0):
		return Stored
	case e != nil || call.ID == "context.WithValue" || !call.Pure():
		return Decides
	}
	return Unused
}
