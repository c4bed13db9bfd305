package effect

import (
	"cmp"
	"path"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/words"
)

// memoryEffects returns the changes that a run makes to what the server keeps in memory.
//
// Most are caches and counters, which nothing tells from a store for certain. So one
// is a change only if the caller's own data goes into or out of a collection, in a
// function or tool named for that. Others that the caller steers are unknown.
func (r *reader) memoryEffects(calls Effects) Effects {
	// Once the run has asked another system, a store may be keeping the answer.
	asked := func(by flow.Site) bool { return len(calls) > 0 && calls[0].Time < by.Time }
	var all Effects
	seen := map[*summary.Instr]bool{}
	for _, store := range r.run.Stores {
		if store.Frame == nil || seen[store.Instr] || !r.outlives(store.Object) {
			continue
		}
		e := &Effect{Site: store.Site, Medium: Memory, What: "a store to " + placeName(store.Object), store: store}
		key, name := cmp.Or(store.Object.Key, flow.Nil()), ownName(store.Frame.Func)
		steered := key.Has(flow.FromInput) || store.Value.Has(flow.FromInput)
		keeps := store.Value.Has(flow.FromInput) && (store.Object.Key != nil || store.Value.Kind == flow.List)
		named := !store.Frame.Func.Literal && recordVerbs[words.First(name)] || r.job != nil
		switch {
		case steered && (keeps || removes(store)) && named && !asked(store.Site):
			if e.Kind, e.Named = Write, true; removes(store) || !store.Frame.Func.Literal && verbOf(name) == Delete {
				e.Kind = Delete
			}
		case steered && !asked(store.Site), removes(store) && store.Depth() == 1:
			e.Kind = Unknown
		default:
			continue
		}
		seen[store.Instr] = true
		all = append(all, e)
	}
	return all
}

// removes reports whether a store deletes an entry of a map.
func removes(store *flow.Store) bool {
	return store.Object.Key != nil && store.Value.Kind == flow.Zero && store.Value != flow.Nil()
}

// outlives reports whether o is part of the server's state, rather than of something that the run was given or fetched.
func (r *reader) outlives(o *flow.Object) bool {
	root := o.Root()
	return root.Made != nil || root.Name != ""
}

// placeName names the variable or field that o is, or is an element of.
func placeName(o *flow.Object) string {
	for o.Key != nil && o.Parent != nil {
		o = o.Parent
	}
	switch {
	case o.Name != "":
		return path.Base(o.Name)
	case o.Type != nil:
		return "a " + o.Type.String()
	}
	return "shared memory"
}
