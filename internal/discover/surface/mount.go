package surface

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A router is a router or one of its groups.
type router struct {
	kind   *routerKind
	pkg    string
	parent *router
	prefix string
	value  *flow.Value
	made   flow.Site
	unseen bool // code that is not in sight made it, and may have added middleware
	uses   []use
	routes []*route  // of the groups too, in a root
	groups []*router // however deep, in a root

	options    *flow.Value // the struct that holds its switches
	settled    flow.Site   // as of which they are read
	skipsClean bool        // it routes a path with dot segments, rather than redirect it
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
	group   *router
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

func keyOfRouter(v *flow.Value) routerKey {
	if v = v.Unbox(); v.Kind != flow.Pointer {
		if v.Kind == flow.Global {
			return routerKey{} // http.DefaultServeMux
		}
		return routerKey{value: v}
	}
	if v.Obj.Parent != nil && slices.ContainsFunc(knownRouters, func(kind *routerKind) bool { return kind.embeds == v.Obj.Name }) {
		return routerKey{object: v.Obj.Parent}
	}
	return routerKey{object: v.Obj}
}

// routerIn returns the router that v is, or nil.
func (b *builder) routerIn(v *flow.Value) *router {
	if v = v.Unbox(); v.Kind == flow.Global && v.Text != defaultMux.Text {
		return nil
	}
	return b.routers[keyOfRouter(v)]
}

var defaultMux = &flow.Value{Kind: flow.Global, Text: "net/http.DefaultServeMux"}

// onRouter makes a model that applies to each router that the receiver may be.
func onRouter(apply func(*builder, *router, *flow.Call) *flow.Value) routeModel {
	return func(b *builder, c *flow.Call) *flow.Value {
		b.Keep()
		receiver := c.Receiver()
		if c.Recv == "" {
			receiver = defaultMux
		}
		var results []flow.Alt
		b.eachOption(receiver, func(v *flow.Value) {
			r := b.routerIn(v)
			if r == nil {
				v = v.Unbox()
				seen := v == defaultMux || v.Kind == flow.Global || v.Kind == flow.Pointer && v.Obj.Root().Made != nil
				r = b.addRouter(v, &router{kind: kindOf(c.Pkg), pkg: c.Pkg, unseen: !seen})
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
func (b *builder) forgetRoutersSince(time int64) {
	isLater := func(r *router) bool { return r.made.Time > time }
	b.roots = slices.DeleteFunc(b.roots, isLater)
	maps.DeleteFunc(b.routers, func(_ routerKey, r *router) bool { return isLater(r) })
}

func (b *builder) addRouter(v *flow.Value, r *router) *router {
	b.routers[keyOfRouter(v)], r.value, r.made = r, v, b.Here()
	if r.parent == nil {
		b.roots = append(b.roots, r)
	} else {
		r.root().groups = append(r.root().groups, r)
	}
	return r
}

// newRouter returns the value of a new router or group.
func (b *builder) newRouter(c *flow.Call, r *router) *flow.Value {
	var t *summary.Type
	if c.Sig != nil && len(c.Sig.Results) > 0 {
		t = c.Sig.TypeOf(c.Sig.Results[0]).Deref()
	}
	v := b.NewVariable(t).Pointer()
	b.addRouter(v, r)
	return v
}

func (r *router) root() *router {
	for r.parent != nil {
		r = r.parent
	}
	return r
}

// createsRouter models a constructor.
func createsRouter(b *builder, c *flow.Call) *flow.Value {
	if c.Recv != "" {
		return nil
	}
	b.Keep()
	r := &router{kind: kindOf(c.Pkg), pkg: c.Pkg}
	r.options = b.newRouter(c, r)
	if r.kind.lenient {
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
func (b *builder) splitArguments(c *flow.Call) (texts []text, handlers []use) {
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
func (r *router) below(pattern string) string {
	if r.kind.addsSlash && pattern != "" && pattern[0] != '/' && !strings.HasPrefix(pattern, flow.Hole) {
		pattern = "/" + pattern
	}
	return joinPaths(r.prefix, pattern)
}

// addsRoute models a method that takes a pattern, perhaps after methods, and then handlers.
func addsRoute(method string, adjust ...func(*route)) routeModel {
	return onRouter(func(b *builder, r *router, c *flow.Call) *flow.Value {
		b.addRoute(r, c, method, adjust...)
		return nil
	})
}

func (b *builder) addRoute(r *router, c *flow.Call, method string, adjust ...func(*route)) {
	texts, handlers := b.splitArguments(c)
	if len(handlers) == 0 {
		return
	}
	added, methods := route{site: b.Here(), pos: c.Pos(), group: r}, []string{method}
	if len(texts) > 0 {
		pattern := texts[len(texts)-1][0]
		added.path = spellPath(pattern)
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
	if r.kind.handlerFirst {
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
func (b *builder) settle(r *router) {
	r.settled = flow.Site{Cond: b.model.Startup.Cond, Time: b.startedAt}
	r.splitByMethod()
	for _, holder := range append([]*router{r}, r.groups...) {
		for _, field := range r.kind.fallbacks {
			for _, handler := range b.handlersAmong(r.settled, []*flow.Value{fieldAsSet(r.settled, holder.value, field)}) {
				r.routes = append(r.routes, &route{
					site: holder.made, pos: holder.made.Pos(), path: joinPaths(holder.prefix, "/"), subtree: true, fallback: true, handler: handler,
				})
			}
		}
	}
}

// mounted adjusts a route whose handler is given all that lies below its path.
func mounted(r *route) { r.subtree, r.strips = true, true }

// fallback adjusts a route that gets what matches no other.
func fallback(r *route) { r.fallback = true }

// usesMiddleware models a method that takes middleware, perhaps after prefixes.
func usesMiddleware(b *builder, c *flow.Call) *flow.Value {
	return onRouter(func(b *builder, r *router, c *flow.Call) *flow.Value {
		texts, middleware := b.splitArguments(c)
		for _, given := range append(texts, text{flow.NewString("")})[0] {
			prefix := r.below(spellPath(given))
			r.use(prefix, middleware)
			if r.kind.passing == byWrapping {
				continue
			}
			// It is a handler like any other, and may be the last.
			for _, u := range middleware {
				r.root().routes = append(r.root().routes, &route{
					site: b.Here(), pos: c.Pos(), group: r, path: prefix, subtree: true, handler: u.middleware, strips: r.kind.usesByPrefix, isMiddleware: true,
				})
			}
		}
		return c.Receiver()
	})(b, c)
}

// usesEarly models a method that takes middleware to run before a route is picked.
func usesEarly(b *builder, c *flow.Call) *flow.Value {
	return onRouter(func(b *builder, r *router, c *flow.Call) *flow.Value {
		_, middleware := b.splitArguments(c)
		for _, u := range middleware {
			u.early = true
			r.uses = append(r.uses, u)
		}
		return nil
	})(b, c)
}

func (r *router) use(prefix string, middleware []use) {
	for _, u := range middleware {
		if u.prefix, u.early = prefix, r.kind.usesEarly && r.parent == nil; r.kind.usesByPrefix {
			r.root().uses = append(r.root().uses, u)
		} else {
			r.uses = append(r.uses, u)
		}
	}
}

// makesGroup models a method that takes any of a prefix, middleware and a function that fills the group.
func makesGroup(b *builder, c *flow.Call) *flow.Value {
	return onRouter(func(b *builder, r *router, c *flow.Call) *flow.Value {
		texts, given := b.splitArguments(c)
		group := &router{kind: r.kind, parent: r, prefix: r.prefix}
		if len(texts) > 0 {
			group.prefix = r.below(spellPath(texts[0][0]))
		}
		v := b.newRouter(c, group)
		for _, u := range given {
			if params := u.middleware.Leaves()[0].ParamTypes(); len(params) == 1 && slices.Contains(r.kind.receivers, params[0].Deref().Name) {
				b.Call(u.middleware, v)
			} else {
				group.use(group.prefix, []use{u})
			}
		}
		return v
	})(b, c)
}

// returnsRouter models a method that narrows a route in a way that does not matter here.
func returnsRouter(_ *builder, c *flow.Call) *flow.Value { return c.Receiver() }
