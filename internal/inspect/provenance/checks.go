package provenance

import (
	"go/token"
	"iter"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// choosers yields the branches that decide which alternative v is.
func choosers(v *flow.Value) iter.Seq[*flow.Cond] {
	return func(yield func(*flow.Cond) bool) {
		if len(v.Alts) == 0 {
			return
		}
		top := v.Alts[0].When
		for _, alt := range v.Alts {
			top = flow.Common(top, alt.When)
		}
		for _, alt := range v.Alts {
			for c := alt.When; c != top; c = c.Parent {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// Checks returns the values that a run has tested on its way to a point. Where an own function has
// returned a verdict, they are what that has tested. A test whose outcome is dropped is not among them.
func Checks(run *flow.Run, at flow.Site) (tested []*flow.Value) {
	var tests []*flow.Value
	for c := at.Cond; c != run.Cond && c.InRequest(); c = c.Parent {
		tests = append(tests, c.Test)
	}
	for s := range Sources(flow.Site{}, flow.NewTuple(tests...), judgeCheck) {
		tested = append(tested, s.Value)
	}
	return tested
}

func judgeCheck(s *Step) Verdict {
	v := s.Value
	switch {
	case v.Scalar():
		return Ignore
	case v.Kind == flow.Choice, v.Kind == flow.Reached:
		return FollowTests
	case v.Kind == flow.Tuple, v.Kind == flow.Box, v.Op == token.NOT, slices.ContainsFunc(v.Args, isVerdict):
		return Follow
	}
	return Source
}

// isVerdict reports whether v is one of several errors or constants, so that it only says which way the code went.
func isVerdict(v *flow.Value) bool {
	isError := func(alt flow.Alt) bool { return alt.Value.Kind == flow.Box || alt.Value.Type.Is("error") }
	isComputed := func(leaf *flow.Value) bool { return !leaf.Scalar() }
	return v.Kind == flow.Choice && (slices.ContainsFunc(v.Alts, isError) || !slices.ContainsFunc(v.Leaves(), isComputed))
}
