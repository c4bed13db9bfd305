package token

import "fmt"

// Learnt lists what the scenes so far have shown of the whole program. It only grows, and no scene's record depends on it.
func (t *Tracker) Learnt() []string {
	facts := t.trippers.Learnt()
	note := func(fact string, holds bool) {
		if holds {
			facts = append(facts, fact)
		}
	}
	note("a credential is read", t.anyRead)
	note("a tool is served", t.anyTool)
	note("a tool compares no audience", t.anyToolTrusts)
	for i, e := range t.routes.Endpoints {
		if x := t.exposures[e]; x != nil {
			for j, holds := range []bool{x.gains, x.harmless, x.asks, x.withOwnClient, x.handsOn, x.forAll, x.holdsSecret} {
				// Once a stranger gains anything, no scene adds to the rest.
				note(fmt.Sprint("exposure ", i, j), holds || x.gains)
			}
		}
	}
	return facts
}
