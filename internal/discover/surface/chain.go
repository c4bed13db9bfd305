package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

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
	before, after := t.at, t.at
	pass := func() { passed, after = append(passed, t.Here()), t.at }
	there, absent := t.BranchOn(when)
	if absent != nil {
		t.Under(absent, pass)
	}
	if there != nil {
		t.Under(there, func() { step(pass) })
	}
	t.at = after
	t.resume(passed, next)
	t.at = before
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

// A link is one call of middleware that does not wrap.
type link struct {
	asked   []flow.Site
	aborted *flow.Object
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

// throughServers calls f for each server that v may be, under the condition that it is. If none
// is known, the first of those that the transport has stands in, or else one with no middleware.
func (t *trip) throughServers(v *flow.Value, transport *Transport, f func(*Server)) {
	t.eachOption(v, func(v *flow.Value) {
		f(slices.Concat(t.serversOf(v), transport.Servers, []*Server{{}})[0])
	})
}

// throughMCP takes a request for an MCP method through middleware.
func (t *trip) throughMCP(method string, middleware []*flow.Value, next func()) {
	if len(middleware) == 0 {
		next()
		return
	}
	t.stage(t.givenWhen(middleware[0]), func(pass func()) {
		t.eachOption(middleware[0], func(fn *flow.Value) { t.throughOneMCP(method, fn, pass) })
	}, func() { t.throughMCP(method, middleware[1:], next) })
}

func (t *trip) throughOneMCP(method string, middleware *flow.Value, pass func()) {
	if middleware.Kind != flow.Func || middleware.Sym.Body == nil {
		t.through(byWrapping, middleware, pass)
		return
	}
	next := flow.Native("next", func(*flow.Machine, *flow.Call) *flow.Value {
		t.Keep()
		pass()
		return flow.NewTuple(t.Unknown(nil, "result", 0), t.Unknown(nil, "error", 0))
	})
	t.eachOption(t.Call(middleware, next), func(handler *flow.Value) {
		args := t.argumentsFor(handler)
		for i, param := range handler.ParamTypes() {
			if param.ID == "string" {
				args[i] = flow.NewString(method)
			} else if side := t.sdkOfType(param).httpSide(); param.Kind == summary.Interface && side.isCall(param) {
				t.KnowType(args[i], func(asked *summary.Type) bool { return side.isOfMethod(asked, method) })
			}
		}
		t.Call(handler, args...)
	})
}

// givenWhen returns the condition under which an SDK is given a middleware.
func (t *trip) givenWhen(middleware *flow.Value) *flow.Cond {
	for _, run := range []*flow.Run{t.builder.Run(), t.model.Startup} {
		for _, c := range slices.Backward(run.Calls) {
			if !t.sdkOf(c.Pkg).httpSide().givesMiddleware(c) {
				continue
			}
			if c.Arg(0) == middleware {
				return c.Cond
			}
			for _, item := range variadic(c) {
				if item.Value == middleware {
					return item.When
				}
			}
		}
	}
	return t.Here().Cond
}
