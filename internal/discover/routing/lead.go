package routing

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A lead tells where a handler can take a request, going by what it holds and
// names. It spares a web app's other routes from being run.
type lead uint8

const (
	nowhere lead = iota
	toRouter
	toMCP
)

// forwarding tells what a function, with all that it calls, does with a request.
type forwarding uint8

const (
	answers   forwarding = iota + 1
	delegates            // to a handler that it is given
	namesSDK             // to an SDK's handler, or one in a package variable
)

// leadOf returns where the handler v can take a request.
func (b *Tracer) leadOf(v *flow.Value) lead {
	best := nowhere
	for _, option := range v.Options(b.Model.Startup.Cond) {
		known, ok := b.leading[option.Value]
		if !ok {
			b.leading[option.Value] = nowhere // for a handler that holds itself
			known = b.leadOfOne(option.Value)
			b.leading[option.Value] = known
		}
		best = max(best, known)
	}
	return best
}

func (b *Tracer) leadOfOne(v *flow.Value) lead {
	inner := v.Unbox()
	if inner.Kind == flow.Choice && b.serveMethodOf(v) == nil {
		return b.leadOf(inner)
	}
	if r := b.routerIn(inner); r != nil {
		best := max(toRouter, b.leadOfMiddleware(r.root()))
		for _, route := range r.root().routes {
			best = max(best, b.leadOf(route.handler))
		}
		return best
	}
	if b.transportOf(inner) != nil || b.trip != nil && slices.Contains(b.trip.natives, inner) {
		return toMCP
	}
	end := flow.Site{Cond: b.Model.Startup.Cond, Time: b.Here().Time}
	if call := inner.From(); call != nil {
		best := nowhere
		for _, wrapped := range b.handlersAmong(end, call.Args) {
			best = max(best, b.leadOf(wrapped))
		}
		return best
	}
	fn, held := b.serveMethodOf(v), []*flow.Value{inner}
	if fn == nil && inner.Kind == flow.Func {
		fn, held = inner.Sym.Body, inner.Args
	}
	if fn != nil {
		if does := b.forwardingOf(fn); does == namesSDK {
			return toMCP
		} else if does == answers {
			return nowhere
		}
	}
	// A wrapper passes requests to the handler that it has captured, whatever else it holds.
	best := nowhere
	captured := make([]*flow.Value, len(held))
	for i, v := range held {
		captured[i] = end.Deref(v)
	}
	if wrapped := b.handlersAmong(end, captured); len(wrapped) > 0 && fn != nil && fn.Literal {
		for _, handler := range wrapped {
			best = max(best, b.leadOf(handler))
		}
		return best
	}
	for _, root := range held {
		end.Walk(root, func(v *flow.Value) bool {
			if v != inner && b.isHTTPHandler(v) {
				best = max(best, b.leadOf(v))
				return false
			}
			return best < toMCP && !v.Symbolic()
		})
	}
	return best
}

// leadOfMiddleware returns where the middleware that runs before a router picks a route can take a request by itself.
func (b *Tracer) leadOfMiddleware(r *Router) lead {
	best := nowhere
	for _, u := range r.earlyUses() {
		best = max(best, b.leadOf(u.middleware))
	}
	return best
}

// handlersAmong returns the HTTP handlers among values, and among the elements of those that are slices.
func (b *Tracer) handlersAmong(at flow.Site, values []*flow.Value) []*flow.Value {
	var handlers []*flow.Value
	for _, v := range values {
		if v.Kind == flow.List {
			for _, item := range at.Items(v) {
				handlers = append(handlers, b.handlersAmong(at, []*flow.Value{item.Value})...)
			}
		} else if slices.ContainsFunc(v.Options(at.Cond), func(alt flow.Alt) bool { return b.isHTTPHandler(alt.Value) }) {
			handlers = append(handlers, v)
		}
	}
	return handlers
}

func (b *Tracer) isHTTPHandler(v *flow.Value) bool {
	inner := v.Unbox()
	switch {
	case v.Kind == flow.Choice:
		return false
	case inner.Kind == flow.Func:
		return b.takesRequest(inner.Type) || b.trip != nil && slices.Contains(b.trip.natives, inner)
	case inner.Kind == flow.Choice:
		return slices.ContainsFunc(inner.Leaves(), b.isHTTPHandler) || b.serveMethodOf(v) != nil
	}
	return b.routerIn(inner) != nil || b.transportOf(inner) != nil || b.serveMethodOf(v) != nil ||
		inner.Kind == flow.Result && (b.isHandlerType(inner.Type) || inner.Type == nil && inner.Call.Fn != nil || b.wrapperOf(makerOf(inner.Call)) != nil)
}

func (k *catalog) takesRequest(sig *summary.Type) bool {
	return sig != nil && sig.Kind == summary.Signature && slices.ContainsFunc(sig.Members, func(param summary.Member) bool {
		return slices.Contains(k.requestTypes, sig.TypeOf(param).Deref().ID)
	})
}

func (k *catalog) isHandlerType(t *summary.Type) bool {
	return t != nil && (t.ID == "net/http.Handler" || k.takesRequest(t))
}

// serveMethodOf returns the ServeHTTP method of the own type that the interface v holds, or nil.
func (b *Tracer) serveMethodOf(v *flow.Value) *summary.Func {
	if v.Kind != flow.Box {
		return nil
	}
	declared := b.Declaration(v.Type.Deref())
	if declared == nil {
		return nil
	}
	for _, method := range declared.Methods {
		if method.Name == "ServeHTTP" {
			return b.bodyOf(declared.Package(), declared.Package().Callees[method.Callee])
		}
	}
	return nil
}

func (b *Tracer) bodyOf(from *summary.Package, callee *summary.Callee) *summary.Func {
	if fn := from.Func(callee.ID); fn != nil || !b.Own(callee.Pkg) {
		return fn
	}
	return b.Model.Package(callee.Pkg).Func(callee.ID)
}

func (b *Tracer) forwardingOf(fn *summary.Func) forwarding {
	if known := b.forwards[fn]; known != 0 {
		return known
	}
	b.forwards[fn] = answers
	does, p := answers, fn.Package()
	for index := range fn.Named() {
		switch callee, body := p.Callees[index], b.bodyOf(p, p.Callees[index]); {
		case b.sdkOf(callee.Pkg).serves(callee.Name):
			does = namesSDK
		case body != nil:
			does = max(does, b.forwardingOf(body))
		case callee.Name == "ServeHTTP" || callee.Interface != 0 && b.Own(callee.Pkg) && b.takesRequest(callee.Signature()):
			does = max(does, delegates)
		}
	}
	for _, in := range fn.Code {
		if in.Op == summary.OpCall && in.Aux < 0 && b.takesRequest(typeOfRegister(fn, in.Args[0])) {
			does = max(does, delegates)
		}
	}
	holdsHandler := func(c summary.Const) bool {
		const mostParams = 3 // the writer, the request and its variables; a helper takes more
		t := p.Type(c.Type).Elem()
		return c.Kind == summary.ConstGlobal && b.isHandlerType(t) && len(t.Members) <= mostParams
	}
	if does == delegates && slices.ContainsFunc(fn.Consts, holdsHandler) {
		does = namesSDK
	}
	b.forwards[fn] = does
	return does
}

func typeOfRegister(fn *summary.Func, ref summary.Ref) *summary.Type {
	switch first := len(fn.Params) + int(fn.FreeVars); {
	case int(ref) >= first:
		return fn.Package().Type(fn.Code[int(ref)-first].Type)
	case ref >= 0 && int(ref) < len(fn.Params):
		return fn.Package().Type(fn.Params[ref].Type)
	}
	return nil
}

// transportOf returns the transport whose handler v is, or nil.
func (b *Tracer) transportOf(v *flow.Value) *surface.Transport {
	call := v.From()
	if call == nil {
		return nil
	}
	if slices.Contains(b.sdkOf(call.Pkg).Parts, call.ID) {
		if server, ok := call.Receiver().Only(); ok {
			return b.transportOf(server)
		}
	}
	if i := slices.IndexFunc(b.Model.Transports, func(t *surface.Transport) bool { return t.Call == call && t.Kind != model.Stdio }); i >= 0 {
		return b.Model.Transports[i]
	}
	return nil
}
