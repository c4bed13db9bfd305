package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

func gorillaKind() *routerKind {
	return &routerKind{
		packages: []string{"github.com/gorilla/mux"}, receivers: []string{"", "Router", "Route"}, lateUse: always,
		fallbacks: []string{"NotFoundHandler", "MethodNotAllowedHandler"}, routesBy: gorillaRoutesBy, firstWins: true, refusesMethods: true,
		verbs: map[string]routeModel{
			"NewRouter": createsRouter, "Use": usesMiddleware, "SkipClean": gorillaSkipsClean,
			"PathPrefix": makesGroup, "Path": gorillaPath, "NewRoute": makesGroup, "Subrouter": makesGroup, "Methods": gorillaMethods,
			"StrictSlash": returnsRouter, "UseEncodedPath": returnsRouter, "Name": returnsRouter, "Host": gorillaNarrows, "Schemes": gorillaNarrows,
			"Handle": gorillaHandles, "HandleFunc": gorillaHandles, "Handler": gorillaHandles, "HandlerFunc": gorillaHandles,
		},
	}
}

func gorillaRoutesBy(r *router, p *probe) string {
	if !r.skipsClean && !isClean(p.plain) {
		return ""
	}
	return p.plain
}

func gorillaSkipsClean(b *builder, c *flow.Call) *flow.Value {
	return onRouter(func(_ *builder, r *router, c *flow.Call) *flow.Value {
		r.skipsClean, _ = c.Arg(0).Truth()
		return c.Receiver()
	})(b, c)
}

// onGorillaRoute makes a model that applies to the receiver if that is a route, and else to a new one. It returns that route.
func onGorillaRoute(apply func(b *builder, route *router, c *flow.Call)) routeModel {
	return onRouter(func(b *builder, r *router, c *flow.Call) *flow.Value {
		if c.Recv != "Route" {
			r = &router{kind: r.kind, parent: r, prefix: r.prefix}
			b.newRouter(c, r)
		}
		apply(b, r, c)
		return r.value
	})
}

func gorillaNarrows(b *builder, c *flow.Call) *flow.Value {
	return onGorillaRoute(func(*builder, *router, *flow.Call) {})(b, c)
}

func gorillaPath(b *builder, c *flow.Call) *flow.Value {
	return onGorillaRoute(func(_ *builder, r *router, c *flow.Call) {
		r.prefix, r.exact = joinPaths(r.prefix, spellPath(c.Arg(0))), true
	})(b, c)
}

func gorillaMethods(b *builder, c *flow.Call) *flow.Value {
	return onGorillaRoute(func(_ *builder, r *router, c *flow.Call) {
		r.methods = methodsAmong(textsIn(c.Site, c.Arg(0)))
	})(b, c)
}

func gorillaHandles(b *builder, c *flow.Call) *flow.Value {
	return onGorillaRoute(func(b *builder, r *router, c *flow.Call) {
		b.addRoute(r, c, "", func(added *route) { added.subtree = added.subtree && !r.exact })
	})(b, c)
}

// splitByMethod gives each route the methods that were set on it, or on a group around it, by the end of start-up.
func (r *router) splitByMethod() {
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
