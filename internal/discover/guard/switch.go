package guard

import (
	"maps"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// switches returns the settings that turn a guard off, and whether they explain all the cases in which it is.
func (l *logic) switches(anyone, refused bdd.Formula) (lapses []Lapse, explained bool) {
	closed := l.forSomeRequest(refused)
	open := l.Without(l.forSomeRequest(anyone), closed)

	// A setting that is needed to serve at all, as one for plain HTTP, does not turn the guard off.
	servedWithout := func(i int) bool { return l.Given(anyone, map[int]bool{i: l.atoms[i].byDefault()}) != bdd.False }
	var optOuts, failures []Lapse
	leftAlone := map[int]bool{}
	for _, i := range l.dependsOn(open, ofSetting) {
		// An opt-out may also be what lets the program start with no secret.
		if a := l.atoms[i]; l.isOptOut(i) && l.opens(i, !a.byDefault(), open, l.Not(open)) && servedWithout(i) {
			leftAlone[i] = a.byDefault()
		}
	}
	for _, i := range l.sufficient(leftAlone, open) {
		optOuts = append(optOuts, l.lapse(model.OptOut, i, !leftAlone[i]))
	}
	open, closed = l.Given(open, leftAlone), l.Given(closed, leftAlone)

	for _, i := range l.dependsOn(open, ofSetup) {
		leftAlone[i] = true // no error
		if failures == nil && l.opens(i, false, open, closed) {
			failures = []Lapse{{Kind: model.SetupFailed, Cause: Cause{Site: l.branchOn(i), Setting: l.atoms[i].subject.Call.Short(), When: "fails"}}}
		}
	}
	if working := l.Given(open, leftAlone); working != bdd.False {
		lapses = l.settingsThatOpen(working, l.Given(closed, leftAlone))
	} else {
		lapses = failures
	}
	// Turning off what is off by default is no fault of its own.
	optOuts = slices.DeleteFunc(optOuts, func(optOut Lapse) bool {
		return slices.ContainsFunc(lapses, func(lapse Lapse) bool { return lapse.Setting == optOut.Setting })
	})
	return append(lapses, optOuts...), lapses != nil || open == bdd.False
}

// sufficient returns those of some opt-outs that open an endpoint with the others at their defaults, or all if none does.
// The rest only help the program to start, as one for another service's certificate does.
func (l *logic) sufficient(defaults map[int]bool, open bdd.Formula) []int {
	all := slices.Sorted(maps.Keys(defaults))
	alone := slices.DeleteFunc(slices.Clone(all), func(i int) bool {
		taken := maps.Clone(defaults)
		taken[i] = !taken[i]
		return l.Given(open, taken) == bdd.False
	})
	if len(alone) == 0 {
		return all
	}
	return alone
}

// unlessOptedOut narrows f to the settings that leave each opt-out alone. With one taken, no other way past the guard matters.
func (l *logic) unlessOptedOut(f bdd.Formula) bdd.Formula {
	for _, i := range l.dependsOn(f, ofSetting) {
		if l.isOptOut(i) {
			f = l.And(f, l.If(l.Var(i), bdd.Of(l.atoms[i].byDefault()), bdd.Of(!l.atoms[i].byDefault())))
		}
	}
	return f
}

// settingsThatOpen returns the settings that tell the open cases from the closed ones.
func (l *logic) settingsThatOpen(open, closed bdd.Formula) []Lapse {
	// Where settings have to agree with each other, changing one alone may only stop the program.
	parts := func(i int, value bool, open, closed bdd.Formula) bool {
		return l.Given(open, map[int]bool{i: !value}) == bdd.False && l.Given(closed, map[int]bool{i: value}) == bdd.False
	}
	var byDefault []int
	var sideDoors []Lapse
	defaults := map[int]bool{}
	for _, opens := range []func(int, bool, bdd.Formula, bdd.Formula) bool{l.opens, parts} {
		for _, i := range l.dependsOn(open, ofSetting) {
			switch usual := l.atoms[i].byDefault(); {
			case opens(i, usual, open, closed):
				defaults[i], byDefault = usual, append(byDefault, i)
			case opens(i, !usual, open, closed):
				defaults[i], sideDoors = usual, append(sideDoors, l.lapse(model.SideDoor, i, !usual))
			}
		}
		if len(defaults) > 0 {
			break
		}
	}
	lapses := l.unset(byDefault, defaults, open)
	if l.Given(open, defaults) == bdd.False && sideDoors != nil {
		lapses = sideDoors
	}
	for i := range lapses {
		lapses[i].Local = l.tiedToAddress()
		if lapses[i].Local && l.admitsWildcard() {
			lapses[i].Local, lapses[i].Wildcard = false, true
		}
	}
	// Several settings that are tested in one place are one fault.
	return slices.CompactFunc(lapses, func(a, b Lapse) bool { return a.Site.Pos() == b.Site.Pos() })
}

// unset describes the settings that leave a guard off by default. Those of which any one turns it on are one fault.
func (l *logic) unset(opening []int, defaults map[int]bool, open bdd.Formula) []Lapse {
	var each []Lapse
	var all *Lapse
	for _, i := range opening {
		lapse, set := l.lapse(model.Unset, i, defaults[i]), maps.Clone(defaults)
		switch set[i] = !set[i]; {
		case l.Given(open, set) != bdd.False:
			each = append(each, lapse)
		case all == nil:
			all = &lapse
		case lapse.Site.Frame == all.Site.Frame && l.Given(l.member.holds(lapse.Site.Cond.Parent), defaults) != bdd.False:
			all.Site = lapse.Site
		}
	}
	if all != nil {
		return []Lapse{*all}
	}
	return each
}

func (l *logic) lapse(kind model.LapseKind, i int, holds bool) Lapse {
	a := l.atoms[i]
	lapse := Lapse{Kind: kind, Cause: l.cause(a, holds, l.branchOn(i))}
	if a.subject.Text == flow.Platform {
		lapse.Kind, lapse.Cause = model.SideDoor, Cause{Site: lapse.Site, Setting: flow.Platform, When: "names a certain system"}
	} else if kind == model.Unset && a.compared != nil && !slices.Contains(l.Support(l.member.arrives()), i) {
		lapse.Kind, lapse.Site = model.EmptyToken, a.compared.Site()
	}
	return lapse
}

// branchOn returns the branch that an atom decides: of those on the way to an arrival, the one that the code takes last.
func (l *logic) branchOn(i int) flow.Site {
	var best *flow.Cond
	for _, c := range l.branches() {
		if better(c, best) && l.decides(i, c) {
			best = c
		}
	}
	if best == nil {
		best = l.atoms[i].step
	}
	return best.Site()
}

// branches returns those that own code takes on the way to an arrival, latest first.
func (l *logic) branches() []*flow.Cond {
	var branches []*flow.Cond
	seen := map[*flow.Cond]bool{}
	var visit func(*flow.Cond)
	visit = func(c *flow.Cond) {
		for ; c.Parent != nil && !seen[c]; c = c.Parent {
			if seen[c] = true; c.Test.Kind == flow.Reached {
				for _, alt := range c.Test.Alts {
					visit(alt.When)
				}
			} else if c.Pos().IsValid() {
				branches = append(branches, c)
			}
		}
	}
	for _, site := range l.Arrivals {
		visit(site.Cond)
	}
	return branches
}

// decides reports whether a branch depends on an atom, and not on who the caller is.
func (l *logic) decides(i int, c *flow.Cond) bool {
	takes := l.member.takes(c)
	return slices.Contains(l.Support(takes), i) && len(l.dependsOn(takes, ofCredential))+len(l.dependsOn(takes, ofOrigin)) == 0
}

// better prefers the test of the setting itself to a test of what a helper made of it, and then the later one.
func better(c, best *flow.Cond) bool {
	if best == nil {
		return true
	}
	if isError(rootOperand(c.Test)) != isError(rootOperand(best.Test)) {
		return !isError(rootOperand(c.Test))
	}
	return c.Frame.Site.Time > best.Frame.Site.Time
}

func rootOperand(test *flow.Value) *flow.Value {
	for test.Kind == flow.Operation {
		test = test.Args[0]
	}
	for _, leaf := range test.Leaves() {
		if leaf.Kind != flow.Zero {
			return leaf
		}
	}
	return test
}
