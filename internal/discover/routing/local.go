package routing

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// ReadsField models a method of a router's context that returns the request, or a part of it.
func ReadsField(names ...string) Verb {
	return func(b *Tracer, c *flow.Call) *flow.Value {
		if b.trip == nil {
			return nil
		}
		return c.Field(b.trip.Incoming, names...)
	}
}

// localKey returns the name under which the machine keeps a value of a router's context.
func localKey(key *flow.Value) string {
	if text, ok := key.Str(); ok {
		return "string " + text // as in a context.Context, through which gin's are read too
	}
	name, _ := flow.ContextKey(key)
	return name
}

// SetsLocal models a method that keeps a value under a key in a router's context.
func SetsLocal(b *Tracer, c *flow.Call) *flow.Value {
	value := c.Arg(1)
	if c.Sig != nil && c.Sig.Variadic {
		value = c.Items(value)[0].Value
	}
	b.SetContextValue(localKey(c.Arg(0)), value)
	if b.trip != nil {
		b.trip.store(b.Here(), localKey(c.Arg(0)), value)
	}
	return nil
}

// GetsLocal models one that reads it.
func GetsLocal(b *Tracer, c *flow.Call) *flow.Value {
	v := b.ContextValue(localKey(c.Arg(0)))
	switch {
	case v == nil:
		return nil
	case c.Sig != nil && len(c.Sig.Results) == 2:
		return flow.NewTuple(v, flow.Not(b.IsZero(v)))
	case c.Name != "Get" && strings.HasPrefix(c.Name, "Get"): // it asserts a type
		options := slices.Clone(v.Options(c.Cond))
		for i := range options {
			options[i].Value = options[i].Value.Unbox()
		}
		return flow.Choose(options...)
	}
	return v
}

// SetsOrGetsLocal models one that does the first if it is given a value, and else the second.
func SetsOrGetsLocal(b *Tracer, c *flow.Call) *flow.Value {
	if len(c.Items(c.Arg(1))) > 0 {
		return SetsLocal(b, c)
	}
	return GetsLocal(b, c)
}
