// Package access reads from a run how the viewer decides what a call may reach.
package access

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// Identity labels what tells who is calling.
const Identity = flow.FromViewer | flow.FromCredential

// Influence tells how a value depends on the viewer.
type Influence uint8

// The influences, weakest first.
const (
	None     Influence = iota
	Indirect           // it is part of what was fetched for the viewer
	Direct             // it is computed from the viewer, or looked up by it
)

// influenceOn returns how v depends on the viewer, through data or through the tests that chose it.
func influenceOn(v *flow.Value) Influence { return tracer{}.on(v) }

type tracer map[*flow.Value]Influence

func (t tracer) on(v *flow.Value) Influence {
	influence, known := t[v]
	if !known {
		t[v] = None
		influence = t.compute(v)
		t[v] = influence
	}
	return influence
}

func (t tracer) strongest(values []*flow.Value) Influence {
	strongest := None
	for _, v := range values {
		strongest = max(strongest, t.on(v))
	}
	return strongest
}

func (t tracer) compute(v *flow.Value) Influence {
	switch {
	case IsViewer(v):
		return Direct
	case v.Kind == flow.Choice || v.Kind == flow.Reached:
		return t.ofChoice(v)
	case v.Kind == flow.Result && v.Has(Identity):
		if v.Call.Pure() {
			return max(Indirect, t.strongest(v.Call.Args))
		}
		return Indirect
	case v.Kind == flow.Field || v.Kind == flow.Length:
		return min(Indirect, t.on(v.Args[0]))
	case v.Kind == flow.Element || v.Kind == flow.HasKey:
		if IsViewer(v.Args[0]) {
			return Direct
		}
		return max(min(Indirect, t.on(v.Args[0])), t.on(v.Args[1]))
	case v.Kind == flow.Func:
		return None
	case v.Has(Identity):
		return max(Indirect, t.strongest(v.Args))
	}
	return t.strongest(v.Args)
}

func (t tracer) ofChoice(v *flow.Value) Influence {
	top, strongest := v.Alts[0].When, None
	for _, alt := range v.Alts {
		top = flow.Common(top, alt.When)
	}
	for _, alt := range v.Alts {
		if alt.Value != nil {
			strongest = max(strongest, t.on(alt.Value))
		}
		for c := alt.When; c != top; c = c.Parent {
			if !isPresenceTest(c.Test) && !isErrorTest(c.Test) {
				strongest = max(strongest, t.on(c.Test))
			}
		}
	}
	return strongest
}

// IsViewer reports whether v is the viewer, a part of it, or a mere conversion of that.
func IsViewer(v *flow.Value) bool {
	v = v.Unbox()
	if !v.Has(Identity) {
		return false
	}
	switch v.Kind {
	case flow.Unknown:
		return len(v.Args) == 0 || signsIn(v.Args[0].From())
	case flow.Field:
		return IsViewer(v.Args[0]) || !v.Args[0].Has(Identity) // the identity may be one field of a request
	case flow.Cast, flow.Length, flow.Element:
		return IsViewer(v.Args[0])
	case flow.Choice:
		return slices.ContainsFunc(v.Leaves(), IsViewer)
	case flow.Result:
		// A getter or conversion takes nothing else. A call that is given no identity is its source, unless reflection hides the arguments.
		labelled := slices.IndexFunc(v.Call.Args, func(arg *flow.Value) bool { return arg.Has(Identity) })
		return labelled < 0 && v.Call.Pkg != "reflect" || signsIn(v.Call) || len(v.Call.Args) == 1 && IsViewer(v.Call.Args[0])
	}
	return false
}

// signsIn reports whether a call, which may be nil, is made while an HTTP request is
// handled. What it makes of the credential, such as claims or a user, is the viewer.
func signsIn(call *flow.Call) bool {
	return call != nil && call.Inside(func(f *flow.Frame) bool {
		return slices.ContainsFunc(f.Func.Params, func(param summary.Param) bool { return f.Func.Package().Type(param.Type).Is("net/http.Request") })
	}) != nil
}

// isPresenceTest reports whether test only asks if there is a viewer at all.
func isPresenceTest(test *flow.Value) bool {
	switch test.Kind {
	case flow.Operation:
		if test.Op == token.NOT {
			return isPresenceTest(test.Args[0])
		}
		empty := test.Args[1].Scalar() && test.Args[1].Text == "" && test.Args[1].Int == 0
		return empty && IsViewer(test.Args[0])
	case flow.HasType:
		return IsViewer(test.Args[0])
	case flow.Result:
		return test.Call.Name == "IsZero" && IsViewer(test)
	case flow.Choice:
		return !slices.ContainsFunc(test.Leaves(), func(leaf *flow.Value) bool { return !leaf.Scalar() && !isPresenceTest(leaf) }) &&
			tracer{}.choosers(test) == None
	}
	return false
}

// choosers returns the influence on which alternative a Choice is.
func (t tracer) choosers(v *flow.Value) Influence {
	conds := &flow.Value{Kind: flow.Reached}
	for _, alt := range v.Alts {
		conds.Alts = append(conds.Alts, flow.Alt{When: alt.When})
	}
	return t.ofChoice(conds)
}

// isErrorTest reports whether test asks if something failed, or how.
func isErrorTest(test *flow.Value) bool { return testedError(test) != nil }

func testedError(test *flow.Value) *flow.Value {
	switch call := test.From(); {
	case call != nil && call.Pkg == "errors":
		return call.Arg(0)
	case test.Kind == flow.Operation && test.Op == token.NOT:
		return testedError(test.Args[0])
	case test.Kind == flow.Operation && test.Op == token.EQL && slices.ContainsFunc(test.Args[0].Leaves(), func(v *flow.Value) bool { return isError(v.Type) }):
		return test.Args[0]
	}
	return nil
}

func isError(t *summary.Type) bool { return t != nil && t.ID == "error" }

// branchesOf returns the branches that a run took on values that may matter, each by one of its sides.
func branchesOf(run *flow.Run) []*flow.Cond {
	var branches []*flow.Cond
	seen := map[*flow.Cond]bool{}
	var climb func(*flow.Cond)
	climb = func(c *flow.Cond) {
		for ; c != nil && c != run.Cond && c.Parent != nil && !seen[c]; c = c.Parent {
			if seen[c] = true; c.Instr != nil && c.Instr.Op == summary.OpIf && !seen[c.Other()] {
				branches = append(branches, c)
			}
			if c.Test.Kind == flow.Reached {
				for _, alt := range c.Test.Alts {
					climb(alt.When)
				}
			}
		}
	}
	for _, c := range run.Tests {
		climb(c)
	}
	for _, frame := range run.Frames {
		for _, exit := range frame.Returns {
			climb(exit.Cond)
		}
	}
	for _, call := range run.Calls {
		climb(call.Cond)
	}
	return branches
}
