package libraries

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

const xsyncPackage = "github.com/puzpuzpuz/xsync"

// xsyncModel takes its maps for plain ones. Each holds values of one type, unlike a sync.Map.
func xsyncModel(sym *flow.Symbol) flow.Model {
	switch {
	case sym.Name == "NewMap" || sym.Name == "NewMapOf":
		return func(m *flow.Machine, c *flow.Call) *flow.Value {
			return m.NewVariable(m.Results(c).Type.Deref()).Pointer()
		}
	case sym.Recv != "Map" && sym.Recv != "MapOf":
		return nil
	case sym.Name == "Range":
		return rangeEntries
	}
	return flow.StandardModel("sync.Map." + sym.Name)
}

// rangeEntries visits what start-up code has put in a registry one by one, so that each keeps its own name and handler.
func rangeEntries(m *flow.Machine, c *flow.Call) *flow.Value {
	entries, _ := c.Entries(c.Receiver())
	if !m.Run().Made(c.Receiver()) || len(entries) == 0 || c.Arg(0).Kind != flow.Func {
		return flow.StandardModel("sync.Map.Range")(m, c)
	}
	for _, e := range entries {
		m.Under(e.When, func() { m.Call(c.Arg(0), e.Key, e.Value) })
	}
	return flow.Nil()
}

// optionalPackages have a type that holds one value or none.
var optionalPackages = []string{"github.com/Southclaws/opt", "github.com/samber/mo", "github.com/moznion/go-optional"}

// optionalModel takes such a value for a pointer.
func optionalModel(sym *flow.Symbol) flow.Model {
	if sym.Recv != "" && sym.Recv != "Optional" && sym.Recv != "Option" {
		return nil
	}
	switch sym.Name {
	case "New", "Some":
		return func(_ *flow.Machine, c *flow.Call) *flow.Value { return flow.Holding(c.Arg(0)) }
	case "NewEmpty", "None":
		return func(*flow.Machine, *flow.Call) *flow.Value { return flow.Nil() }
	case "Get":
		return opening(func(held *flow.Value, isThere bool) *flow.Value { return flow.NewTuple(held, flow.NewBool(isThere)) })
	case "Ok", "IsPresent", "IsSome":
		return opening(func(_ *flow.Value, isThere bool) *flow.Value { return flow.NewBool(isThere) })
	case "IsAbsent", "IsNone":
		return opening(func(_ *flow.Value, isThere bool) *flow.Value { return flow.NewBool(!isThere) })
	case "OrZero", "OrEmpty", "Unwrap":
		return opening(func(held *flow.Value, _ bool) *flow.Value { return held })
	}
	return nil
}

func opening(answer func(held *flow.Value, isThere bool) *flow.Value) flow.Model {
	return func(m *flow.Machine, c *flow.Call) *flow.Value {
		options := slices.Clone(c.Receiver().Options(c.Cond))
		for i, option := range options {
			switch {
			case option.Value.IsNil():
				options[i].Value = answer(flow.Nil(), false)
			case option.Value.Kind == flow.Pointer:
				options[i].Value = answer(c.Deref(option.Value), true)
			default:
				options[i].Value = m.Results(c)
			}
		}
		return flow.Choose(options...)
	}
}
