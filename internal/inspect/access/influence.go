// Package access reads from a run how the viewer decides what a call may reach.
package access

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/knowledge/names"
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
func influenceOn(v *flow.Value) Influence {
	for _, influence := range []Influence{Direct, Indirect} {
		if provenance.First(flow.Site{}, v, influence.judge) != nil {
			return influence
		}
	}
	return None
}

// judge looks for an influence that is at least as strong as least.
func (least Influence) judge(s *provenance.Step) provenance.Verdict {
	v := s.Value
	switch {
	case s.Link == provenance.Test && (isPresenceTest(v) || isErrorTest(v)), linkInfluence(s) < least:
		return provenance.Ignore
	case IsViewer(v):
		return provenance.Source
	case v.Kind == flow.Choice || v.Kind == flow.Reached:
		return provenance.FollowTests
	case least == Indirect && v.Has(Identity) && !selectsOrCaptures(v):
		return provenance.Source
	}
	return provenance.Follow
}

func selectsOrCaptures(v *flow.Value) bool {
	return slices.Contains([]flow.Kind{flow.Field, flow.Length, flow.Element, flow.HasKey, flow.Func}, v.Kind)
}

// linkInfluence returns the most that one step can hand on.
func linkInfluence(s *provenance.Step) Influence {
	switch {
	case s.Link == provenance.Use:
		return Direct
	case s.Link == provenance.Captured, s.Link == provenance.Content, s.Link == provenance.Operand && !s.Next.Value.Has(Identity):
		return None
	case s.Link == provenance.Operand && !s.Next.Value.Call.Pure(), s.Next.Value.Kind == flow.Length:
		return Indirect
	case s.Link == provenance.Container && (s.Next.Value.Kind == flow.Field || !IsViewer(s.Value)):
		return Indirect
	}
	return Direct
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
		return slices.ContainsFunc(f.Func.Params, func(param summary.Param) bool { return holdsRequest(f.Func.Package().Type(param.Type).Deref()) })
	}) != nil
}

// holdsRequest reports whether a type is that of an HTTP request, or of a router's context for one.
func holdsRequest(t *summary.Type) bool {
	return t.Is("net/http.Request") || (t.Name == "Context" || t.Name == "Ctx") && names.RouterPackage.In(t.Pkg)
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
			choiceInfluence(test) == None
	}
	return false
}

// choiceInfluence returns the influence on which alternative a Choice is.
func choiceInfluence(v *flow.Value) Influence {
	conds := &flow.Value{Kind: flow.Reached}
	for _, alt := range v.Alts {
		conds.Alts = append(conds.Alts, flow.Alt{When: alt.When})
	}
	return influenceOn(conds)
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
