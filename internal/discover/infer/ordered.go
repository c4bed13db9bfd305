package infer

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// orderedMapModels treat the ordered map in which invopop keeps properties as a plain map.
var orderedMapModels = map[string]flow.Model{
	"New": newOrderedMap,
	"Set": onOrderedMap(func(m *flow.Machine, c *flow.Call) *flow.Value {
		m.SetEntry(c.Receiver(), c.Arg(0), c.Arg(1))
		return nil
	}),
	"Delete": onOrderedMap(func(m *flow.Machine, c *flow.Call) *flow.Value {
		m.DeleteEntry(c.Receiver(), c.Arg(0))
		return nil
	}),
	"Get": onOrderedMap(entry),
	"Value": onOrderedMap(func(m *flow.Machine, c *flow.Call) *flow.Value {
		if found := entry(m, c); found != nil {
			return found.Nth(0)
		}
		return nil
	}),
	"Len": onOrderedMap(func(_ *flow.Machine, c *flow.Call) *flow.Value {
		entries, _ := c.Entries(c.Receiver())
		return &flow.Value{Kind: flow.Int, Int: int64(len(entries))}
	}),
	"Oldest": onOrderedMap(oldest),
	"FromOldest": onOrderedMap(func(_ *flow.Machine, c *flow.Call) *flow.Value {
		entries, _ := c.Entries(c.Receiver())
		pairs := make([]*flow.Value, len(entries))
		for i, entry := range entries {
			pairs[i] = flow.NewTuple(entry.Key, entry.Value)
		}
		return flow.NewList(pairs...)
	}),
	"Next": func(_ *flow.Machine, c *flow.Call) *flow.Value {
		if c.Receiver().Kind != flow.Pointer {
			return nil
		}
		return c.Field(c.Receiver(), nextField).Counted()
	},
}

// nextField names the pretend field that links a pair to the next.
const nextField = "next"

func newOrderedMap(m *flow.Machine, _ *flow.Call) *flow.Value { return m.NewMap(nil) }

func onOrderedMap(model flow.Model) flow.Model {
	return func(m *flow.Machine, c *flow.Call) *flow.Value {
		if c.Receiver().Kind != flow.Map {
			return m.Default(c)
		}
		return model(m, c)
	}
}

func entry(_ *flow.Machine, c *flow.Call) *flow.Value {
	name, known := c.Arg(0).Str()
	entries, _ := c.Entries(c.Receiver())
	for _, entry := range entries {
		key, ok := entry.Key.Str()
		if known = known && ok; known && key == name {
			return flow.NewTuple(entry.Value, flow.NewBool(true))
		}
	}
	if !known {
		return nil
	}
	return flow.NewTuple(flow.Nil(), flow.NewBool(false))
}

func oldest(m *flow.Machine, c *flow.Call) *flow.Value {
	entries, _ := c.Entries(c.Receiver())
	next := flow.Nil()
	for _, entry := range slices.Backward(entries) {
		pair := m.NewVariable(nil)
		m.Set(pair.Child("Key"), entry.Key)
		m.Set(pair.Child("Value"), entry.Value)
		m.Set(pair.Child(nextField), next)
		next = pair.Pointer()
	}
	return next.Counted()
}
