package effect

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// asCache recognises a copy of what was just fetched, and the upkeep of a place that holds only such copies.
func (c change) asCache() Purpose {
	named := names.Cache.Any(c.place.name) || c.Medium == model.Files && c.Target != nil && liesUnder(c.Effect, "os.UserCacheDir")
	switch {
	case c.store != nil:
		return c.asCacheInMemory(named)
	case c.Medium == model.Remote && (!named || c.Target != nil), c.Medium == model.Programs:
		return "" // a request, unless a cache's own client sends it
	case c.freshValue && !c.deletes():
		return ""
	}
	u, key := UsageOf(c.r.model), c.place.key
	copies := c.r.copies(c.Effect, c.contents)
	switch {
	case u.has(kept, key):
		return ""
	case copies && (named || c.callers.cache || expires(c.Effect)):
		return Caching
	case copies && (c.r.job != nil || !slices.ContainsFunc(c.fetched, c.isOtherSystem)):
		return "" // an import, or a record that is made when it is first needed
	case copies && u.has(shown, key):
		return Unproven
	case copies:
		return Caching
	case u.has(copied, key) && !u.has(shown, key) && c.deletes():
		return Caching
	case named && (u.has(copied, key) || !c.r.readBack(c.Effect)):
		return Caching
	case named, c.callers.cache && !isDefinite(key), c.callers.cache && strings.HasPrefix(key, "key "):
		return Unproven
	}
	return ""
}

func (c change) isOtherSystem(e *Effect) bool { return e.Medium != c.Medium }

// asCacheInMemory recognises an entry that is stored once a look-up has missed it, and its eviction.
func (c change) asCacheInMemory(named bool) Purpose {
	missed := slices.ContainsFunc(c.r.run.Lookups, func(lookup *flow.Access) bool {
		return lookup.Time < c.Time && lookup.Map.Unbox().Obj == c.store.Object.Parent && !lookup.Cond.Implies(c.Cond)
	})
	switch {
	case !named && !c.callers.cache:
		return ""
	case missed, !c.store.Value.Has(flow.FromInput) && !UsageOf(c.r.model).has(kept, c.place.key):
		return Caching
	}
	return Unproven
}

// copies reports whether a write keeps an answer for next time. It stores what the run has fetched from
// elsewhere, and either follows a miss in the same place, or that place expires or is set aside as a cache.
func (r *reader) copies(write *Effect, data contents) bool {
	here := r.placeOf(write)
	fromElsewhere := func(fetch *Effect) bool { return fetch.Medium != write.Medium || r.placeOf(fetch).key != here.key }
	if write.Kind&model.Changes != model.Write || data.freshValue || !slices.ContainsFunc(data.fetched, fromElsewhere) {
		return false
	}
	missed := slices.ContainsFunc(r.all, func(lookup *Effect) bool {
		dependsOnIt := func(fetch *Effect) bool {
			return fromElsewhere(fetch) && lookup.Time < fetch.Time && !lookup.Cond.Implies(fetch.Cond)
		}
		looksHere := looksInto(lookup) && here.key != "" && r.placeOf(lookup).key == here.key
		return looksHere && slices.ContainsFunc(data.fetched, dependsOnIt)
	})
	return missed || names.Cache.Any(here.name) || expires(write)
}

// expires reports whether a key-value store is told to forget what it is given.
func expires(e *Effect) bool {
	if e.Medium != model.Database || e.Call == nil {
		return false
	}
	expiry := argOfType(e.Call, func(t *summary.Type) bool { return t.ID == "time.Duration" })
	return expiry != nil && (!expiry.Scalar() || expiry.Int > 0)
}
