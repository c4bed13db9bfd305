package routing

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// Some routers make a route in steps, each of which returns it: r.Path("/mcp").Methods("POST").Handler(h).

// onRoute makes a model that applies to the receiver if that is a route, and else to a new one. It returns that route.
func onRoute(apply func(b *Tracer, route *Router, c *flow.Call)) Verb {
	return onRouter(func(b *Tracer, r *Router, c *flow.Call) *flow.Value {
		if c.Recv != b.kindOf(c.Pkg).Route {
			r = &Router{kind: r.kind, parent: r, prefix: r.prefix}
			b.newRouter(c, r)
		}
		apply(b, r, c)
		return r.value
	})
}

// NarrowsRoute models a step that narrows a route in a way that does not matter here.
func NarrowsRoute(b *Tracer, c *flow.Call) *flow.Value {
	return onRoute(func(*Tracer, *Router, *flow.Call) {})(b, c)
}

// SetsPath models one that gives it a whole path.
func SetsPath(b *Tracer, c *flow.Call) *flow.Value {
	return onRoute(func(_ *Tracer, r *Router, c *flow.Call) {
		r.prefix, r.exact = joinPaths(r.prefix, SpellPath(c.Arg(0))), true
	})(b, c)
}

// SetsMethods models one that gives it HTTP methods.
func SetsMethods(b *Tracer, c *flow.Call) *flow.Value {
	return onRoute(func(_ *Tracer, r *Router, c *flow.Call) {
		r.methods = methodsAmong(textsIn(c.Site, c.Arg(0)))
	})(b, c)
}

// SetsHandler models one that gives it a handler, perhaps after a pattern.
func SetsHandler(b *Tracer, c *flow.Call) *flow.Value {
	return onRoute(func(b *Tracer, r *Router, c *flow.Call) {
		b.addRoute(r, c, "", func(added *route) { added.subtree = added.subtree && !r.exact })
	})(b, c)
}

// splitByMethod gives each route the methods that were set on it, or on a group around it, by the end of start-up.
func (r *Router) splitByMethod() {
	var routes []*route
	for _, whole := range r.routes {
		methods := []string{whole.method}
		for group := whole.group; group != nil; group = group.parent {
			if group.methods != nil && slices.Contains(methods, "") {
				methods = group.methods
			}
		}
		for _, method := range methods {
			one := *whole
			one.method = method
			routes = append(routes, &one)
		}
	}
	r.routes = routes
}
