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

// Checks tell what a run has tested on its way to a point. The zero value is ready to use, and remembers each branch that it has read.
type Checks struct{ known map[*flow.Value][]*flow.Value }

// Before returns the values that are tested on the way to a point, last first. Where an own function has
// returned a verdict, they are what that has tested. A test whose outcome is dropped is not among them.
func (c *Checks) Before(run *flow.Run, at *flow.Cond) (tested []*flow.Value) {
	var seen flow.Set[*flow.Value]
	for ; at != run.Cond && at.InRequest(); at = at.Parent {
		for _, v := range c.In(at.Test) {
			if seen.Add(v) {
				tested = append(tested, v)
			}
		}
	}
	return tested
}

// In returns the values that decide one branch.
func (c *Checks) In(test *flow.Value) []*flow.Value {
	tested, known := c.known[test]
	if known {
		return tested
	}
	for s := range Sources(flow.Site{}, test, judgeCheck) {
		tested = append(tested, s.Value)
	}
	if c.known == nil {
		c.known = map[*flow.Value][]*flow.Value{}
	}
	c.known[test] = tested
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
