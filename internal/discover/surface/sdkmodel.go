package surface

import (
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// An sdkModel stands in for a function of an SDK, and returns its result. Nil is an unknown one.
type sdkModel func(b *builder, sdk *SDK, c *flow.Call) *flow.Value

// made returns the result of a constructor, which is not nil.
func (b *builder) made(c *flow.Call) *flow.Value {
	b.Keep()
	results := b.Results(c)
	results.Nth(0).NonNil = true
	return results
}

// variadic returns the elements of the last argument of a call.
func variadic(c *flow.Call) []flow.Item { return c.Items(c.Args[len(c.Args)-1]) }

// eachItem calls f for each element of a slice, under the condition that it is there.
func (b *builder) eachItem(list *flow.Value, f func(*flow.Value)) {
	for _, item := range b.Here().Items(list) {
		b.Under(item.When, func() { f(item.Value) })
	}
}

// adds models a method of the server that takes an offer and its handler.
func adds(kind model.Kind) sdkModel {
	return func(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
		last := len(c.Args) - 1
		b.register(offer{kind: kind, sdk: sdk, server: c.Receiver(), value: c.Args[last-1], handler: c.Args[last]})
		return nil
	}
}

// addsPairs models a method of the server that takes structs with the offer in one field and a Handler.
func addsPairs(kind model.Kind, field string) sdkModel {
	return func(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
		b.eachItem(c.Args[len(c.Args)-1], func(pairs *flow.Value) {
			b.eachOption(pairs, func(pair *flow.Value) {
				at := b.Here()
				b.register(offer{kind: kind, sdk: sdk, server: c.Receiver(), value: at.Field(pair, field), handler: at.Field(pair, "Handler")})
			})
		})
		return nil
	}
}

// addsMiddleware models a method of the server that takes any number of middleware functions.
func addsMiddleware(b *builder, _ *SDK, c *flow.Call) *flow.Value {
	for _, server := range b.serversOf(c.Receiver()) {
		for _, item := range variadic(c) {
			server.Middleware = append(server.Middleware, item.Value)
		}
	}
	b.Keep()
	return nil
}

// eachOption calls f for each value other than nil that v may be, under the condition that it is.
func (b *builder) eachOption(v *flow.Value, f func(*flow.Value)) {
	at := b.Here().Cond
	for _, option := range v.Unbox().Options(at) {
		if option.Value.Kind != flow.Zero {
			b.Under(at.And(option.When), func() { f(option.Value) })
		}
	}
}

// newOffer returns a pointer to a new value of the type that c returns.
func (b *builder) newOffer(kind model.Kind, sdk *SDK, c *flow.Call, name *flow.Value) *flow.Value {
	value := b.NewVariable(c.Sig.TypeOf(c.Sig.Results[0]))
	b.Set(value.Child("Name"), name)
	b.noteBuilt(kind, sdk, value, name)
	return value.Pointer()
}

// applyOption applies an option to a struct. One that is not known may set any of the given fields.
func (b *builder) applyOption(option, target *flow.Value, fields ...string) {
	b.eachOption(option, func(option *flow.Value) {
		if maker := option.From(); option.Kind == flow.Func || maker != nil && b.sdkOf(maker.Pkg) != nil {
			b.Call(option, target)
			return
		}
		perhaps, _ := b.Here().Cond.Maybe()
		b.Under(perhaps, func() {
			unknown := b.Unknown(nil, "an option", 0)
			if target.Kind == flow.Map {
				b.SetEntry(target, unknown, unknown)
			}
			for _, field := range fields {
				b.SetField(target, unknown, field)
			}
			if len(fields) > 0 && b.Here().Field(target, "Description").IsNil() {
				b.SetField(target, unknown, "Description")
			}
		})
	})
}
