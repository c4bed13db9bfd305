package routing

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// An entrance is a handler that leaves the code in sight, and so may be given requests from anywhere.
type entrance struct {
	handler *flow.Value
	when    *flow.Cond
	pos     summary.Position
	// taker is the library call that it is given to. It is nil if an exported function returns it.
	taker *flow.Call
}

// exportedHandlers returns what the exported functions of a library give their callers to serve.
func (b *Tracer) exportedHandlers() []*entrance {
	if b.Model.Scope != model.ModuleScope {
		return nil
	}
	var entrances []*entrance
	for _, f := range b.Model.Startup.Frames {
		if f.Site.Frame != nil || !f.Func.Exported {
			continue
		}
		for _, ret := range f.Returns {
			for _, result := range ret.Values {
				if handler := b.handlerIn(flow.Site{Cond: ret.Cond, Time: b.Model.StartedAt}, result); handler != nil && b.leadOf(handler) == toMCP {
					entrances = append(entrances, &entrance{handler: handler, when: ret.Cond, pos: ret.Pos()})
				}
			}
		}
	}
	return entrances
}

// handlerIn returns the handler that v is or, failing that, that of an http.Server which it holds. It may return nil.
func (b *Tracer) handlerIn(at flow.Site, v *flow.Value) *flow.Value {
	if v.Kind == flow.Pointer && v.Obj.Type != nil {
		if box := (&flow.Value{Kind: flow.Box, Type: v.Obj.Type, Args: []*flow.Value{v}}); b.serveMethodOf(box) != nil {
			return box
		}
	}
	if len(b.handlersAmong(at, []*flow.Value{v})) > 0 {
		return v
	}
	if server := at.Find(v, func(v *flow.Value) bool { return v.Kind == flow.Pointer && v.Obj.Type.Is("net/http.Server") }); server != nil {
		return at.Field(server, "Handler")
	}
	return nil
}

// strayHandlers returns the handlers that start-up code gives to a library which no request has been seen to pass.
func (b *Tracer) strayHandlers() []*entrance {
	var entrances []*entrance
	for _, c := range b.Model.Startup.Calls {
		if !b.mayServe(c) {
			continue
		}
		for i, arg := range c.Params() {
			if i >= len(c.Sig.Members) || !b.isHandlerType(c.Sig.TypeOf(c.Sig.Members[i])) {
				continue
			}
			if !b.onlyHoldsService(arg, c.Site) && b.leadOf(arg) == toMCP {
				entrances = append(entrances, &entrance{handler: arg, when: c.Cond, pos: c.Pos(), taker: c})
			}
		}
	}
	return entrances
}

// onlyHoldsService reports whether a handler is a function literal that names and has captured no other handler,
// as those of a generated gateway are. That its service can reach the app's router is no reason to think that it does.
func (b *Tracer) onlyHoldsService(handler *flow.Value, at flow.Site) bool {
	fn := handler.Unbox()
	if fn.Kind != flow.Func || fn.Sym.Body == nil || !fn.Sym.Body.Literal || b.forwardingOf(fn.Sym.Body) == namesSDK {
		return false
	}
	servesItself := fn.Sym.Body.Names(func(callee *summary.Callee) bool { return callee.Name == "ServeHTTP" })
	return !servesItself && !slices.ContainsFunc(fn.Args, func(free *flow.Value) bool {
		held := at.Deref(free)
		return held.Unbox().Kind == flow.Func && len(b.handlersAmong(at, []*flow.Value{held})) > 0
	})
}

// mayServe reports whether a call has no model, and does more with a handler than to wrap it.
func (b *Tracer) mayServe(c *flow.Call) bool {
	if c.Sig == nil || b.crossed[c] || !strings.Contains(c.Pkg, ".") && !strings.HasPrefix(c.Pkg, "net/http/") {
		return false
	}
	wraps := slices.ContainsFunc(c.Sig.Results, func(result summary.Member) bool { return b.isHandlerType(c.Sig.TypeOf(result)) })
	return !wraps && b.describe(c.Symbol) == nil && b.Model.SDKOf(c.Pkg) == nil && !model.IsLibrary(c.Pkg)
}
