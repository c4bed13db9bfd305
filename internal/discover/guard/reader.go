package guard

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A reader turns conditions into formulas, for one kind of caller.
type reader struct {
	*logic
	steps, joins map[*flow.Cond]bdd.Formula
	zeros        map[*flow.Value]bdd.Formula
	loans        map[*flow.Call]bdd.Formula
	step         *flow.Cond // that is being read
}

func newReader(l *logic) *reader {
	r := &reader{logic: l, steps: map[*flow.Cond]bdd.Formula{}, joins: map[*flow.Cond]bdd.Formula{}, zeros: map[*flow.Value]bdd.Formula{}, loans: map[*flow.Call]bdd.Formula{}}
	for _, run := range l.Runs {
		r.steps[run.Cond] = bdd.True // the request is made
	}
	return r
}

// arrives returns when the caller gets to the place in question.
func (r *reader) arrives() bdd.Formula {
	f := r.admitted()
	switch call := r.Call; {
	case call == nil:
		return f
	case call.Work != nil:
		return r.And(f, r.holds(call.Work))
	default:
		succeeds := bdd.False
		for _, ret := range call.Returns {
			if good := r.over(ret.Values[0], func(result *flow.Value) bdd.Formula { return bdd.Of(!call.Failed(result)) }); good != bdd.False {
				succeeds = r.Or(succeeds, r.And(r.holds(ret.Cond), r.And(good, r.zero(ret.Values[len(ret.Values)-1]))))
			}
		}
		return r.And(f, succeeds)
	}
}

// admitted returns when the caller gets past the middleware.
func (r *reader) admitted() bdd.Formula {
	if r.Call != nil && r.Call.Alone {
		return bdd.True
	}
	f := bdd.False
	for _, site := range r.Arrivals {
		f = r.Or(f, r.holds(site.Cond))
	}
	return f
}

func (r *reader) holds(c *flow.Cond) bdd.Formula {
	for _, run := range r.Runs {
		if (r.detached || r.Call != nil && r.Call.Alone) && flow.Common(c, run.Cond) == run.Cond {
			return r.below(c, run.Cond)
		}
	}
	return r.below(c, nil)
}

// below returns when c holds, given that outer does.
func (r *reader) below(c, outer *flow.Cond) bdd.Formula {
	if outer != nil {
		outer = flow.Common(c, outer)
	}
	var chain []*flow.Cond
	for ; c != outer && c.Parent != nil; c = c.Parent {
		chain = append(chain, c)
	}
	f := bdd.True
	for _, step := range slices.Backward(chain) {
		if f = r.bounded(r.And(f, r.takes(step))); f == bdd.False {
			break
		}
	}
	return f
}

// takes returns when the last test of c comes out as c says.
func (r *reader) takes(c *flow.Cond) bdd.Formula {
	f, ok := r.steps[c]
	if ok || r.Full() {
		return f
	}
	outer := r.step
	if c.Frame != nil || outer == nil {
		r.step = c
	}
	switch aside := r.focus != nil && !r.focus.matters(c); {
	case aside && r.focus.taken(c):
		f = bdd.Of(c.Holds)
	case aside && c.Other() != nil && r.focus.taken(c.Other()):
		f = bdd.Of(!c.Holds)
	case aside && c.Test.Kind != flow.Reached:
		f = r.atom(atomKey{subject: c.Test, test: "aside"}, func() *atom { return &atom{class: ofRequest, subject: c.Test, step: r.step} })
	case c.Test.Kind == flow.Reached && c.Holds && r.focus != nil && r.focus.isShared(c):
		f = r.mayJoin(c)
	case c.Test.Kind == flow.Reached:
		for _, alt := range c.Test.Alts {
			f = r.bounded(r.Or(f, r.below(alt.When, c.Parent)))
		}
	case isBlurred(c):
		f = r.Not(r.atom(atomKey{subject: c.Test}, func() *atom { return &atom{class: ofRequest, subject: c.Test, step: r.step, blurred: true} }))
	case c.StoredWhen() != nil:
		f = r.And(r.truth(c.Test), r.fillsKey(c.StoredWhen()))
	default:
		f = r.truth(c.Test)
	}
	if f = r.bounded(f); !c.Holds {
		f = r.Not(f)
	}
	r.step, r.steps[c] = outer, f
	return f
}

// mayJoin returns the settings with which start-up can get to a point where ways meet. It leaves the branches that do not matter open.
func (r *reader) mayJoin(c *flow.Cond) bdd.Formula {
	f, ok := r.joins[c]
	if ok {
		return f
	}
	for _, alt := range c.Test.Alts {
		way := bdd.True
		for step, outer := alt.When, flow.Common(alt.When, c.Parent); step != outer; step = step.Parent {
			switch {
			case !r.focus.matters(step):
			case step.Holds && step.Test.Kind == flow.Reached:
				way = r.bounded(r.And(way, r.mayJoin(step)))
			default:
				way = r.bounded(r.And(way, r.takes(step)))
			}
		}
		f = r.bounded(r.Or(f, way))
	}
	r.joins[c] = f
	return f
}

// over asks about each value that v may be.
func (r *reader) over(v *flow.Value, ask func(*flow.Value) bdd.Formula) bdd.Formula {
	if r.focus != nil {
		v = cmp.Or(r.focus.settingIn(v), v)
	}
	if v.Kind != flow.Choice {
		return ask(v)
	}
	// Each test is read just before the value that it selects, which keeps the formula small.
	top, f, otherwise := topOf(v), bdd.False, bdd.True
	add := func(value *flow.Value, when bdd.Formula) {
		if when = r.And(otherwise, when); when != bdd.False {
			f, otherwise = r.bounded(r.Or(f, r.And(when, r.over(value, ask)))), r.bounded(r.Without(otherwise, when))
		}
	}
	for _, alt := range v.Alts {
		add(alt.Value, r.byPanic(alt.When, top)) // a panic cuts short whichever other way the function would have gone
	}
	// The last alternative has all the remaining cases, unless another has had more ways than its condition tells.
	rest, alts := v.Alts[len(v.Alts)-1], v.Alts[:len(v.Alts)-1]
	if i := slices.IndexFunc(alts, func(alt flow.Alt) bool { return isBlurred(alt.When) }); i >= 0 {
		rest, alts = alts[i], v.Alts
	}
	for _, alt := range alts {
		add(alt.Value, r.And(r.below(alt.When, top), r.carried(alt.Value)))
	}
	add(rest.Value, bdd.True)
	return f
}

// isBlurred reports whether c stands for more ways to a point than the evaluator keeps apart.
func isBlurred(c *flow.Cond) bool { return c.Parent != nil && isOwnChoice(c.Test) && c.Other() == nil }

// byPanic returns when c holds, given outer, only because a function has panicked and recovered.
func (r *reader) byPanic(c, outer *flow.Cond) bdd.Formula {
	if !r.recovers {
		return bdd.False
	}
	f, calm := r.below(c, outer), map[int]bool{}
	for _, i := range r.Support(f) {
		if isChoice(r.atoms[i].subject, flow.Panicked) {
			calm[i] = true // an atom holds if its subject is false
		}
	}
	return r.Without(f, r.Given(f, calm))
}

// anyRecovers reports whether a function with results, in any of the runs, can return after a panic.
func anyRecovers(runs []*flow.Run) bool {
	recovered := func(ret flow.Return) bool { return ret.Recovered && len(ret.Values) > 0 }
	return slices.ContainsFunc(runs, func(run *flow.Run) bool {
		return slices.ContainsFunc(run.Frames, func(f *flow.Frame) bool { return slices.ContainsFunc(f.Returns, recovered) })
	})
}

// carried returns when the request's context holds v, for a value that a tool has found there.
func (r *reader) carried(v *flow.Value) bdd.Formula {
	if r.Call == nil || v.Kind == flow.Zero {
		return bdd.True
	}
	f, stored := bdd.False, false
	for _, store := range r.Stores {
		if v == store.Value || v == store.Value.Unbox() && !v.Symbolic() {
			f, stored = r.Or(f, r.holds(store.Cond)), true
		}
	}
	return r.Or(f, bdd.Of(!stored))
}

// fillsKey returns when the request's context holds anything under the keys that it is given under a condition.
// A tool may ask no more than whether something is there.
func (r *reader) fillsKey(when *flow.Cond) bdd.Formula {
	keys := map[string]bool{}
	for _, store := range r.Stores {
		if store.Cond == when {
			keys[store.Key] = true
		}
	}
	if r.Call == nil || len(keys) == 0 {
		return bdd.True
	}
	f := bdd.False
	for _, store := range r.Stores {
		if keys[store.Key] {
			f = r.Or(f, r.holds(store.Cond))
		}
	}
	return f
}
