package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Duplicate is a name that start-up code registers twice on one server.
type Duplicate struct {
	First, Second         *Tool // the same if one definition is added twice
	FirstSite, SecondSite flow.Site
}

// An adding is a registration of a tool that has one fixed name, for all sessions.
type adding struct {
	Registration
	tool *Tool
	call *flow.Call
}

// Duplicates returns the registrations that certainly meet an earlier tool of their name.
func (m *Model) Duplicates() []Duplicate {
	if m.Startup == nil {
		return nil
	}
	type point struct {
		frame *flow.Frame
		instr *summary.Instr
	}
	calls := map[point]*flow.Call{}
	var removals []*flow.Call
	for _, c := range m.Startup.Calls {
		if m.SDKOf(c.Pkg) != nil || m.builder.layerModels[c.ID] != nil {
			calls[point{c.Frame, c.Instr}] = c
			if Plays(c.Symbol, RemovesTools) {
				removals = append(removals, c)
			}
		}
	}
	byName := map[string][]adding{}
	var duplicates []Duplicate
	for _, t := range m.Tools {
		for _, r := range t.Registrations {
			if c := calls[point{r.Frame, r.Instr}]; c != nil && t.fixedName() && !Plays(c.Symbol, AddsForSession) {
				byName[t.Name] = append(byName[t.Name], adding{r, t, c})
			}
		}
	}
	for _, t := range m.Tools {
		addings := byName[t.Name]
		delete(byName, t.Name)
		slices.SortStableFunc(addings, func(a, b adding) int { return int(a.Time - b.Time) })
		for i, second := range addings {
			if j := slices.IndexFunc(addings[:i], func(first adding) bool { return clash(first, second, removals) && !m.renews(first, second) }); j >= 0 {
				duplicates = append(duplicates, Duplicate{addings[j].tool, second.tool, addings[j].Site, second.Site})
			}
		}
	}
	return duplicates
}

func (t *Tool) fixedName() bool {
	if t.Name == "" || t.Value == nil || t.Contract != nil {
		return t.Name != ""
	}
	texts := flow.Texts(t.At.Field(t.Value, "Name"))
	return len(texts) == 1
}

// renews reports whether one piece of code adds its tool again, with a handler that holds other values, which is done on purpose.
func (m *Model) renews(first, second adding) bool {
	a, b := first.Handler, second.Handler
	if first.tool != second.tool || first.Instr != second.Instr || first.Frame == second.Frame || first.tool.Contract != nil || a == nil || b == nil {
		return false
	}
	return a.Kind == flow.Func && b.Kind == flow.Func && a.Sym.Body == b.Sym.Body && !m.builder.Alike(a, b)
}

func clash(first, second adding, removals []*flow.Call) bool {
	if first.Server != second.Server || first.Server == nil && first.call.Args[0] != second.call.Args[0] {
		return false
	}
	removed := slices.ContainsFunc(removals, func(c *flow.Call) bool { return first.Time <= c.Time && c.Time <= second.Time && c != first.call })
	// Code that runs later, as a reload does, replaces tools on purpose.
	later := func(f *flow.Frame) bool {
		return f.How == flow.Spawned || f.How == flow.CalledBack || f.How == flow.Guessed
	}
	return !removed && first.Inside(later) == second.Inside(later) && together(first.Cond, second.Cond)
}

// together reports whether two conditions can be shown to hold at once: one
// follows from the other, or they are separate switches that the operator sets.
func together(a, b *flow.Cond) bool {
	if !a.Implies(b) && !b.Implies(a) {
		top := flow.Common(a, b)
		for _, c := range []*flow.Cond{a, b} {
			for ; c != top; c = c.Parent {
				if !c.Assumed() && !isSwitch(c.Test) {
					return false
				}
			}
		}
	}
	return !flow.Excludes(a, b)
}

// isSwitch reports whether a test is of a setting alone, or of a setting against a constant.
func isSwitch(test *flow.Value) bool {
	if test.Kind == flow.Operation && len(test.Args) == 2 && test.Args[1].Scalar() {
		test = test.Args[0]
	}
	return test.Kind == flow.Setting
}
