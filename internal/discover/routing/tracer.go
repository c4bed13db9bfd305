// Package routing works out which HTTP routes lead to MCP servers, and what guards them.
//
// It notes the routers and listeners that start-up code makes, and then sends one symbolic request down
// each route. It knows net/http and the project's adapter. [Config] is told of all other routers and SDKs.
package routing

import (
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Tracer watches the run of a builder, and fills in the routes of its model.
type Tracer struct {
	*surface.Builder
	*catalog
	routes *Routes

	routers   map[routerKey]*Router
	roots     []*Router
	listeners []*Listener
	served    []*Listener // each once
	trip      *Trip       // the request that is under way
	leading   map[*flow.Value]lead
	forwards  map[*summary.Func]forwarding
	// credentials are those that each run has read.
	credentials map[*flow.Run][]Credential
	replays     map[*surface.Tool]bool // it sends the caller's credential to the program's own router
	crossed     map[*flow.Call]bool    // the library's wrappers that some request has passed
	visited     map[*Router]bool       // by some request
	fixedPaths  []model.PublicPath     // of a library, whatever its importer does
	// viewerHeaders are set during [Routes.WithViewerIn].
	viewerHeaders []string
}

// A Verb stands in for a function of a router or of HTTP, and returns its result. Nil is an unknown one.
type Verb func(*Tracer, *flow.Call) *flow.Value

// Config returns the configuration of a builder that knows these libraries, and whose models have routes.
func Config(sdks []SDK, routers Routers) surface.Config {
	known := newCatalog(sdks, routers)
	config := surface.Config{RequestTypes: known.requestTypes}
	for _, sdk := range sdks {
		config.SDKs = append(config.SDKs, sdk.SDK)
	}
	config.HTTP = func(builder *surface.Builder) surface.HTTP {
		b := newTracer(builder, known)
		return surface.HTTP{
			Describe: b.describe, CallsHandler: b.callsHandler,
			AddLateRoutes: b.addLateRoutes, Trace: b.traceRoutes, Judge: b.judgeRoutes,
			ForgetSince: b.forgetRoutersSince, Release: func(run *flow.Run) { delete(b.credentials, run) }, Reset: b.reset,
		}
	}
	return config
}

func newTracer(builder *surface.Builder, known *catalog) *Tracer {
	b := &Tracer{
		Builder: builder, catalog: known, routes: Of(builder.Model),
		routers: map[routerKey]*Router{}, leading: map[*flow.Value]lead{}, forwards: map[*summary.Func]forwarding{},
		credentials: map[*flow.Run][]Credential{}, replays: map[*surface.Tool]bool{},
		crossed: map[*flow.Call]bool{}, visited: map[*Router]bool{},
	}
	b.routes.tracer = b
	return b
}

func (b *Tracer) reset() {
	b.roots, b.listeners = nil, nil
	clear(b.routers)
	clear(b.credentials)
}

// describe returns the model of a function of a router or of HTTP, or nil.
func (b *Tracer) describe(sym *flow.Symbol) flow.Model {
	if sym.Body != nil {
		return nil
	}
	for _, verbOf := range []func(*flow.Symbol) Verb{b.describeSDK, describeServing, b.describeRouter, describePath, b.describeRequest} {
		if verb := verbOf(sym); verb != nil {
			return func(_ *flow.Machine, c *flow.Call) *flow.Value { return verb(b, c) }
		}
	}
	return nil
}
