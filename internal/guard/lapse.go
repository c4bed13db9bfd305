package guard

import (
	"maps"
	"slices"

	"github.com/mcplint/mcplint/internal/bdd"
	"github.com/mcplint/mcplint/internal/flow"
)

// switches returns the settings that turn a guard off, and whether they explain all the cases in which it is.
func (l *logic) switches(anyone, refused bdd.Formula) (lapses []Lapse, explained bool) {
	closed := l.forSomeRequest(refused)
	open := l.Without(l.forSomeRequest(anyone), closed)

	var optOuts, failures []Lapse
	leftAlone := map[int]bool{}
	for _, i := range l.dependsOn(open, ofSetting) {
		// An opt-out may also be what lets the program start with no secret.
		if a := l.atoms[i]; isOptOut(l.settingName(a.subject), a) && l.opens(i, !a.byDefault(), open, l.Not(open)) {
			leftAlone[i] = a.byDefault()
			optOuts = append(optOuts, l.lapse(OptOut, i, !a.byDefault()))
		}
	}
	open, closed = l.Given(open, leftAlone), l.Given(closed, leftAlone)

	for _, i := range l.dependsOn(open, ofSetup) {
		leftAlone[i] = true // no error
		if failures == nil && l.opens(i, false, open, closed) {
			failures = []Lapse{{Kind: SetupFailed, Site: l.branchOn(i), Setting: l.atoms[i].subject.Call.Short(), When: "fails"}}
		}
	}
	if working := l.Given(open, leftAlone); working != bdd.False {
		lapses = l.settingsThatOpen(working, l.Given(closed, leftAlone))
	} else {
		lapses = failures
	}
	return append(lapses, optOuts...), lapses != nil || open == bdd.False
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
				defaults[i], sideDoors = usual, append(sideDoors, l.lapse(SideDoor, i, !usual))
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
	}
	// Several settings that are tested in one place are one fault.
	return slices.CompactFunc(lapses, func(a, b Lapse) bool { return a.Site.Pos() == b.Site.Pos() })
}

// unset describes the settings that leave a guard off by default. Those of which any one turns it on are one fault.
func (l *logic) unset(opening []int, defaults map[int]bool, open bdd.Formula) []Lapse {
	var each []Lapse
	var all *Lapse
	for _, i := range opening {
		lapse, set := l.lapse(Unset, i, defaults[i]), maps.Clone(defaults)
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

func (l *logic) lapse(kind LapseKind, i int, holds bool) Lapse {
	a := l.atoms[i]
	lapse := Lapse{Kind: kind, Site: l.branchOn(i), Setting: l.settingName(a.subject), When: a.when(holds)}
	if kind == Unset && a.compared != nil && !slices.Contains(l.Support(l.member.arrives()), i) {
		lapse.Kind, lapse.Site = EmptyToken, siteOf(a.compared)
	}
	return lapse
}

// tiedToAddress reports whether the program tests its address before it serves with no guard.
func (l *logic) tiedToAddress() bool {
	if l.Address == nil {
		return false
	}
	sources := map[*flow.Value]bool{}
	l.end.Walk(l.Address, func(v *flow.Value) bool {
		sources[v] = v.Symbolic() && l.settingName(v) != ""
		return !sources[v]
	})
	return slices.ContainsFunc(l.atoms, func(a *atom) bool {
		call := a.subject.From()
		local := call != nil && call.Name == "IsLoopback" || a.constant != nil && (a.constant.Text == "localhost" || a.constant.Text == "127.0.0.1")
		return local && l.end.Find(a.subject, func(v *flow.Value) bool { return sources[v] }) != nil
	})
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
	return siteOf(best)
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

// emptyKeys returns the places where a signature is verified with a key that is empty by default.
func (l *logic) emptyKeys(anyone bdd.Formula) []Lapse {
	var lapses []Lapse
	for _, run := range l.Runs {
		for _, key := range signingKeys(run) {
			empty := l.forAll(l.member.zero(key.Value))
			used := l.And(l.And(anyone, l.member.holds(key.Cond)), empty)
			defaults := map[int]bool{}
			settings := l.dependsOn(empty, ofSetting)
			for _, i := range settings {
				defaults[i] = l.atoms[i].byDefault()
			}
			if len(settings) > 0 && l.Given(used, defaults) != bdd.False {
				lapses = append(lapses, Lapse{Kind: EmptyKey, Site: key.Site, Setting: l.settingName(l.atoms[settings[0]].subject), When: l.atoms[settings[0]].when(true)})
			}
		}
	}
	return lapses
}

// fallThroughs returns the refusals after which the request still arrives.
func (l *logic) fallThroughs() []Lapse {
	var lapses []Lapse
	for _, refusal := range l.Refusals {
		goesOn := func(arrival flow.Site) bool {
			return arrival.Time > refusal.Time && l.sameRun(arrival, refusal.Site) &&
				l.And(l.member.holds(refusal.Cond), l.member.holds(arrival.Cond)) != bdd.False
		}
		if !refusal.Written || !slices.ContainsFunc(l.Arrivals, goesOn) {
			continue
		}
		// The fault is in the middleware, not in a helper that writes for it.
		site := refusal.Site
		for site.Frame != nil && site.Frame.Site.Frame != nil && (!handles(site.Frame) || site.Cond == site.Frame.Site.Cond) {
			site = site.Frame.Site
		}
		lapses = append(lapses, Lapse{Kind: FallsThrough, Site: site})
	}
	return lapses
}

func (l *logic) sameRun(a, b flow.Site) bool {
	return slices.ContainsFunc(l.Runs, func(run *flow.Run) bool {
		return flow.Common(flow.Common(a.Cond, b.Cond), run.Cond) == run.Cond
	})
}

// ignoredFailures returns where a verification fails and the request goes on, for a route that refuses no forger.
func (l *logic) ignoredFailures() []Lapse {
	arrives, heeded := l.forger.arrives(), l.Support(l.member.arrives())
	var failed *flow.Cond
	verifies := false
	for _, run := range l.Runs {
		for _, test := range run.Tests {
			if !test.Test.Has(flow.FromCredential) {
				continue
			}
			verdicts := slices.DeleteFunc(l.Support(l.member.takes(test)), func(i int) bool { return !l.atoms[i].verifies() })
			if slices.ContainsFunc(verdicts, func(i int) bool { return slices.Contains(heeded, i) }) {
				return nil // a forger gets in, if at all, in some other way
			}
			if verifies = verifies || len(verdicts) > 0; len(verdicts) > 0 && failed == nil && l.Meet(arrives, l.forger.holds(test.Parent)) {
				failed = test
			}
		}
	}
	if !verifies {
		return nil
	}
	if site, ok := l.defaultViewer(); ok {
		return []Lapse{{Kind: Anonymous, Site: site}}
	}
	if failed != nil {
		return []Lapse{{Kind: CarriesOn, Site: siteOf(failed)}}
	}
	return nil
}

// standInViewers returns where a caller whom the claims do not identify is given a fixed viewer.
func (l *logic) standInViewers() []Lapse {
	identifies := func(viewer Store) bool { return viewer.Find(viewer.Value, isCredential) != nil }
	var lapses []Lapse
	for _, viewer := range l.Viewers {
		fixed := !identifies(viewer) && !viewer.Value.IsNil() && slices.ContainsFunc(l.Viewers, identifies)
		if fixed && l.nobody.below(viewer.Cond, viewer.Frame.Site.Cond) != bdd.False {
			lapses = append(lapses, Lapse{Kind: Anonymous, Site: viewer.Site})
		}
	}
	return lapses
}

// defaultViewer returns where a stranger's context is given a value under the key that holds a member's identity.
func (l *logic) defaultViewer() (flow.Site, bool) {
	forStrangers := func(f func(*reader) bdd.Formula) bool {
		return l.And(f(l.nobody), l.nobody.arrives()) != bdd.False || l.And(f(l.forger), l.forger.arrives()) != bdd.False
	}
	identities := map[string]bool{}
	var standIns []Store
	for _, store := range l.Stores {
		for _, option := range store.Value.Unbox().Options(store.Cond) {
			v := option.Value
			stored := func(r *reader) bdd.Formula { return r.And(r.holds(store.Cond), r.holds(option.When)) }
			if v.Has(flow.FromCredential) || !forStrangers(stored) {
				identities[store.Key] = identities[store.Key] || stored(l.member) != bdd.False
			} else if v.Kind != flow.Bool && !v.Has(flow.FromRequest) && l.member.zero(v) != bdd.True {
				standIns = append(standIns, store)
			}
		}
	}
	i := slices.IndexFunc(standIns, func(store Store) bool { return identities[store.Key] })
	if i < 0 {
		return flow.Site{}, false
	}
	return standIns[i].Site, true
}
