package access

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/data"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/model"
)

// ignores reports whether the run is shown to do its work whatever the verdict.
func (f *finder) ignores(p guard.Program, v *Verdict) bool {
	entry := f.run.Frames[0]
	if v.Checker != nil && (!v.isRead() || isOverwrittenInLoop(v.Site)) {
		return f.acts(entry.Site.Time, v.Time, ^model.EffectKind(0)) || f.acts(v.Checker.End, entry.End, ^model.EffectKind(0))
	}
	if f.leavesSight(v) {
		return false
	}
	unswayed := func(points []guard.Point) (some, all bool) {
		sways, known := guard.Sways(p, f.run, v.ruling, points)
		return slices.Contains(sways, guard.Unswayed), known && !slices.Contains(sways, guard.Swayed)
	}
	changes, reads := f.work(v)
	changed, _ := unswayed(changes)
	if v.Inside(func(f *flow.Frame) bool { return f.How == flow.Deferred }) != nil && changed {
		return true // an error comes too late
	}
	succeeds, alike := unswayed(successes(entry))
	if _, sameWork := unswayed(slices.Concat(changes, reads)); !succeeds || !alike || !sameWork {
		return false
	}
	// In a loop, or where nothing changes, a refusal may only leave something out of the answer.
	if changed {
		return !v.InLoop() || f.changesRecord(v)
	}
	answer := v.answerOf(entry)
	_, sameAnswer := unswayed(answer.shapes)
	return sameAnswer && !answer.tellsOutcome && (!v.InLoop() || answer.listsRecord)
}

// isRead reports whether code makes use of a result by which the checker may refuse.
func (v *Verdict) isRead() bool {
	return usesResult(v.Checker, len(v.Checker.Func.Signature().Results)-1) || v.IsYesOrNo() && usesResult(v.Checker, 0)
}

// leavesSight reports whether a verdict may come back from a library or over a channel, as from an errgroup.
func (f *finder) leavesSight(v *Verdict) bool {
	if v.Inside(provenance.AnswersUnseen) != nil {
		return true
	}
	return v.Checker != nil && slices.ContainsFunc(f.run.Calls, func(c *flow.Call) bool {
		answers := c.Time > v.Checker.End && !c.Pure() && c.Sig != nil && len(c.Sig.Results) > 0 && !f.library.Logs(c)
		return answers && c.Find(flow.NewTuple(c.Args...), v.isOutcome) != nil
	})
}

// isOutcome reports whether a value is the verdict, or is chosen by it.
func (v *Verdict) isOutcome(value *flow.Value) bool {
	if v.IsYesOrNo() {
		return value == v.ruling.Answer || value.Kind == flow.Choice && choiceInfluence(value) != None
	}
	err := v.ruling.Err
	return err != nil && !value.Scalar() && (value == err || slices.Contains(err.Leaves(), value))
}

// work returns the points outside a verdict at which the run changes and reads stored data.
// A change in a transaction is made where that is committed.
func (f *finder) work(v *Verdict) (changes, reads []guard.Point) {
	for _, e := range f.effects {
		switch {
		case e.Counts() == 0 || v.Checker != nil && e.Within(v.Checker):
		case e.Counts()&model.Changes == 0:
			reads = append(reads, guard.Point{Cond: e.Cond})
		default:
			point := guard.Point{Cond: e.Cond}
			if i := slices.IndexFunc(f.run.Calls, func(c *flow.Call) bool { return c.Name == "Commit" && c.Time > e.Time }); i >= 0 {
				point.Cond = f.run.Calls[i].Cond
			}
			changes = append(changes, point)
		}
	}
	return changes, reads
}

// changesRecord reports whether a statement changes the very record that a verdict is about, or the one by which that was found.
func (f *finder) changesRecord(v *Verdict) bool {
	records := flow.NewTuple(v.records()...)
	isRecord := func(c data.Condition) bool {
		return c.Arg.Has(flow.FromInput) && v.Find(records, func(part *flow.Value) bool { return part == c.Arg.Unbox() }) != nil
	}
	return slices.ContainsFunc(f.effects, func(e *effect.Effect) bool {
		return e.Call != nil && e.Counts()&model.Changes != 0 &&
			slices.ContainsFunc(data.QueriesOf(e.Call), func(q data.Query) bool { return slices.ContainsFunc(q.Conditions, isRecord) })
	})
}

// successes returns the ways in which a call returns no error.
func successes(frame *flow.Frame) []guard.Point {
	sig := frame.Func.Signature()
	last := len(sig.Results) - 1
	points := make([]guard.Point, len(frame.Returns))
	for i, ret := range frame.Returns {
		points[i].Cond = ret.Cond
		if last >= 0 && isError(sig.TypeOf(sig.Results[last])) {
			points[i].Nil = ret.Values[last]
		}
	}
	return points
}
