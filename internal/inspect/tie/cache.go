package tie

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/data"
	"github.com/mcplint/mcplint/internal/knowledge/names"
)

// An entryUse reads or stores an entry of a map, or of a library's cache.
type entryUse struct {
	flow.Site
	table, key *flow.Value
	value      *flow.Value // nil for a read
}

// caches returns where the run looks for what it would else fetch for the caller, under a key that is the same for others.
func (r *reader) caches() (caches []Cache) {
	if !slices.ContainsFunc(r.statements, func(s *row) bool { return s.state == Tied && s.Verb == data.Reads }) {
		return nil
	}
	uses := r.entryUses()
	for _, store := range uses {
		if store.value == nil {
			continue
		}
		rows := r.originOf(store.value, store.Site).rows
		i := slices.IndexFunc(rows, func(s *row) bool { return s.state == Tied && s.Map == nil })
		if i < 0 || r.originOf(store.key, store.Site).isCaller() {
			continue
		}
		for _, load := range uses {
			sameEntry := load.value == nil && flow.Same(load.table, store.table) && load.Time < rows[i].Time
			if sameEntry && r.trustIn(load.key, load.Site).state == Loose && !r.isHitChecked(load, rows[i]) && r.isKeyedLike(load, store) {
				argument := append(r.originOf(load.key, load.Site).arguments, "")[0]
				caches = append(caches, Cache{Site: surface.Plain(load.Site), Table: rows[i].Table, Argument: argument, Stored: store.Pos()})
			}
		}
	}
	return caches
}

// isKeyedLike tells a cache from a registry in which the caller is found by a credential.
func (r *reader) isKeyedLike(load, store entryUse) bool {
	return !load.key.Has(identity) && !r.originOf(store.table, store.Site).isCaller()
}

// isHitChecked reports whether what a cache gives is held against the caller: before the statement that fills it, or after both.
func (r *reader) isHitChecked(load entryUse, fills *row) bool {
	return slices.ContainsFunc(r.testedAll, func(c *check) bool {
		isOwnTest := c.Time > fills.Time && c.Within(load.Frame) && c.Cond.Implies(fills.Cond)
		comparesCaller := c.test.Kind == flow.Operation && len(c.test.Args) == 2 && !c.test.Args[1].Scalar() || c.test.Kind == flow.Result
		return c.Time > load.Time && !isOwnTest && comparesCaller && !isError(c.test) && r.originOf(c.test, c.Site).caller
	})
}

func (r *reader) entryUses() (uses []entryUse) {
	for _, access := range r.Run.Lookups {
		uses = append(uses, entryUse{Site: access.Site, table: access.Map, key: access.Key})
	}
	for _, store := range r.Run.Stores {
		if entry := store.Object; entry.Key != nil && store.Instr != nil {
			uses = append(uses, entryUse{store.Site, &flow.Value{Kind: flow.Map, Obj: entry.Parent}, entry.Key, store.Value})
		}
	}
	for _, c := range r.Run.Calls {
		if c.Recv == "" || c.Pkg != "sync" && !names.CacheLibrary.In(c.Pkg) {
			continue
		}
		params := slices.DeleteFunc(slices.Clone(c.Params()), func(v *flow.Value) bool { return v.Type.Is("context.Context") })
		if names.FindsEntry.Is(c.Name) && len(params) > 0 {
			uses = append(uses, entryUse{Site: c.Site, table: c.Receiver(), key: params[0]})
		} else if names.KeepsEntry.In(c.Name) && len(params) > 1 {
			uses = append(uses, entryUse{c.Site, c.Receiver(), params[0], params[1]})
		}
	}
	return uses
}
