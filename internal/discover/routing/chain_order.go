package routing

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// earlyUses returns the middleware that a request passes before the router picks a route.
func (r *Router) earlyUses() []use {
	return slices.DeleteFunc(slices.Clone(r.uses), func(u use) bool { return !u.early })
}

// middleware returns all that a request passes once the route is picked and before its handler, in order.
func (r *route) middleware() []use {
	if r.group == nil {
		return nil
	} else if r.group.kind.UsesByPrefix {
		return append(r.earlierHandlers(), r.uses...)
	}
	all := r.uses
	for group, before := r.group, r.site.Time; group != nil; group, before = group.parent, group.made.Time {
		all = slices.Concat(slices.DeleteFunc(slices.Clone(group.uses), func(u use) bool {
			tooLate := u.time >= before && !group.kind.LateUse(group) && !r.fallback
			return u.early || tooLate || u.middleware == r.handler
		}), all)
	}
	return all
}

// earlierHandlers returns the middleware of a router that runs all that matches, in the order in which it was added.
func (r *route) earlierHandlers() []use {
	var all []use
	for _, u := range r.group.root().uses {
		if u.time >= r.site.Time || u.middleware == r.handler {
			continue
		}
		switch r.liesBelow(u.prefix) {
		case flow.Yes:
			all = append(all, u)
		case flow.Maybe:
			u.middleware = &flow.Value{Kind: flow.Global, Text: "for a prefix that is not known"}
			all = append(all, u)
		}
	}
	for _, earlier := range r.group.root().routes {
		if earlier.passesOn && earlier.site.Time < r.site.Time && earlier.answersAll(r) {
			all = append(append(all, earlier.uses...), use{middleware: earlier.handler, when: earlier.site.Cond, time: earlier.site.Time})
		}
	}
	slices.SortStableFunc(all, func(a, b use) int { return cmp.Compare(a.time, b.time) })
	return all
}

// settleChain finds the handler of a route on a router whose middleware and handlers are of one type.
// What is given after the one that answers cannot refuse a request.
func (b *Tracer) settleChain(r *route) {
	if r.group == nil || r.group.kind.Passing == ByWrapping || r.isMiddleware || b.leadOf(r.handler) != nowhere {
		return
	}
	if i := slices.IndexFunc(r.uses, func(u use) bool { return b.leadOf(u.middleware) == toMCP }); i >= 0 {
		r.handler, r.uses = r.uses[i].middleware, r.uses[:i]
	} else {
		r.passesOn = true
	}
}
