package guard

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// PrivatePath stands for the paths that no list of public ones names.
const PrivatePath = "/\x01private"

// Exempting returns a test of a credential that a request for a private path
// meets on its way to an arrival, and one for the paths of q is spared. It returns nil if there is none.
func Exempting(q Question) *flow.Cond {
	if q.branchesOnPath() == nil {
		return nil
	}
	met := func(paths []string) []*flow.Cond {
		q.Paths = paths
		tests, _ := answer(&q, false, (*logic).verdictsMet)
		return tests
	}
	own := met(q.Paths)
	for _, test := range met([]string{PrivatePath}) {
		if !slices.Contains(own, test) {
			return test
		}
	}
	return nil
}

// verdictsMet returns the tests, in functions that start before the arrival, that only a genuine credential passes.
func (l *logic) verdictsMet() []*flow.Cond {
	var met []*flow.Cond
	for _, run := range l.Runs {
		for _, test := range run.Tests {
			if l.precedes(test) && l.member.holds(test.Parent) != bdd.False && l.failsForgers(test) {
				met = append(met, test)
			}
		}
	}
	return met
}
