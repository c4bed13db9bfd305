package guard

import (
	"slices"

	"github.com/mcplint/mcplint/internal/bdd"
	"github.com/mcplint/mcplint/internal/flow"
)

// switches returns the settings that turn a guard off.
func (l *logic) switches(anyone, refused bdd.Formula) []Lapse {
	closed := l.forSomeRequest(refused)
	open := l.Without(l.forSomeRequest(anyone), closed)

	var optOuts, unset, others []Lapse
	leftAlone := map[int]bool{}
	for _, i := range l.dependsOn(open, ofSetting) {
		a := l.atoms[i]
		// An opt-out may also be what lets the program start with no secret.
		needed := l.Without(l.Given(open, map[int]bool{i: !a.byDefault()}), l.Given(open, map[int]bool{i: a.byDefault()})) != bdd.False
		if needed && isOptOut(l.settingName(a.subject), a) && (l.opens(i, !a.byDefault(), open, closed) || !slices.Contains(l.Support(closed), i)) {
			leftAlone[i] = a.byDefault()
			optOuts = append(optOuts, l.lapse(OptOut, i, !a.byDefault()))
		}
	}
	open, closed = l.Given(open, leftAlone), l.Given(closed, leftAlone)

	for _, i := range l.dependsOn(open, ofSetup) {
		leftAlone[i] = true
		if l.opens(i, false, open, closed) {
			others = append(others, Lapse{Kind: SetupFailed, Site: l.branchOn(i), Setting: l.atoms[i].subject.Call.Short(), When: "fails"})
		}
	}
	if working := l.Given(open, leftAlone); working != bdd.False {
		open, closed, others = working, l.Given(closed, leftAlone), nil
	} else {
		return append(others[:min(len(others), 1)], optOuts...)
	}

	defaults := map[int]bool{}
	for _, i := range l.dependsOn(open, ofSetting) {
		switch a := l.atoms[i]; {
		case l.opens(i, a.byDefault(), open, closed):
			defaults[i] = a.byDefault()
			unset = append(unset, l.lapse(Unset, i, a.byDefault()))
		case l.opens(i, !a.byDefault(), open, closed):
			defaults[i] = a.byDefault()
			others = append(others, l.lapse(SideDoor, i, !a.byDefault()))
		}
	}
	found := unset
	if l.Given(open, defaults) == bdd.False {
		found = others
	}
	for i := range found {
		found[i].Local = l.tiedToAddress()
	}
	// Several settings that are tested in one place are one fault.
	found = slices.CompactFunc(found, func(a, b Lapse) bool { return a.Site.Pos() == b.Site.Pos() })
	return append(found, optOuts...)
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
	seen := map[*flow.Cond]bool{}
	var visit func(*flow.Cond)
	visit = func(c *flow.Cond) {
		for ; c.Parent != nil && !seen[c]; c = c.Parent {
			seen[c] = true
			if c.Test.Kind == flow.Reached {
				for _, alt := range c.Test.Alts {
					visit(alt.When)
				}
			} else if c.Instr != nil && c.Pos().IsValid() && slices.Contains(l.Support(l.member.takes(c)), i) && better(c, best) {
				best = c
			}
		}
	}
	for _, site := range l.Arrivals {
		visit(site.Cond)
	}
	if best == nil {
		best = l.atoms[i].step
	}
	return siteOf(best)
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
				lapses = append(lapses, Lapse{Kind: EmptyKey, Site: key.Site, Setting: l.settingName(l.atoms[settings[0]].subject), When: "is unset"})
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
	arrives := l.forger.arrives()
	var failed *flow.Cond
	verifies := false
	for _, run := range l.Runs {
		for _, test := range run.Tests {
			if !test.Test.Has(flow.FromCredential) || !slices.ContainsFunc(l.Support(l.member.takes(test)), func(i int) bool { return l.atoms[i].verifies }) {
				continue
			}
			if verifies = true; failed == nil && l.And(arrives, l.forger.holds(test.Parent)) != bdd.False {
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
				identities[store.Key] = true
			} else if v.Kind != flow.Bool && l.member.zero(v) != bdd.True {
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
