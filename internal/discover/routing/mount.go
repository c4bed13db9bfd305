package routing

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Router is a router or one of its groups.
type Router struct {
	kind   *RouterKind
	pkg    string
	parent *Router
	prefix string
	value  *flow.Value
	made   flow.Site
	unseen bool // code that is not in sight made it, and may have added middleware
	uses   []use
	routes []*route  // of the groups too, in a root
	groups []*Router // however deep, in a root

	options    *flow.Value // the struct that holds its switches
	settled    flow.Site   // as of which they are read
	SkipsClean bool        // it routes a path with dot segments, rather than redirect it
	exact      bool        // its prefix is a whole path
	methods    []string    // that its routes are for; nil for any
}

// A use adds middleware.
type use struct {
	middleware *flow.Value
	when       *flow.Cond
	time       int64
	prefix     string
	early      bool // it runs before a route is picked
}

type route struct {
	site    flow.Site
	pos     summary.Position
	group   *Router
	method  string // "" for any
	path    string // with the prefixes of its groups
	subtree bool
	strips  bool // a router of the same kind that is its handler goes by the rest of the path
	uses    []use
	handler *flow.Value

	fallback     bool           // it gets only what matches no other route
	isMiddleware bool           // it was added as middleware, which may answer too
	passesOn     bool           // its handler leads to no other, but may ask for the next that matches
	expression   *regexp.Regexp // of its path, once that is needed
}

type routerKey struct {
	object *flow.Object
	value  *flow.Value
}

func (k *catalog) keyOfRouter(v *flow.Value) routerKey {
	if v = v.Unbox(); v.Kind != flow.Pointer {
		if v.Kind == flow.Global {
			return routerKey{} // http.DefaultServeMux
		}
		return routerKey{value: v}
	}
	if v.Obj.Parent != nil && slices.ContainsFunc(k.libraries.Kinds, func(kind *RouterKind) bool { return kind.Embeds == v.Obj.Name }) {
		return routerKey{object: v.Obj.Parent}
	}
	return routerKey{object: v.Obj}
}

// routerIn returns the router that v is, or nil.
func (b *Tracer) routerIn(v *flow.Value) *Router {
	if v = v.Unbox(); v.Kind == flow.Global && v.Text != defaultMux.Text {
		return nil
	}
	return b.routers[b.keyOfRouter(v)]
}

var defaultMux = &flow.Value{Kind: flow.Global, Text: "net/http.DefaultServeMux"}

// onRouter makes a model that applies to each router that the receiver may be.
func onRouter(apply func(*Tracer, *Router, *flow.Call) *flow.Value) Verb {
	return func(b *Tracer, c *flow.Call) *flow.Value {
		b.Keep()
		receiver := c.Receiver()
		if c.Recv == "" {
			receiver = defaultMux
		}
		var results []flow.Alt
		b.EachOption(receiver, func(v *flow.Value) {
			r := b.routerIn(v)
			if r == nil {
				v = v.Unbox()
				seen := v == defaultMux || v.Kind == flow.Global || v.Kind == flow.Pointer && v.Obj.Root().Made != nil
				r = b.addRouter(v, &Router{kind: b.kindOf(c.Pkg), pkg: c.Pkg, unseen: !seen})
			}
			if result := apply(b, r, c); result != nil {
				results = append(results, flow.Alt{Value: result, When: b.Here().Cond})
			}
		})
		if len(results) == 0 {
			return nil
		}
		return flow.Choose(results...)
	}
}

// forgetRoutersSince drops those that a tool has made for itself, as for a sign-in page.
func (b *Tracer) forgetRoutersSince(time int64) {
	isLater := func(r *Router) bool { return r.made.Time > time }
	b.roots = slices.DeleteFunc(b.roots, isLater)
	maps.DeleteFunc(b.routers, func(_ routerKey, r *Router) bool { return isLater(r) })
}

func (b *Tracer) addRouter(v *flow.Value, r *Router) *Router {
	b.routers[b.keyOfRouter(v)], r.value, r.made = r, v, b.Here()
	if r.parent == nil {
		b.roots = append(b.roots, r)
	} else {
		r.root().groups = append(r.root().groups, r)
	}
	return r
}

// newRouter returns the value of a new router or group.
func (b *Tracer) newRouter(c *flow.Call, r *Router) *flow.Value {
	var t *summary.Type
	if c.Sig != nil && len(c.Sig.Results) > 0 {
		t = c.Sig.TypeOf(c.Sig.Results[0]).Deref()
	}
	v := b.NewVariable(t).Pointer()
	b.addRouter(v, r)
	return v
}

// IsGroup reports whether it belongs to another router.
func (r *Router) IsGroup() bool { return r.parent != nil }

func (r *Router) root() *Router {
	for r.parent != nil {
		r = r.parent
	}
	return r
}

// CreatesRouter models a constructor.
func CreatesRouter(b *Tracer, c *flow.Call) *flow.Value {
	if c.Recv != "" {
		return nil
	}
	b.Keep()
	r := &Router{kind: b.kindOf(c.Pkg), pkg: c.Pkg}
	r.options = b.newRouter(c, r)
	if r.kind.TakesOptions {
		r.options = flow.Nil()
		for _, given := range c.Items(c.Arg(0)) {
			r.options = given.Value
		}
	}
	return r.value
}

// A text is an argument that is a string, or a list of strings of which any will do.
type text []*flow.Value

func textsIn(at flow.Site, list *flow.Value) (texts text) {
	for _, item := range at.Items(list) {
		texts = append(texts, item.Value)
	}
	return texts
}

// methodsAmong returns the HTTP methods that a text names. One that is not known stands for any.
func methodsAmong(given text) []string {
	var methods []string
	for _, v := range given {
		method, _ := v.Str()
		if method == "" {
			return []string{""}
		}
		methods = append(methods, strings.ToUpper(method))
	}
	return methods
}

func isTextType(t *summary.Type) bool { return t != nil && t.Kind == summary.String }

func isTextListType(t *summary.Type) bool {
	return t != nil && t.Kind == summary.Slice && isTextType(t.Elem())
}

// splitArguments returns the leading strings among a call's arguments, and the handlers or middleware after them.
func (b *Tracer) splitArguments(c *flow.Call) (texts []text, handlers []use) {
	at := b.Here()
	add := func(v *flow.Value, when *flow.Cond) {
		switch leaf := v.Leaves()[0]; {
		case handlers == nil && (leaf.Kind == flow.String || leaf.Kind == flow.Concat || isTextType(leaf.Type)):
			texts = append(texts, text{v.Unbox()})
		case isTextListType(v.Type):
			texts = append(texts, textsIn(at, v))
		case v.Kind == flow.Box || !v.IsNil():
			handlers = append(handlers, use{middleware: v, when: when, time: c.Time})
		}
	}
	for i, arg := range c.Params() {
		var t *summary.Type
		if c.Sig != nil && i < len(c.Sig.Members) {
			t = c.Sig.TypeOf(c.Sig.Members[i])
		}
		switch {
		case isTextType(t):
			texts = append(texts, text{arg})
		case isTextListType(t):
			texts = append(texts, textsIn(at, arg))
		case t != nil && t.Kind == summary.Slice:
			for _, item := range at.Items(arg) {
				add(item.Value, item.When)
			}
		default:
			add(arg, at.Cond)
		}
	}
	return slices.DeleteFunc(texts, func(t text) bool { return len(t) == 0 }), handlers
}

// below returns a pattern with the router's prefix.
func (r *Router) below(pattern string) string {
	if r.kind.AddsSlash && pattern != "" && pattern[0] != '/' && !strings.HasPrefix(pattern, flow.Hole) {
		pattern = "/" + pattern
	}
	return joinPaths(r.prefix, pattern)
}

// AddsRoute models a method that takes a pattern, perhaps after methods, and then handlers. The method "" stands for any.
func AddsRoute(method string) Verb { return addsRoute(method) }

// AddsRouteOrSubtree models one for which a pattern that ends in a slash covers all below it.
func AddsRouteOrSubtree(b *Tracer, c *flow.Call) *flow.Value {
	return addsRoute("", func(r *route) { r.subtree = r.subtree || strings.HasSuffix(r.path, "/") })(b, c)
}

// AddsMount models one whose handler is given all that lies below its path.
func AddsMount(b *Tracer, c *flow.Call) *flow.Value {
	return addsRoute("", func(r *route) { r.subtree, r.strips = true, true })(b, c)
}

// AddsFallback models one whose handler gets what matches no other route.
func AddsFallback(b *Tracer, c *flow.Call) *flow.Value {
	return addsRoute("", func(r *route) { r.fallback = true })(b, c)
}

func addsRoute(method string, adjust ...func(*route)) Verb {
	return onRouter(func(b *Tracer, r *Router, c *flow.Call) *flow.Value {
		b.addRoute(r, c, method, adjust...)
		return nil
	})
}

func (b *Tracer) addRoute(r *Router, c *flow.Call, method string, adjust ...func(*route)) {
	texts, handlers := b.splitArguments(c)
	if len(handlers) == 0 {
		return
	}
	added, methods := route{site: b.Here(), pos: c.Pos(), group: r}, []string{method}
	if len(texts) > 0 {
		pattern := texts[len(texts)-1][0]
		added.path = SpellPath(pattern)
		if pattern.Kind == flow.String && pattern.Origin != nil && pattern.Origin.Site().File != added.pos.File {
			added.pos = pattern.Origin.Site() // a helper or a loop over a table adds it
		}
	}
	given, path := splitPattern(added.path)
	if len(texts) > 1 {
		methods = methodsAmong(texts[0])
	}
	added.path = r.below(path)
	added.subtree = len(texts) == 0 || strings.Contains(added.path, "*") || strings.HasSuffix(added.path, "...}")
	if r.kind.HandlerFirst {
		handlers = slices.Concat(handlers[1:], handlers[:1])
	}
	last := len(handlers) - 1
	added.handler, added.uses = handlers[last].middleware, handlers[:last]
	for _, f := range adjust {
		f(&added)
	}
	for _, method := range methods {
		one := added
		one.method = cmp.Or(given, method)
		r.root().routes = append(r.root().routes, &one)
	}
}

// settle reads what start-up code has left in a router's fields.
func (b *Tracer) settle(r *Router) {
	r.settled = flow.Site{Cond: b.Model.Startup.Cond, Time: b.Model.StartedAt}
	r.splitByMethod()
	for _, holder := range append([]*Router{r}, r.groups...) {
		for _, field := range r.kind.Fallbacks {
			for _, handler := range b.handlersAmong(r.settled, []*flow.Value{fieldAsSet(r.settled, holder.value, field)}) {
				r.routes = append(r.routes, &route{
					site: holder.made, pos: holder.made.Pos(), path: joinPaths(holder.prefix, "/"), subtree: true, fallback: true, handler: handler,
				})
			}
		}
	}
}

// UsesMiddleware models a method that takes middleware, perhaps after prefixes.
func UsesMiddleware(b *Tracer, c *flow.Call) *flow.Value {
	return onRouter(func(b *Tracer, r *Router, c *flow.Call) *flow.Value {
		texts, middleware := b.splitArguments(c)
		for _, given := range append(texts, text{flow.NewString("")})[0] {
			prefix := r.below(SpellPath(given))
			r.use(prefix, middleware)
			if r.kind.Passing == ByWrapping {
				continue
			}
			// It is a handler like any other, and may be the last.
			for _, u := range middleware {
				r.root().routes = append(r.root().routes, &route{
					site: b.Here(), pos: c.Pos(), group: r, path: prefix, subtree: true, handler: u.middleware, strips: r.kind.UsesByPrefix, isMiddleware: true,
				})
			}
		}
		return c.Receiver()
	})(b, c)
}

// UsesEarly models a method that takes middleware to run before a route is picked.
func UsesEarly(b *Tracer, c *flow.Call) *flow.Value {
	return onRouter(func(b *Tracer, r *Router, c *flow.Call) *flow.Value {
		_, middleware := b.splitArguments(c)
		for _, u := range middleware {
			u.early = true
			r.uses = append(r.uses, u)
		}
		return nil
	})(b, c)
}

func (r *Router) use(prefix string, middleware []use) {
	for _, u := range middleware {
		if u.prefix, u.early = prefix, r.kind.UsesEarly && r.parent == nil; r.kind.UsesByPrefix {
			r.root().uses = append(r.root().uses, u)
		} else {
			r.uses = append(r.uses, u)
		}
	}
}

// MakesGroup models a method that takes any of a prefix, middleware and a function that fills the group.
func MakesGroup(b *Tracer, c *flow.Call) *flow.Value {
	return onRouter(func(b *Tracer, r *Router, c *flow.Call) *flow.Value {
		texts, given := b.splitArguments(c)
		group := &Router{kind: r.kind, parent: r, prefix: r.prefix}
		if len(texts) > 0 {
			group.prefix = r.below(SpellPath(texts[0][0]))
		}
		v := b.newRouter(c, group)
		for _, u := range given {
			if params := u.middleware.Leaves()[0].ParamTypes(); len(params) == 1 && slices.Contains(r.kind.Receivers, params[0].Deref().Name) {
				b.Call(u.middleware, v)
			} else {
				group.use(group.prefix, []use{u})
			}
		}
		return v
	})(b, c)
}

// ReturnsRouter models a method that narrows a route in a way that does not matter here.
func ReturnsRouter(_ *Tracer, c *flow.Call) *flow.Value { return c.Receiver() }

// SkipsCleaning models a method that sets [Router.SkipsClean].
func SkipsCleaning(b *Tracer, c *flow.Call) *flow.Value {
	return onRouter(func(_ *Tracer, r *Router, c *flow.Call) *flow.Value {
		r.SkipsClean, _ = c.Arg(0).Truth()
		return c.Receiver()
	})(b, c)
}
