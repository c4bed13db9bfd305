package routing

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// wiring tells what a function, with all that it names, does to routers.
type wiring uint8

const (
	makesRouter wiring = 1 << iota
	changesRouter
	opensListener
)

// outlastsRequest reports whether a handler that does this adds a way in for later requests.
func (w wiring) outlastsRequest() bool { return w&opensListener != 0 || w == changesRouter }

func (k *catalog) wiringBy(callee *summary.Callee) wiring {
	switch kind := k.kindOf(callee.Pkg); {
	case callee.Pkg == "net/http" && (strings.HasPrefix(callee.Name, "ListenAndServe") || callee.Name == "Serve" || callee.Name == "ServeTLS"):
		return opensListener
	case kind == nil || !slices.Contains(kind.Receivers, callee.Recv) || kind.Verbs[callee.Name] == nil:
		return 0
	case callee.Recv == "" && (strings.HasPrefix(callee.Name, "New") || callee.Name == "Default"):
		return makesRouter
	}
	return changesRouter
}

func (b *Tracer) wiringOf(fn *summary.Func, known map[*summary.Func]wiring) wiring {
	does, done := known[fn]
	if done {
		return does
	}
	known[fn] = 0
	for index := range fn.Named() {
		callee := fn.Package().Callees[index]
		if body := b.bodyOf(fn.Package(), callee); body != nil {
			does |= b.wiringOf(body, known)
		} else {
			does |= b.wiringBy(callee)
		}
	}
	known[fn] = does
	return does
}

// addLateRoutes runs, as if start-up code did, the handlers and tools that add routes or listeners.
func (b *Tracer) addLateRoutes() {
	known, late := map[*summary.Func]wiring{}, map[*summary.Func]bool{}
	for _, p := range b.Model.Packages {
		for _, fn := range p.Funcs {
			if b.Own(p.Path) && b.Serves(fn.Signature()) && b.wiringOf(fn, known).outlastsRequest() {
				late[fn] = true
			}
		}
	}
	if len(late) == 0 {
		return
	}
	// Most handlers hold the whole app, which is enough to search once.
	searched := map[*flow.Object]bool{}
	run := func(handler *flow.Value, when *flow.Cond) {
		var found []*flow.Value
		flow.Site{Cond: when, Time: b.Here().Time}.Walk(handler, func(v *flow.Value) bool {
			if v.Kind == flow.Func && late[v.Sym.Body] || late[b.serveMethodOf(v)] {
				found = append(found, v)
			}
			isNew := v.Kind != flow.Pointer || !searched[v.Obj]
			searched[v.Obj] = searched[v.Obj] || v.Kind == flow.Pointer
			return isNew && len(late) > 0
		})
		for _, v := range found {
			perhaps, _ := when.Maybe()
			b.Under(perhaps, func() {
				if v.Kind == flow.Func {
					delete(late, v.Sym.Body)
					b.CallBack(v, nil)
				} else {
					delete(late, b.serveMethodOf(v))
					b.CallMethod(v, "ServeHTTP", b.Unknown(nil, "writer", 0), b.Unknown(nil, "", 0))
				}
			})
		}
	}
	b.Start(func() {
		for _, r := range b.roots {
			for _, route := range r.routes {
				run(route.handler, route.site.Cond)
			}
		}
		for _, l := range b.listeners {
			l.settle(b.Here().Time)
			run(l.Handler, l.Site.Cond)
		}
		for _, t := range b.Model.Tools {
			if t.Handler != nil {
				b.Rebuild(func() { run(t.Handler, t.At.Cond) })
			}
		}
	})
}
