package surface

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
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
	PublicPaths []guard.PublicPath
	// UnreadLists are the lists that the settings name in a linked package, but that hold no path.
	UnreadLists []string
}

// An Endpoint is one way for an HTTP request to get to an SDK's handler.
type Endpoint struct {
	// Path is the pattern that it is mounted on, with settings at their defaults.
	// A part that is not known is a [flow.Hole].
	Path    string
	Methods []string         // empty for any
	Pos     summary.Position // where it is mounted, or else served
	// Transport makes the SDK's handler.
	Transport *Transport
	Listener  *Listener // nil if none was found
	Guard     guard.Verdict
	// InTools says that the guard is in the handler of every tool.
	InTools bool
	// Relay says that it has no guard, but hands the caller's credential on and holds none of its own.
	Relay bool
	// ChecksHost says that the SDK refuses a foreign Host header on a loopback connection.
	ChecksHost bool
	// ServesMetadata says that the SDK's handler itself answers for the metadata path, if a request for it gets there.
	ServesMetadata bool
	// Requests lead to it. There are none if no route to the handler was found.
	Requests []*Request

	subtree bool     // the pattern also matches longer paths
	paths   []string // Path, and what is left of it as prefixes are stripped
	method  string
	inner   []flow.Site // past the MCP middleware
	unseen  []string    // wrappers on the way that cannot be seen into
	// Arrivals are the points of those requests at which the SDK's handler is called.
	Arrivals []flow.Site
	model    *Model
}

// Label names the endpoint in a message or a list.
func (e *Endpoint) Label() string {
	return cmp.Or(strings.ReplaceAll(e.Path, flow.Hole, "{?}"), "{?}")
}

// GuardLabel says in a few words what guards the endpoint.
func (e *Endpoint) GuardLabel() string {
	var names []string
	for _, g := range e.Guard.Guards {
		names = append(names, g.Name)
	}
	label := cmp.Or(strings.Join(names, ", "), "a guard")
	if e.InTools {
		label = "in every tool"
	}
	switch v := e.Guard; {
	case v.State == guard.Unresolved:
		return "unresolved: " + v.Reason
	case v.State == guard.Open && e.Relay:
		return "none; relays the caller's credential"
	case v.State == guard.Open:
		return "none"
	case v.State == guard.Conditional && v.Lapses[0].Setting != "":
		return label + ", unless " + v.Lapses[0].Setting + " " + v.Lapses[0].When
	case v.State == guard.Conditional:
		return label + ", which does not always refuse"
	}
	return label
}

// Unseen reports whether a request passes code that cannot be seen into on its way to the endpoint.
func (e *Endpoint) Unseen() bool { return len(e.unseen) > 0 }

// HostCheckedSince returns the version of its SDK from which that checks the Host header.
func (e *Endpoint) HostCheckedSince() string {
	switch {
	case e.Transport.SDK.Name == MCPGo:
		return "v0.56.0"
	case e.Transport.Kind == SSE:
		return "v1.6.0"
	}
	return "v1.4.0"
}

// Covers reports whether a request for path, on the same listener, matches the endpoint's pattern.
func (e *Endpoint) Covers(path string) bool {
	return path == e.Path || e.subtree && strings.HasPrefix(path, strings.TrimRight(e.Path, "/*")+"/")
}

// GuardFor judges a request for another path that the endpoint covers, as far as the SDK's handler.
func (e *Endpoint) GuardFor(path string) guard.Verdict {
	q := e.question()
	q.Arrivals, q.Paths, q.Method = e.Arrivals, []string{path}, "GET"
	return guard.Judge(q)
}

// SharesServer reports whether two endpoints lead to the same MCP server.
func (e *Endpoint) SharesServer(other *Endpoint) bool {
	return e.Transport == other.Transport || slices.ContainsFunc(e.Transport.Servers, func(s *Server) bool {
		return slices.Contains(other.Transport.Servers, s)
	})
}

// A Request is the run of one symbolic request down one route.
type Request struct {
	Run         *flow.Run
	Credentials []Credential
	Responses   []Response
	Stores      []guard.Store // what it puts in its context

	viewers []guard.Store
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
	replays     map[*Tool]bool // it sends the caller's credential to the program's own router
}

// requestTypes are the parameters that make a function an HTTP handler.
var requestTypes = []string{
	"net/http.ResponseWriter", "github.com/gin-gonic/gin.Context",
	"github.com/labstack/echo/v4.Context", "github.com/labstack/echo/v5.Context",
	"github.com/gofiber/fiber/v2.Ctx", "github.com/gofiber/fiber/v3.Ctx",
}

// describeRouting returns the model of a function of a router or of HTTP, or nil. It is asked before the SDKs are.
func (b *builder) describeRouting(sym *flow.Symbol) flow.Model {
	if sym.Body != nil {
		return nil
	}
	if b.routers == nil {
		b.routers, b.credentials, b.replays = map[routerKey]*router{}, map[*flow.Run][]Credential{}, map[*Tool]bool{}
	}
	for _, describe := range []func(*flow.Symbol) routeModel{describeServing, describeRouter, describeRequest} {
		if model := describe(sym); model != nil {
			return func(_ *flow.Machine, c *flow.Call) *flow.Value { return model(b, c) }
		}
	}
	return nil
}

type routeModel func(*builder, *flow.Call) *flow.Value

// merge adds the routes of one part of a module. Programs come first, and have the last word on the code that they link.
func (r *Routes) merge(part *Routes) {
	for _, e := range part.Endpoints {
		known := slices.ContainsFunc(r.Endpoints, func(old *Endpoint) bool {
			if e.model.Scope == ModuleScope && old.model != e.model {
				return old.Transport.Call.Pos() == e.Transport.Call.Pos()
			}
			return sameRoute(old, e) && old.Guard.State == e.Guard.State && slices.Equal(old.Methods, e.Methods)
		})
		if !known {
			r.Endpoints = append(r.Endpoints, e)
		}
	}
	r.Metadata, r.Mounts = append(r.Metadata, part.Metadata...), append(r.Mounts, part.Mounts...)
	for _, path := range part.PublicPaths {
		r.addPublicPath(path)
	}
}

func (r *Routes) addPublicPath(path guard.PublicPath) {
	if !slices.ContainsFunc(r.PublicPaths, func(old guard.PublicPath) bool { return old.Pos == path.Pos && old.Text == path.Text }) {
		r.PublicPaths = append(r.PublicPaths, path)
	}
}

// sameRoute reports whether clients would take two endpoints for one.
func sameRoute(a, b *Endpoint) bool {
	if a.Path != b.Path || (a.Listener == nil) != (b.Listener == nil) || a.Listener != nil && a.Listener.Address != b.Listener.Address {
		return false
	}
	return a.Transport == b.Transport || a.Transport != nil && b.Transport != nil && a.Transport.Kind == b.Transport.Kind &&
		(a.Listener != nil && a.Listener == b.Listener || a.SharesServer(b) || a.Transport.Call.Pos() == b.Transport.Call.Pos() && (a.model != b.model || a.Pos == b.Pos))
}
