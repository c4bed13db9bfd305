package guard

import (
	"slices"
	"strconv"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// Spell returns the strings that v may be when no setting is set, other than
// those that the program needs in order to start. A part that is not known is a [flow.Hole].
func Spell(v *flow.Value) []string {
	return speller{flow.Defaults(), map[*flow.Cond]flow.Answer{}}.spell(v, 0)
}

type speller struct {
	*flow.World
	steps map[*flow.Cond]flow.Answer
}

func (s speller) spell(v *flow.Value, depth int) []string {
	const maxDepth, maxTexts = 12, 16
	var texts []string
	switch v = v.Unbox(); {
	case v.Kind == flow.Int:
		return []string{strconv.FormatInt(v.Int, 10)}
	case v.Scalar():
		return []string{v.Text}
	case depth > maxDepth:
	case v.Kind == flow.Choice:
		top := topOf(v)
		for _, alt := range v.Alts {
			switch s.holds(alt.When, top) {
			case flow.Yes:
				return s.spell(alt.Value, depth+1)
			case flow.Maybe:
				texts = append(texts, s.spell(alt.Value, depth+1)...)
			}
		}
	case v.Kind == flow.Concat:
		texts = []string{""}
		for _, part := range v.Args {
			var longer []string
			for _, tail := range s.spell(part, depth+1) {
				for _, head := range texts {
					longer = append(longer, head+tail)
				}
			}
			texts = longer[:min(len(longer), maxTexts)]
		}
	case v.Kind == flow.Setting:
		return s.spell(v.Args[0], depth+1)
	case v.Kind == flow.Result && v.Call.Pkg == "strconv" && v.Int == 0:
		return s.spell(v.Call.Arg(0), depth+1)
	default:
		if constant := s.Constant(v); constant != nil {
			return s.spell(constant, depth+1)
		}
	}
	if len(texts) == 0 {
		return []string{flow.Hole}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// holds tells whether c holds by default, given that outer does and that nothing fails.
func (s speller) holds(c, outer *flow.Cond) flow.Answer {
	answer := flow.Yes
	for outer = flow.Common(c, outer); c != outer && answer != flow.No; c = c.Parent {
		if !c.Assumed() {
			answer = min(answer, s.step(c))
		}
	}
	return answer
}

// step tells whether the last test of c comes out as c says.
func (s speller) step(c *flow.Cond) flow.Answer {
	answer, known := s.steps[c]
	if known {
		return answer
	}
	if answer = flow.No; c.Test.Kind != flow.Reached {
		answer = s.Truth(c.Test)
	} else {
		for _, alt := range c.Test.Alts {
			answer = max(answer, s.holds(alt.When, c.Parent))
		}
	}
	if !c.Holds {
		answer = -answer
	}
	s.steps[c] = answer
	return answer
}

// topOf returns the condition that all the alternatives of a choice lie within.
func topOf(choice *flow.Value) *flow.Cond {
	top := choice.Alts[0].When
	for _, alt := range choice.Alts {
		top = flow.Common(top, alt.When)
	}
	return top
}
