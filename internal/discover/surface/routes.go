package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/guard"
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
}

// A Mount is a route of a router.
type Mount struct {
	Path string // as in [Endpoint], but only with the prefixes of the router's own groups
	Site flow.Site
}

// routing is the builder's state for Routes.
type routing struct {
	routers   map[routerKey]*router
	roots     []*router
	listeners []*Listener
	trip      *trip // the request that is under way
	startedAt int64
	leading   map[*flow.Value]lead
	forwards  map[*summary.Func]forwarding
	// credentials are those that the current run has read.
	credentials map[*flow.Run][]Credential
	replays     map[*Tool]bool          // it sends the caller's credential to the program's own router
	addsTask    map[*summary.Instr]bool // the calls that register a task tool
	crossed     map[*flow.Call]bool     // the library's wrappers that some request has passed
	visited     map[*router]bool        // by some request
	fixedPaths  []model.PublicPath      // of a library, whatever its importer does
}

// describeRouting returns the model of a function of a router or of HTTP, or nil. It is asked before the SDKs are.
func (b *builder) describeRouting(sym *flow.Symbol) flow.Model {
	if sym.Body != nil {
		return nil
	}
	if b.routers == nil {
		b.routers, b.credentials, b.replays = map[routerKey]*router{}, map[*flow.Run][]Credential{}, map[*Tool]bool{}
		b.addsTask = map[*summary.Instr]bool{}
	}
	for _, describe := range []func(*flow.Symbol) routeModel{b.sdkOf(sym.Pkg).httpSide().describe, describeServing, describeRouter, describePath, describeRequest} {
		if standIn := describe(sym); standIn != nil {
			return func(_ *flow.Machine, c *flow.Call) *flow.Value { return standIn(b, c) }
		}
	}
	return nil
}

type routeModel func(*builder, *flow.Call) *flow.Value

// Lasts reports whether what was made at a point is there for all callers:
// start-up code made it, and not for one request or session.
func (m *Model) Lasts(made flow.Site) bool {
	return made.Time < m.builder.startedAt && made.Inside(func(f *flow.Frame) bool {
		return slices.ContainsFunc(f.Func.Params, func(param summary.Param) bool {
			t := f.Func.Package().Type(param.Type)
			return t.Is("net/http.Request") || slices.ContainsFunc(requestTypes, t.Is)
		})
	}) == nil
}

func (b *builder) program() guard.Program {
	return guard.Program{Startup: b.model.Startup, StartedAt: b.startedAt, Declaration: b.Declaration, Reads: partRead}
}
