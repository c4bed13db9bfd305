package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A registrar is a function of another library that takes an SDK's tool,
// resource or prompt and its handler, as those that add tracing do.
type registrar struct {
	sdk            *SDK
	kind           model.Kind
	value, handler int // among the parameters
}

// registrarOf returns nil unless a function of pkg with this signature is a registrar.
func (b *Builder) registrarOf(pkg string, sig *summary.Type) *registrar {
	if sig == nil || len(sig.Members) < 2 {
		return nil
	}
	for i, param := range sig.Members {
		t := sig.TypeOf(param).Deref()
		sdk := b.sdkOf(t.Pkg)
		if sdk == nil || sdk.Offers[t.ID] == "" {
			continue
		}
		handler := slices.IndexFunc(sig.Members, func(param summary.Member) bool { return b.isHandlerSignature(sig.TypeOf(param)) })
		// A function that returns a handler wraps it, for its caller to register.
		wraps := slices.ContainsFunc(sig.Results, func(result summary.Member) bool { return b.isHandlerSignature(sig.TypeOf(result)) })
		if handler >= 0 && !wraps && b.sdkOf(pkg) == nil && !model.IsLibrary(pkg) && b.Model.Package(pkg) == nil {
			return &registrar{sdk: sdk, kind: sdk.Offers[t.ID], value: i, handler: handler}
		}
	}
	return nil
}

func (b *Builder) isHandlerSignature(t *summary.Type) bool {
	return t.Kind == summary.Signature && b.Serves(t)
}

// callRegistrar is the model of a registrar.
func (b *Builder) callRegistrar(_ *flow.Machine, c *flow.Call) *flow.Value {
	r := b.registrarOf(c.Pkg, c.Sig)
	if r == nil {
		return nil // called as a value, with no signature
	}
	o := offer{kind: r.kind, sdk: r.sdk, server: c.Arg(0), value: c.Arg(r.value), handler: c.Arg(r.handler), foreign: true}
	if handler := c.Sig.TypeOf(c.Sig.Members[r.handler]); r.sdk.TypedHandlers && len(handler.Members) == 3 && len(handler.Results) == 3 {
		o.typed, o.in, o.out = true, handler.TypeOf(handler.Members[2]), handler.TypeOf(handler.Results[1])
		if len(c.TypeArgs) == 2 {
			o.in, o.out = c.TypeArgs[0], c.TypeArgs[1] // as the SDK's own function has them
		}
	}
	b.register(o)
	return nil
}

// runsHook models a method that takes a function which the SDK calls on some
// event. It is run if it may register tools, as some servers do for each session.
func (b *Builder) runsHook(_ *flow.Machine, c *flow.Call) *flow.Value {
	for _, hook := range c.Arg(0).Leaves() {
		if hook.Kind == flow.Func && b.graph.wires[hook.Sym.Body] {
			b.hooks = append(b.hooks, func() { b.CallBack(hook, nil) })
		}
	}
	return nil
}
