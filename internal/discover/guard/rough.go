package guard

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// A guard that asks caches, an ORM and other services makes too many tests to compare. A rough logic replaces
// each formula that has grown large by one that can be true wherever that is, and false wherever that is.
// So it can show that a caller does not get to a point, but not that one does.

const (
	// maxRoughNodes is the size past which a formula is replaced.
	maxRoughNodes = 64
	maxRoughWork  = 300_000
)

// confirmed returns a verdict, unless its faults may come of leaving out the branches on which start-up refuses their settings.
func confirmed(q *Question, wary bool, v Verdict) Verdict {
	if !v.focused || v.State != model.Conditional || !slices.ContainsFunc(v.Lapses, isFault) {
		return v
	}
	rough := judgeRoughly(q, wary, 0, v.Lapses)
	if rough == nil {
		return v
	}
	// What start-up has checked may be another copy of the configuration than the guard's.
	return Verdict{State: model.Unresolved, Guards: rough.Guards, Verifies: rough.Verifies, Reason: "it is off with a setting that start-up seems to refuse"}
}

func isFault(lapse Lapse) bool { return lapse.Kind != model.OptOut }

// judgeRoughly returns a verdict if no stranger can get in, other than by an opt-out, and else nil.
func judgeRoughly(q *Question, wary bool, levels int, suspects []Lapse) *Verdict {
	if q.Call != nil {
		return nil // there are too many tools
	}
	l := newLogic(q, wary, attempt{maxRoughWork, levels, true})
	l.rough, l.suspects = map[bdd.Formula]bdd.Formula{}, suspects
	if l.unlessOptedOut(l.Or(l.nobody.arrives(), l.forger.arrives())) != bdd.False || l.mayRememberForgery() {
		return nil
	}
	v := l.judge()
	if l.Full() || v.State == model.Open || v.State == model.Unresolved || slices.ContainsFunc(v.Lapses, isFault) {
		return nil // it may only be for want of detail
	}
	return &v
}

// mayRememberForgery reports whether a credential that has failed may be put in a table. It takes detail to tell what comes of that.
func (l *logic) mayRememberForgery() bool {
	isOfForger := func(store *flow.Store) bool {
		return remembersCredential(store) && l.forger.holds(store.Cond) != bdd.False
	}
	return slices.ContainsFunc(l.Runs, func(run *flow.Run) bool { return slices.ContainsFunc(run.Stores, isOfForger) })
}

// bounded returns f, or what a rough logic has in its place.
func (r *reader) bounded(f bdd.Formula) bdd.Formula {
	if r.rough == nil || r.Full() {
		return f
	}
	small, ok := r.rough[f]
	if ok {
		return small
	}
	if small = f; r.Exceeds(small, maxRoughNodes) {
		small = r.blur(small, func(i int) bool { return r.atoms[i].class != ofSetting })
	}
	if r.Exceeds(small, maxRoughNodes) {
		small = r.blur(small, func(i int) bool { return r.atoms[i].class != ofSetting || !r.isOptOut(i) && !r.isSuspect(i) })
	}
	r.rough[f] = small
	return small
}

func (l *logic) isSuspect(i int) bool {
	return slices.ContainsFunc(l.suspects, func(lapse Lapse) bool { return lapse.Setting == l.settingName(l.atoms[i].subject) })
}

// blur replaces some atoms of f by two: one for the answers about a credential among them, and one for the rest.
// That keeps in sight whether f can hold with no such answer.
func (r *reader) blur(f bdd.Formula, dropped func(int) bool) bdd.Formula {
	isAnswer := func(i int) bool { return dropped(i) && r.isAnswer(i) }
	answered, unanswered, always := r.Exists(f, dropped), r.Exists(r.whatever(f, isAnswer), dropped), r.whatever(f, dropped)
	fresh := func(a atom) bdd.Formula {
		a.subject, a.step, a.blurred = &flow.Value{Kind: flow.Unknown}, cmp.Or(r.step, r.end.Cond), true
		return r.atom(atomKey{subject: a.subject}, func() *atom { return &a })
	}
	otherwise := r.If(fresh(atom{class: ofRequest}), unanswered, always)
	return r.If(fresh(atom{class: ofCredential, matches: true}), answered, otherwise)
}
