package guard

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A Ruling is one decision on access: the answer of a call, its error, or else a branch.
type Ruling struct {
	Made    *flow.Cond  // under which it is made
	Answer  *flow.Value // a boolean, of which either value may be the refusal; it counts while Err is nil
	Err     *flow.Value
	Refuses *flow.Cond // the side of the branch that refuses
}

// A Point is a place of a run. If Nil is set, it counts as reached only while that is nil.
type Point struct {
	Cond *flow.Cond
	Nil  *flow.Value
}

// Sway tells what say a [Ruling] has in reaching a [Point].
type Sway uint8

// The answers.
const (
	Unreached Sway = iota // it is not reached where the ruling is made
	Unswayed              // whenever it is reached after an admission, it can be after a refusal too
	Swayed
)

// Sways answers for each of some points of a run, and reports whether that could be worked out.
func Sways(p Program, run *flow.Run, ruling Ruling, points []Point) ([]Sway, bool) {
	q := Question{Arrivals: []flow.Site{{Cond: ruling.Made}}, Runs: []*flow.Run{run}, Program: p, detached: true}
	for _, point := range points {
		q.Arrivals = append(q.Arrivals, flow.Site{Cond: point.Cond, Time: run.Frames[0].End})
	}
	return answer(&q, false, func(l *logic) []Sway {
		made, refuses := l.member.holds(ruling.Made), l.member.refuses(ruling)
		if ruling.Answer != nil {
			made, refuses = l.Without(made, refuses), l.member.zero(ruling.Answer)
		}
		grounds := l.Support(refuses)
		after := func(outcome, reached bdd.Formula) bdd.Formula {
			// A refusal may be a panic.
			follows := func(i int) bool { return slices.Contains(grounds, i) || isChoice(l.atoms[i].subject, flow.Panicked) }
			return l.Exists(l.And(l.And(made, outcome), reached), follows)
		}
		sways := make([]Sway, len(points))
		for i, point := range points {
			reached := l.member.holds(point.Cond)
			if point.Nil != nil {
				reached = l.And(reached, l.member.zero(point.Nil))
			}
			switch admitted, refused := after(l.Not(refuses), reached), after(refuses, reached); {
			case admitted == bdd.False && refused == bdd.False:
			case admitted == refused, ruling.Answer == nil && admitted != bdd.False && l.Without(admitted, refused) == bdd.False:
				sways[i] = Unswayed
			default:
				sways[i] = Swayed
			}
		}
		return sways
	})
}

func (r *reader) refuses(ruling Ruling) bdd.Formula {
	if ruling.Err == nil {
		return r.takes(ruling.Refuses)
	}
	r.step = ruling.Made
	return r.truth(ruling.Err)
}
