package surface

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// addExisting evaluates the function that a call of FromSDK is given, and gives what that registers its gate.
func (b *Builder) addExisting(server *Server, made *flow.Call) {
	b.servers[made] = server // so that the result stands for the SDK's server
	since := b.Here().Time
	b.Call(made.Arg(1), made.Result)
	for _, t := range slices.Concat(b.Model.Tools, b.Model.Others) {
		if slices.ContainsFunc(t.Registrations, func(r Registration) bool { return r.Server == server && r.Time > since }) {
			if gate := gateOf(t, b.Here(), made.Arg(0)); !slices.Contains(t.Gates, gate) {
				t.Gates = append(t.Gates, gate)
			}
		}
	}
}

// gateOf chooses as the adapter does.
func gateOf(t *Tool, at flow.Site, gates *flow.Value) model.Gate {
	read := func(v *flow.Value) model.Gate {
		permission := TextOf(at.Field(v, "Permission"), t.Pos)
		approval := HintOf(at, at.Field(v, "NeedsApproval"), true)
		return model.Gate{Permission: permission.Value, Known: permission.Known && approval.Known, NeedsApproval: approval.Value}
	}
	gate := read(at.Field(gates, "Default"))
	if reading := read(at.Field(gates, "ReadOnly")); reading.Permission != "" && (t.Kind != model.KindTool || !t.ReadOnly.Is(false)) {
		gate = reading
		gate.Known = gate.Known && (t.Kind != model.KindTool || t.ReadOnly.Known)
	}
	entries, all := at.Entries(at.Field(gates, "Named"))
	for _, e := range entries {
		switch name, isFixed := e.Key.Str(); {
		case !isFixed || t.Name == "" || name == t.Name && !at.Cond.Implies(e.When):
			all = false
		case name == t.Name:
			named := read(e.Value)
			gate = model.Gate{Permission: cmp.Or(named.Permission, gate.Permission), Known: named.Known && gate.Known, NeedsApproval: named.NeedsApproval}
		}
	}
	gate.Known = gate.Known && all
	return gate
}
