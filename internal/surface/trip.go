package surface

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
	"github.com/mcplint/mcplint/internal/summary"
)

// A trip is one symbolic request on its way down one route.
//
// Middleware often calls the next handler in several branches, so following
// each call would take exponential time. A trip only notes where the next
// router, middleware or SDK handler is called, and goes on from all those points at once.
type trip struct {
	*builder
	*Request
	listener *Listener
	start    *router               // where it starts if it has no listener
	choices  map[*router]routeName // the route that it takes in each router
	untaken  []map[*router]routeName

	request, writer *flow.Value
	at              place
	waiting         []*stop
	natives         []*flow.Value // that stand for the next handler
	unseen          []string
	link            *link               // the middleware of gin or fiber that is running
	afterwards      map[*flow.Call]bool // made by it once the rest of the chain has run
	passages        []flow.Site         // at which it is past some middleware
	taken           []place             // the routes of outer routers that win over the one it has come by
	found           []*Endpoint
	depth           int
}

// A place is what the routers so far have made of the request.
type place struct {
	stripped     string // prefixes that routers have removed from the path
	path, method string
	subtree      bool
	pos          summary.Position
}

func (p place) strip(prefix string) place {
	p.stripped = joinPaths(p.stripped, strings.TrimRight(prefix, "/*"))
	return p
}

type routeName struct{ method, path string }

// A stop is a router or an SDK's handler that the request has been handed to.
type stop struct {
	handler *flow.Value
	at      place
	sites   []flow.Site
}

// A link is one call of middleware that does not wrap.
type link struct {
	asked   []flow.Site
	aborted *flow.Object
}

// servesRequest models the ServeHTTP methods of all libraries.
func servesRequest(b *builder, c *flow.Call) *flow.Value {
	switch handler := c.Receiver(); {
	case b.trip != nil:
		b.trip.hand(handler)
	case handler.Kind == flow.Func:
		b.Call(handler, c.Params()...)
	case b.serving != nil && b.routerIn(handler) != nil:
		b.replays[b.serving] = len(b.credentials[b.Run()]) > 0
	}
	return flow.Nil()
}

// callsHandler models a call of a function value that is not known, if that is a library's handler.
func (b *builder) callsHandler(c *flow.Call) *flow.Value {
	if b.trip == nil || c.Fn.From() == nil || !b.isHTTPHandler(c.Fn) || len(b.handlersAmong(c.Site, c.Args)) > 0 {
		return nil
	}
	b.trip.hand(c.Fn)
	return flow.Nil()
}

// hand gives the request to a handler.
func (t *trip) hand(handler *flow.Value) {
	t.eachHandler(handler, func(v *flow.Value) {
		t.Keep()
		switch inner := v.Unbox(); {
		case t.routerIn(inner) != nil || t.transportOf(inner) != nil:
			i := slices.IndexFunc(t.waiting, func(s *stop) bool { return s.handler == inner && s.at == t.at })
			if i < 0 {
				i, t.waiting = len(t.waiting), append(t.waiting, &stop{handler: inner, at: t.at})
			}
			t.waiting[i].sites = append(t.waiting[i].sites, t.Here())
		case v.Kind == flow.Box && t.Declaration(v.Type.Deref()) != nil:
			t.CallMethod(v, "ServeHTTP", t.writer, t.request)
		case inner.Kind == flow.Func:
			t.callHandler(inner)
		case inner.Kind == flow.Result:
			wrapped := t.handlersAmong(t.Here(), inner.Call.Args)
			if wrapped = slices.DeleteFunc(wrapped, func(h *flow.Value) bool { return t.leadOf(h) == nowhere }); len(wrapped) > 0 {
				t.throughLibrary(makerOf(inner.Call), func() { t.hand(wrapped[len(wrapped)-1]) })
			}
		}
	})
}

// eachHandler is like eachOption, but keeps the type of a value in an interface.
func (t *trip) eachHandler(v *flow.Value, f func(*flow.Value)) {
	if v.Kind == flow.Box && t.Declaration(v.Type.Deref()) == nil {
		v = v.Unbox()
	}
	at := t.Here().Cond
	for _, option := range v.Options(at) {
		if inner := option.Value; inner != v && inner.Kind != flow.Zero {
			t.Under(at.And(option.When), func() { t.eachHandler(inner, f) })
		} else if inner.Kind != flow.Zero {
			f(inner)
		}
	}
}

func (t *trip) callHandler(fn *flow.Value) *flow.Value {
	result := t.Call(fn, t.argumentsFor(fn.Leaves()[0])...)
	t.noteReturned(result)
	return result
}

func (t *trip) argumentsFor(fn *flow.Value) []*flow.Value {
	params := fn.ParamTypes()
	args := make([]*flow.Value, len(params))
	for i, param := range params {
		switch {
		case param.Is("net/http.ResponseWriter"):
			args[i] = t.writer
		case param.Is("net/http.Request"):
			args[i] = t.request
		case param.Is("context.Context"):
			args[i] = t.Unknown(param, "ctx", 0)
		default:
			args[i] = t.Unknown(param, "request", flow.FromRequest)
		}
	}
	return args
}

// travel goes on from each stop until there are none.
func (t *trip) travel() {
	const maxStops = 64 // a router may hand a request to itself
	for ; len(t.waiting) > 0 && t.depth < maxStops; t.depth++ {
		next := t.waiting[0]
		t.waiting, t.at = t.waiting[1:], next.at
		t.resume(next.sites, func() {
			if r := t.routerIn(next.handler); r != nil {
				t.dispatch(r.root())
			} else {
				t.arrive(next.handler)
			}
		})
	}
}

// resume calls next once, for all the sites.
func (t *trip) resume(sites []flow.Site, next func()) {
	if len(sites) == 0 {
		return
	}
	conds := make([]*flow.Cond, len(sites))
	for i, site := range sites {
		conds[i] = site.Cond
	}
	site := sites[len(sites)-1]
	site.Cond = flow.Either(conds...)
	t.At(site, next)
}

// dispatch takes the request down one route of a router, and notes the others for later trips.
func (t *trip) dispatch(r *router) {
	t.passages = append(t.passages, t.Here())
	if r.unseen {
		t.cannotSee("the code that makes its router")
	}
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
	outer := t.at
	// If no route fits the path so far, own code may have rewritten it.
	anyFits := slices.ContainsFunc(r.routes, func(route *route) bool { return t.worthTaking(route) && !outer.misses(route) })
	for _, route := range r.routes {
		if (routeName{route.method, route.path}) != t.choices[r] || !t.worthTaking(route) || anyFits && outer.misses(route) {
			continue
		}
		t.at = place{
			stripped: outer.stripped, path: joinPaths(outer.stripped, route.path), method: cmp.Or(route.method, outer.method),
			subtree: route.subtree, pos: route.pos,
		}
		if outer.path != "" && (!outer.subtree || len(outer.path) > len(t.at.path) && route.subtree) {
			t.at.path, t.at.subtree = outer.path, outer.subtree // the narrower pattern
		}
		if slices.ContainsFunc(t.taken, t.at.within) {
			continue
		}
		t.noteRivals(r, route, outer)
		if route.strips {
			t.at = t.at.strip(route.path)
		}
		if added, _ := t.BranchOn(route.site.Cond); added != nil {
			t.Under(added, func() { t.pipe(r.kind.passing, route.middleware(), func() { t.finish(route) }) })
		}
	}
}

// noteRivals notes the more specific routes of a router, whose requests never come by a route for a whole subtree.
func (t *trip) noteRivals(r *router, chosen *route, outer place) {
	if !r.kind.mostSpecificWins || !chosen.subtree {
		return
	}
	for _, rival := range r.routes {
		below := rival.path != chosen.path && strings.HasPrefix(rival.path, strings.TrimSuffix(chosen.path, "*"))
		if below && !strings.Contains(rival.path, flow.Hole) && t.Here().Cond.And(chosen.site.Cond).Implies(rival.site.Cond) {
			t.taken = append(t.taken, place{path: joinPaths(outer.stripped, rival.path), method: rival.method, subtree: rival.subtree})
		}
	}
}

// misses reports whether no request for p matches a route. Patterns are compared up to their first variable part.
func (p place) misses(r *route) bool {
	fixed := func(path string) string { return path[:strings.IndexAny(path+"*", "*{:"+flow.Hole)] }
	outer, inner := fixed(p.path), fixed(joinPaths(p.stripped, r.path))
	return !strings.HasPrefix(outer, inner) && !strings.HasPrefix(inner, outer)
}

// within reports whether every request for p matches another route.
func (p place) within(other place) bool {
	if other.method != "" && other.method != p.method {
		return false
	}
	if prefix := strings.TrimSuffix(other.path, "*"); other.subtree && strings.HasSuffix(prefix, "/") {
		return strings.HasPrefix(p.path, prefix)
	}
	return p.path == other.path && !p.subtree
}

func (t *trip) worthTaking(r *route) bool {
	if r.method == http.MethodOptions || r.method == http.MethodHead || flow.Excludes(r.site.Cond, t.Here().Cond) && t.leadOf(r.handler) != nowhere {
		return false
	}
	leads := t.leadOf(r.handler)
	return leads == toMCP || strings.Contains(r.path, "oauth-protected-resource") ||
		leads == toRouter && (strings.Trim(r.path, "/*") == "" || strings.Contains(r.path, ".well-known"))
}

// finish calls a route's handler.
func (t *trip) finish(r *route) {
	t.passages = append(t.passages, t.Here())
	if strings.Contains(t.at.path, MetadataPath) && t.leadOf(r.handler) != toRouter {
		t.reachMetadata(r.handler)
		return
	}
	t.hand(r.handler)
}

// pipe takes the request through middleware, and then calls next.
func (t *trip) pipe(how passing, uses []use, next func()) {
	if len(uses) == 0 {
		next()
		return
	}
	t.stage(uses[0].when, func(pass func()) {
		t.eachOption(uses[0].middleware, func(middleware *flow.Value) { t.through(how, middleware.Unbox(), pass) })
	}, func() { t.pipe(how, uses[1:], next) })
}

// stage runs a step that is there under a condition, and then calls next once for all the ways past it.
func (t *trip) stage(when *flow.Cond, step func(pass func()), next func()) {
	var passed []flow.Site
	pass := func() { passed = append(passed, t.Here()) }
	there, absent := t.BranchOn(when)
	if absent != nil {
		t.Under(absent, pass)
	}
	if there != nil {
		t.Under(there, func() { step(pass) })
	}
	t.resume(passed, next)
}

// through takes the request through one middleware, and calls pass wherever that lets it on.
func (t *trip) through(how passing, middleware *flow.Value, pass func()) {
	switch {
	case middleware.Kind == flow.Result:
		t.throughLibrary(makerOf(middleware.Call), pass)
	case middleware.Kind != flow.Func:
		t.cannotSee("the middleware " + middleware.Describe(1))
		pass()
	case middleware.Sym.Body == nil:
		t.throughLibrary(&flow.Call{Site: t.Here(), Symbol: middleware.Sym}, pass)
	case how == byWrapping:
		t.hand(t.Call(middleware, t.nextHandler(pass)))
	default:
		t.throughLink(how, middleware, pass)
	}
}

// nextHandler returns a handler that calls pass.
func (t *trip) nextHandler(pass func()) *flow.Value {
	next := flow.Native("next", func(*flow.Machine, *flow.Call) *flow.Value {
		t.Keep()
		pass()
		return flow.Nil()
	})
	t.natives = append(t.natives, next)
	return next
}

func (t *trip) throughLink(how passing, middleware *flow.Value, pass func()) {
	outer, current := t.link, &link{aborted: t.NewVariable(nil)}
	t.link = current
	t.callHandler(middleware)
	t.link = outer
	for _, site := range current.asked {
		t.At(site, pass)
	}
	if how == unlessAborted {
		t.branch(t.Here().Deref(current.aborted.Pointer()), func() {}, pass)
	}
	t.noteAfterwards(current.asked)
}

func asksForNext(b *builder, _ *flow.Call) *flow.Value {
	if t := b.trip; t != nil && t.link != nil {
		t.Keep()
		t.branch(t.Here().Deref(t.link.aborted.Pointer()), func() {}, func() { t.link.asked = append(t.link.asked, t.Here()) })
	}
	return flow.Nil()
}

func aborts(b *builder, _ *flow.Call) *flow.Value {
	if t := b.trip; t != nil && t.link != nil {
		t.Keep()
		t.Set(t.link.aborted, flow.NewBool(true))
	}
	return nil
}

func isAborted(b *builder, _ *flow.Call) *flow.Value {
	if t := b.trip; t != nil && t.link != nil {
		return t.Here().Deref(t.link.aborted.Pointer())
	}
	return nil
}

func (t *trip) branch(test *flow.Value, then, otherwise func()) {
	yes, no := t.Branch(test)
	if yes != nil {
		t.Under(yes, then)
	}
	if no != nil {
		t.Under(no, otherwise)
	}
}

func (t *trip) onlyIf(test *flow.Value, then func()) { t.branch(test, then, func() {}) }

func (t *trip) cannotSee(what string) { t.unseen = append(t.unseen, what) }

func (t *trip) store(site flow.Site, key string, value *flow.Value) {
	t.Stores = append(t.Stores, guard.Store{Site: site, Key: key, Value: value})
}
