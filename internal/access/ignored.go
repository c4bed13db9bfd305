package access

import (
	"slices"

	"github.com/mcplint/mcplint/internal/effect"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
	"github.com/mcplint/mcplint/internal/summary"
)

// ignores reports whether the run is shown to do its work whatever the verdict.
func (f *finder) ignores(p guard.Program, v *Verdict) bool {
	entry := f.run.Frames[0]
	if v.Checker != nil && (!usesResult(v.Checker, len(v.Checker.Func.Signature().Results)-1) || isOverwrittenInLoop(v.Site)) {
		return f.acts(entry.Site.Time, v.Time, ^effect.Kind(0)) || f.acts(v.Checker.End, entry.End, ^effect.Kind(0))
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
	if inLoop(v.Site) {
		return changed && f.changesRecord(v)
	}
	shapes, told := v.shapes(entry)
	_, sameAnswer := unswayed(shapes)
	return changed || sameAnswer && !told
}

// leavesSight reports whether a verdict's error may come back from a library or over a channel, as from an errgroup.
func (f *finder) leavesSight(v *Verdict) bool {
	sends := func(in summary.Instr) bool { return in.Op == summary.OpSend }
	answersLibrary := func(f *flow.Frame) bool { return f.Via != nil && len(f.Func.Signature().Results) > 0 }
	if v.Inside(func(f *flow.Frame) bool { return answersLibrary(f) || slices.ContainsFunc(f.Func.Code, sends) }) != nil {
		return true
	}
	return v.Checker != nil && slices.ContainsFunc(f.run.Calls, func(c *flow.Call) bool {
		answers := c.Time > v.Checker.End && !c.Pure() && c.Sig != nil && len(c.Sig.Results) > 0 && !f.library.Logs(c)
		return answers && c.Find(flow.NewTuple(c.Args...), v.isError) != nil
	})
}

func (v *Verdict) isError(value *flow.Value) bool {
	err := v.ruling.Err
	return err != nil && !value.Scalar() && (value == err || slices.Contains(err.Leaves(), value))
}

// work returns the points outside a verdict at which the run changes and reads stored data.
// A change in a transaction is made where that is committed.
func (f *finder) work(v *Verdict) (changes, reads []guard.Point) {
	for _, e := range f.effects {
		switch {
		case e.Counts() == 0 || v.Checker != nil && e.Within(v.Checker):
		case e.Counts()&effect.Changes == 0:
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

// changesRecord reports whether a statement changes the very record that a verdict is about.
func (f *finder) changesRecord(v *Verdict) bool {
	isRecord := func(c Condition) bool { return slices.Contains(v.records(), c.Arg.Unbox()) }
	return slices.ContainsFunc(f.effects, func(e *effect.Effect) bool {
		return e.Call != nil && e.Counts()&effect.Changes != 0 &&
			slices.ContainsFunc(queriesOf(e.Call), func(q Query) bool { return slices.ContainsFunc(q.Conditions, isRecord) })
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

// shapes returns the conditions that select parts of what a call answers, and whether that tells of the verdict's error.
func (v *Verdict) shapes(frame *flow.Frame) (points []guard.Point, told bool) {
	seen := map[*flow.Value]bool{}
	if v.Checker != nil {
		for i := range len(v.Checker.Func.Signature().Results) - 1 {
			seen[v.Checker.Result.Nth(i)] = true
		}
	}
	objects := map[*flow.Object]bool{}
	var visit func(at flow.Site, value *flow.Value, when *flow.Cond)
	visit = func(at flow.Site, value *flow.Value, when *flow.Cond) {
		if when != nil {
			points = append(points, guard.Point{Cond: when})
		}
		if value = value.Unbox(); seen[value] || value.Kind == flow.Pointer && objects[value.Obj] {
			return
		}
		seen[value] = true
		switch value.Kind {
		case flow.Choice:
			for _, alt := range value.Alts {
				visit(at, alt.Value, alt.When)
			}
		case flow.List:
			for _, item := range at.Additions(value) {
				visit(at, item.Value, item.When)
			}
		case flow.Map:
			entries, _ := at.Entries(value)
			for _, entry := range entries {
				visit(at, entry.Value, entry.When)
			}
		case flow.Pointer, flow.Struct:
			objects[value.Obj] = true
			visit(at, at.Whole(value), nil)
			for _, field := range at.Fields(value) {
				visit(at, field.Value, nil)
			}
		default:
			told = told || at.Find(value, v.isError) != nil
		}
	}
	for _, ret := range frame.Returns {
		for _, value := range ret.Values {
			if !ret.Fails && !slices.ContainsFunc(value.Leaves(), func(v *flow.Value) bool { return isError(v.Type) }) {
				visit(ret.Site, value, nil)
			}
		}
	}
	return points, told
}
