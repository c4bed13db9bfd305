package guard

import (
	"net/http"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// emptyKeys returns the places where a signature is verified with a key that is empty by default.
func (l *logic) emptyKeys(anyone bdd.Formula) []Lapse {
	var lapses []Lapse
	for _, run := range l.Runs {
		for _, key := range signingKeys(run) {
			empty := l.forAll(l.member.zero(key.Value))
			used := l.And(l.And(anyone, l.member.holds(key.Cond)), l.And(empty, l.member.zero(key.err)))
			defaults := map[int]bool{}
			settings := l.dependsOn(empty, ofSetting)
			for _, i := range settings {
				defaults[i] = l.atoms[i].byDefault()
			}
			if len(settings) > 0 && l.Given(used, defaults) != bdd.False {
				lapses = append(lapses, Lapse{Kind: model.EmptyKey, Cause: l.cause(l.atoms[settings[0]], true, key.Site)})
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
			return arrival.Time > refusal.Time && l.sameRun(arrival, refusal.Site) && l.leadsOn(refusal.Cond, arrival.Cond)
		}
		if !refusal.Written || !slices.ContainsFunc(l.Arrivals, goesOn) {
			continue
		}
		// The fault is in the middleware, not in a helper that writes for it.
		site := refusal.Site
		for site.Frame != nil && site.Frame.Site.Frame != nil && (!handles(site.Frame) || site.Cond == site.Frame.Site.Cond) {
			site = site.Frame.Site
		}
		lapses = append(lapses, Lapse{Kind: model.FallsThrough, Cause: Cause{Site: site}})
	}
	return lapses
}

// leadsOn reports whether a request that has got to one point is shown to be able to get to another.
func (l *logic) leadsOn(from, to *flow.Cond) bool {
	here, there := l.member.holds(from), l.member.holds(to)
	passed := l.Support(here)
	mayMiss := l.Exists(l.Not(there), func(i int) bool { return l.atoms[i].blurred && !slices.Contains(passed, i) })
	return l.Without(here, mayMiss) != bdd.False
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
			if verifies = verifies || len(verdicts) > 0; len(verdicts) > 0 && failed == nil && l.precedes(test) && l.Meet(arrives, l.forger.holds(test.Parent)) {
				failed = test
			}
		}
	}
	if !verifies && !slices.ContainsFunc(l.Refusals, func(r Refusal) bool { return r.Status == http.StatusUnauthorized }) {
		return nil
	}
	if lapses := l.strangersAsViewer(); lapses != nil {
		return lapses
	}
	if failed != nil {
		return []Lapse{{Kind: model.CarriesOn, Cause: Cause{Site: failed.Site()}}}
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
			lapses = append(lapses, Lapse{Kind: model.Anonymous, Cause: Cause{Site: viewer.Site}})
		}
	}
	return lapses
}

// strangersAsViewer returns where a stranger's context is given a value under the key that holds a member's identity.
func (l *logic) strangersAsViewer() []Lapse {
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
		return nil
	}
	return []Lapse{{Kind: model.Anonymous, Cause: Cause{Site: standIns[i].Site}}}
}
