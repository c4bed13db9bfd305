package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// A StandIn stands in for a function of an SDK, and returns its result. Nil is an unknown one.
type StandIn func(b *Builder, sdk *SDK, c *flow.Call) *flow.Value

// Made returns the result of a constructor, which is not nil.
func (b *Builder) Made(c *flow.Call) *flow.Value {
	b.Keep()
	results := b.Results(c)
	results.Nth(0).NonNil = true
	return results
}

// Variadic returns the elements of the last argument of a call.
func Variadic(c *flow.Call) []flow.Item { return c.Items(c.Args[len(c.Args)-1]) }

// EachItem calls f for each element of a slice, under the condition that it is there.
func (b *Builder) EachItem(list *flow.Value, f func(*flow.Value)) {
	for _, item := range b.Here().Items(list) {
		b.Under(item.When, func() { f(item.Value) })
	}
}

// Adds models a method of the server that takes an offer and its handler.
func Adds(kind model.Kind) StandIn {
	return func(b *Builder, sdk *SDK, c *flow.Call) *flow.Value {
		last := len(c.Args) - 1
		b.register(offer{kind: kind, sdk: sdk, server: c.Receiver(), value: c.Args[last-1], handler: c.Args[last]})
		return nil
	}
}

// AddsTyped models a generic function that takes a server, a tool and a handler, and has its input and output as type arguments.
func AddsTyped(b *Builder, sdk *SDK, c *flow.Call) *flow.Value {
	b.register(offer{
		kind: model.KindTool, sdk: sdk, server: c.Arg(0), value: c.Arg(1), handler: c.Arg(2),
		typed: true, in: c.TypeArgs[0], out: c.TypeArgs[1],
	})
	return nil
}

// AddsPairs models a method of the server that takes structs with the offer in one field and a Handler.
func AddsPairs(kind model.Kind, field string) StandIn {
	return func(b *Builder, sdk *SDK, c *flow.Call) *flow.Value {
		b.EachItem(c.Args[len(c.Args)-1], func(pairs *flow.Value) {
			b.EachOption(pairs, func(pair *flow.Value) {
				at := b.Here()
				b.register(offer{kind: kind, sdk: sdk, server: c.Receiver(), value: at.Field(pair, field), handler: at.Field(pair, "Handler")})
			})
		})
		return nil
	}
}

// AddsMiddleware models a method of the server that takes any number of middleware functions.
func AddsMiddleware(b *Builder, _ *SDK, c *flow.Call) *flow.Value {
	for _, server := range b.ServersOf(c.Receiver()) {
		for _, item := range Variadic(c) {
			server.Middleware = append(server.Middleware, item.Value)
		}
	}
	b.Keep()
	return nil
}

// AddsOuterMiddleware is like [AddsMiddleware], for a method whose middleware wraps all that was added before.
func AddsOuterMiddleware(b *Builder, sdk *SDK, c *flow.Call) *flow.Value {
	AddsMiddleware(b, sdk, c)
	for _, server := range b.ServersOf(c.Receiver()) {
		earlier := len(server.Middleware) - len(Variadic(c))
		server.Middleware = slices.Concat(server.Middleware[earlier:], server.Middleware[:earlier])
	}
	return nil
}

// EachOption calls f for each value other than nil that v may be, under the condition that it is.
func (b *Builder) EachOption(v *flow.Value, f func(*flow.Value)) {
	at := b.Here().Cond
	for _, option := range v.Unbox().Options(at) {
		if option.Value.Kind != flow.Zero {
			b.Under(at.And(option.When), func() { f(option.Value) })
		}
	}
}

// NewOffer returns a pointer to a new value of the type that c returns.
func (b *Builder) NewOffer(kind model.Kind, sdk *SDK, c *flow.Call, name *flow.Value) *flow.Value {
	value := b.NewVariable(c.Sig.TypeOf(c.Sig.Results[0]))
	b.Set(value.Child("Name"), name)
	b.NoteBuilt(kind, sdk, value, name)
	return value.Pointer()
}

// AsTask notes that the tools which a model registers are run as tasks.
func AsTask(register StandIn) StandIn {
	return func(b *Builder, sdk *SDK, c *flow.Call) *flow.Value {
		b.addsTask[c.Instr] = true
		return register(b, sdk, c)
	}
}
