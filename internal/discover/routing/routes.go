package routing

import (
	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// Routes is the HTTP side of a model. A package's model has none, since the wiring is missing.
type Routes struct {
	// Endpoints are sorted by where they are mounted.
	Endpoints []*Endpoint
	// Metadata are the routes to a handler of OAuth protected-resource metadata. They have no Transport.
	Metadata []*Endpoint
	// Mounts are all the routes that the program adds to any router.
	Mounts []Mount
	// PublicPaths skip a guard on a listener that serves MCP, or are in a list that the settings name.
	PublicPaths []model.PublicPath
	// UnreadTests let a request past such a guard by its path, in a way that is not understood.
	UnreadTests []flow.Site
	// UnreadLists are the lists that the settings name in a linked package, but that hold no path.
	UnreadLists []string

	tracer   *Tracer
	webFuncs map[*summary.Func]bool // that the handlers of the other routes hold, once that is asked
}

// Of returns the routes of a model that was built with a [Config].
func Of(m *surface.Model) *Routes {
	return surface.Remember(m, nil, func() *Routes { return new(Routes) })
}

// A Mount is a route of a router.
type Mount struct {
	Path string // as in [Endpoint], but only with the prefixes of the router's own groups
	Site flow.Site
}

// Program returns what all questions about the guards have in common.
func (r *Routes) Program() guard.Program {
	b := r.tracer
	intricate := surface.Remember(b.Model, nil, func() intricatePoints { return intricatePoints{} })
	return guard.Program{Startup: b.Model.Startup, StartedAt: b.Model.StartedAt, Declaration: b.Declaration, Reads: b.partRead, Intricate: intricate}
}

type intricatePoints map[guard.Way]bool

// IsRouter reports whether a package is that of a known router, other than net/http.
func (r *Routes) IsRouter(pkg string) bool { return pkg != "net/http" && r.tracer.kindOf(pkg) != nil }
