package token

import (
	gotoken "go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

// optionalCheck returns a comparison of the audience that a token without one is spared, if all comparisons are of that kind, or else nil.
func (s *Scene) optionalCheck(use *Use) (optional *flow.Cond) {
	if len(s.audienceChecks(use)) > 0 {
		return nil
	}
	world := s.withNoAudience()
	for _, branch := range s.Run.Tests {
		if !s.comparesAudience(branch.Test) {
			continue
		}
		isSpared := isToldOptional(branch.Test) && world.Holds(branch.Parent) != flow.No || isSkippedIn(world, branch)
		if !isSpared {
			return nil
		}
		optional = branch
	}
	return optional
}

func (s *Scene) withNoAudience() *flow.World {
	return &flow.World{Suppose: func(_ *flow.World, v *flow.Value) *flow.Value {
		switch {
		case v.Kind == flow.HasType && s.isAudience(v.Args[0]), v.Kind == flow.HasKey && names.Audience.Is(v.Args[1].Unbox().Text):
			return flow.NewBool(false)
		case s.isAudience(v):
			return flow.Nil()
		}
		return nil
	}}
}

// isToldOptional recognises VerifyAudience(audience, false).
func isToldOptional(test *flow.Value) bool {
	c := test.From()
	if c == nil || !isLibrary(c) || c.Name != "VerifyAudience" {
		return false
	}
	required, known := c.Arg(1).Truth()
	return known && !required
}

// isSkippedIn reports whether the branch before a comparison goes, in a world, straight to where a match does.
func isSkippedIn(world *flow.World, comparison *flow.Cond) bool {
	before := comparison.Parent
	if !holdsOnMatch(comparison.Test) || before.Frame != comparison.Frame || len(successors(before)) != 2 || len(successors(comparison)) != 2 {
		return false
	}
	// A run lists its branches by the side that comes first.
	onMatch := successors(comparison)[1].To
	if comparison.Holds {
		onMatch = successors(comparison)[0].To
	}
	leadsThere := slices.ContainsFunc(successors(before), func(edge summary.Edge) bool { return edge.To == onMatch })
	return leadsThere && world.HoldsBelow(before, before.Parent) == flow.No && world.Holds(before.Parent) != flow.No
}

// holdsOnMatch tells an equality or a call such as slices.Contains from a comparison that yields an error or a number.
func holdsOnMatch(test *flow.Value) bool {
	if test.Op == gotoken.EQL {
		return !slices.ContainsFunc(test.Args, func(arg *flow.Value) bool { return arg.Scalar() && arg.Kind != flow.String })
	}
	return test.Kind == flow.Result && hasKind(test.Type, summary.Bool)
}

// successors returns the edges of a branch in the code, or none for one that the evaluator has made.
func successors(branch *flow.Cond) []summary.Edge {
	if branch.Frame == nil {
		return nil
	}
	fn := branch.Frame.Func
	for _, block := range fn.Blocks {
		if &fn.Code[block.End-1] == branch.Instr {
			return block.Succs
		}
	}
	return nil
}
