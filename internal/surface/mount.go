package surface

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A router is a router or one of its groups.
type router struct {
	kind   *routerKind
	parent *router
	prefix string
	value  *flow.Value
	made   flow.Site
	unseen bool // code that is not in sight made it, and may have added middleware
	uses   []use
	routes []*route // of the groups too, in a root
}

// A use adds middleware.
type use struct {
	middleware *flow.Value
	when       *flow.Cond
	time       int64
	prefix     string
}

type route struct {
	site    flow.Site
	pos     summary.Position
	group   *router
	method  string // "" for any
	path    string // with the prefixes of its groups
	subtree bool
	strips  bool // its handler sees only the rest of the path
	uses    []use
	handler *flow.Value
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
				r = b.addRouter(v, &router{kind: kindOf(c.Pkg), unseen: !seen})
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

func (b *builder) addRouter(v *flow.Value, r *router) *router {
	b.routers[keyOfRouter(v)], r.value, r.made = r, v, b.Here()
	if r.parent == nil {
		b.roots = append(b.roots, r)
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
	return b.newRouter(c, &router{kind: kindOf(c.Pkg)})
}

// splitArguments returns the leading strings among a call's arguments, and the handlers or middleware after them.
func (b *builder) splitArguments(c *flow.Call) (texts []*flow.Value, handlers []use) {
	add := func(v *flow.Value, when *flow.Cond) {
		leaf := v.Leaves()[0]
		if isText := leaf.Kind == flow.String || leaf.Kind == flow.Concat || leaf.Type != nil && leaf.Type.Kind == summary.String; isText && handlers == nil {
			texts = append(texts, v.Unbox())
		} else if v.Kind == flow.Box || !v.IsNil() {
			handlers = append(handlers, use{middleware: v, when: when, time: c.Time})
		}
	}
	at := b.Here()
	for i, arg := range c.Params() {
		var t *summary.Type
		if c.Sig != nil && i < len(c.Sig.Members) {
			t = c.Sig.TypeOf(c.Sig.Members[i])
		}
		switch {
		case t != nil && t.Kind == summary.String:
			texts = append(texts, arg)
		case t != nil && t.Kind == summary.Slice && t.Elem().Kind == summary.String:
			texts = append(texts, flow.NewString("")) // a list of methods
		case t != nil && t.Kind == summary.Slice:
			for _, item := range at.Items(arg) {
				add(item.Value, item.When)
			}
		default:
			add(arg, at.Cond)
		}
	}
	return texts, handlers
}

// addsRoute models a method that takes a pattern, perhaps after a method, and then handlers.
func addsRoute(method string, adjust ...func(*route)) routeModel {
	return onRouter(func(b *builder, r *router, c *flow.Call) *flow.Value {
		texts, handlers := b.splitArguments(c)
		if len(handlers) == 0 {
			return nil
		}
		added := &route{site: b.Here(), pos: c.Pos(), group: r, method: method}
		if len(texts) > 0 {
			pattern := texts[len(texts)-1]
			added.path = spellPath(pattern)
			if pattern.Kind == flow.String && pattern.Origin != nil && pattern.Origin.Site().File != added.pos.File {
				added.pos = pattern.Origin.Site() // a helper or a loop over a table adds it
			}
		}
		if len(texts) > 1 {
			added.method, _ = texts[0].Str()
		}
		given, path := splitPattern(added.path)
		added.method, added.path = cmp.Or(given, added.method), path
		added.path = joinPaths(r.prefix, added.path)
		added.subtree = len(texts) == 0 || strings.Contains(added.path, "*") || strings.HasSuffix(added.path, "...}")
		if r.kind.handlerFirst {
			handlers = slices.Concat(handlers[1:], handlers[:1])
		}
		last := len(handlers) - 1
		added.handler, added.uses = handlers[last].middleware, handlers[:last]
		for _, f := range adjust {
			f(added)
		}
		r.root().routes = append(r.root().routes, added)
		return nil
	})
}

// addFallback makes a route of the handler that start-up code has left in a router's fallback field.
func (b *builder) addFallback(r *router) {
	if r.kind.fallback == "" {
		return
	}
	end := flow.Site{Cond: b.model.Startup.Cond, Time: b.startedAt}
	for _, handler := range b.handlersAmong(end, []*flow.Value{end.Field(r.value, r.kind.fallback)}) {
		r.routes = append(r.routes, &route{site: r.made, pos: r.made.Pos(), path: "/", subtree: true, handler: handler})
	}
}

// mounted adjusts a route whose handler is given all that lies below its path.
func mounted(r *route) { r.subtree, r.strips = true, true }

// usesMiddleware models a method that takes middleware, perhaps after a prefix.
func usesMiddleware(b *builder, c *flow.Call) *flow.Value {
	return onRouter(func(b *builder, r *router, c *flow.Call) *flow.Value {
		texts, middleware := b.splitArguments(c)
		prefix := r.prefix
		if len(texts) > 0 {
			prefix = joinPaths(prefix, spellPath(texts[0]))
		}
		r.use(prefix, middleware)
		if r.kind.passing != byWrapping {
			// It is a handler like any other, and may be the last.
			for _, u := range middleware {
				r.root().routes = append(r.root().routes, &route{site: b.Here(), pos: c.Pos(), group: r, path: prefix, subtree: true, handler: u.middleware, strips: true})
			}
		}
		return c.Receiver()
	})(b, c)
}

func (r *router) use(prefix string, middleware []use) {
	for _, u := range middleware {
		if u.prefix = prefix; r.kind.usesByPrefix {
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
			group.prefix = joinPaths(r.prefix, spellPath(texts[0]))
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

// middleware returns all that a request passes before the route's handler, in order.
func (r *route) middleware() []use {
	all := r.uses
	for group, before := r.group, r.site.Time; group != nil; group, before = group.parent, group.made.Time {
		if group.kind.usesByPrefix {
			before = r.site.Time
		}
		all = slices.Concat(slices.DeleteFunc(slices.Clone(group.uses), func(u use) bool {
			return u.time >= before && !group.kind.lateUse(group) || !strings.HasPrefix(r.path, strings.TrimSuffix(u.prefix, "/")) || u.middleware == r.handler
		}), all)
	}
	return all
}
