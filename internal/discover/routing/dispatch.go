package routing

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

type routeName struct{ method, path string }

// dispatch takes the request down one route of a router, and notes the others for later trips.
func (t *Trip) dispatch(r *Router) {
	t.passages = append(t.passages, t.Here())
	if r.unseen {
		t.cannotSee("the code that makes its router")
	}
	t.visited[r] = true
	if _, chosen := t.choices[r]; !chosen {
		var names []routeName
		for _, route := range r.routes {
			if name := (routeName{route.method, route.path}); t.worthTaking(route) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		for _, name := range slices.Backward(names) {
			t.choices[r] = name
			if name != names[0] {
				t.untaken = append(t.untaken, maps.Clone(t.choices))
			}
		}
	}
	if !slices.ContainsFunc(r.routes, t.worthTaking) && t.leadOfMiddleware(r) != toMCP {
		return
	}
	t.at.router, t.at.pattern = r.kind, ""
	t.pipe(r.kind.Passing, r.earlyUses(), func() { t.takeRoute(r) })
}

// takeRoute takes the request down the routes that have the chosen method and path.
func (t *Trip) takeRoute(r *Router) {
	outer := t.at
	// If no route fits the path so far, own code may have rewritten it.
	anyFits := slices.ContainsFunc(r.routes, func(route *route) bool {
		isForOnePath := !outer.subtree && !route.subtree && route.path == outer.path
		return (t.worthTaking(route) || t.web != nil && isForOnePath) && !outer.misses(r.kind, route)
	})
	for _, route := range r.routes {
		if (routeName{route.method, route.path}) != t.choices[r] || !t.worthTaking(route) || anyFits && outer.misses(r.kind, route) {
			continue
		}
		if t.at = outer.through(r.kind, route); slices.ContainsFunc(t.taken, t.at.within) {
			continue
		}
		t.noteRivals(r, route, outer)
		t.AddHop(r.admits(route))
		if added, _ := t.BranchOn(route.site.Cond); added != nil {
			t.Under(added, func() { t.pipe(r.kind.Passing, route.middleware(), func() { t.finish(route) }) })
		}
	}
}

// through returns the place that a request gets to by a route.
func (p place) through(kind *RouterKind, r *route) place {
	next, path := p, joinPaths(p.base(kind), r.path)
	next.method, next.pos, next.pattern = cmp.Or(r.method, p.method), r.pos, r.path
	if narrower := p.path != "" && (!p.subtree || len(p.path) > len(path) && r.subtree); !narrower {
		next.path, next.subtree = path, r.subtree
	}
	if r.strips {
		next.mounted, next.mountedIn = strings.TrimRight(path, "/*"), kind
	}
	return next
}

// noteRivals notes the more specific routes of a router, whose requests never come by a route for a whole subtree.
func (t *Trip) noteRivals(r *Router, chosen *route, outer place) {
	if !r.kind.MostSpecificWins || !chosen.subtree {
		return
	}
	for _, rival := range r.routes {
		below := rival.path != chosen.path && strings.HasPrefix(rival.path, strings.TrimSuffix(chosen.path, "*"))
		if below && !strings.Contains(rival.path, flow.Hole) && t.Here().Cond.And(chosen.site.Cond).Implies(rival.site.Cond) {
			t.taken = append(t.taken, place{path: joinPaths(outer.base(r.kind), rival.path), method: rival.method, subtree: rival.subtree})
		}
	}
}

func (t *Trip) worthTaking(r *route) bool {
	if t.web != nil {
		return t.worthVisiting(r)
	}
	if r.method == http.MethodOptions || r.method == http.MethodHead || flow.Excludes(r.site.Cond, t.Here().Cond) && t.leadOf(r.handler) != nowhere {
		return false
	}
	leads := t.leadOf(r.handler)
	return leads == toMCP || strings.Contains(r.path, "oauth-protected-resource") ||
		leads == toRouter && (strings.Trim(r.path, "/*") == "" || strings.Contains(r.path, ".well-known"))
}

// finish calls a route's handler.
func (t *Trip) finish(r *route) {
	t.passages = append(t.passages, t.Here())
	if t.web != nil && t.leadOf(r.handler) == nowhere {
		t.visit(r)
	} else if t.web == nil && strings.Contains(t.at.path, model.MetadataPath) && t.leadOf(r.handler) != toRouter {
		t.reachMetadata(r.handler)
		return
	}
	t.hand(r.handler)
}
