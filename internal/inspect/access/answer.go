package access

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// An answer is what a call returns when it succeeds, as far as that bears on a verdict.
type answer struct {
	shapes       []guard.Point // the conditions that select its parts
	tellsOutcome bool          // it holds the verdict
	listsRecord  bool          // a list in it holds the record that the verdict is about

	verdict *Verdict
	fetch   *flow.Call // that read the record
	seen    map[*flow.Value]bool
	objects map[*flow.Object]bool
}

func (v *Verdict) answerOf(frame *flow.Frame) *answer {
	a := &answer{verdict: v, fetch: v.lastFetch(), seen: map[*flow.Value]bool{}, objects: map[*flow.Object]bool{}}
	if v.Checker != nil {
		for i := range len(v.Checker.Func.Signature().Results) - 1 {
			a.seen[v.Checker.Result.Nth(i)] = !v.IsYesOrNo()
		}
	}
	for _, ret := range frame.Returns {
		for _, value := range ret.Values {
			if !ret.Fails && !slices.ContainsFunc(value.Leaves(), func(v *flow.Value) bool { return isError(v.Type) }) {
				a.visit(ret.Site, value, nil)
			}
		}
	}
	return a
}

// lastFetch returns the latest library call that supplies what a verdict is about, or nil.
func (v *Verdict) lastFetch() (last *flow.Call) {
	var about *flow.Value
	if v.Checker != nil {
		about = flow.NewTuple(v.Checker.Args...)
	} else {
		about = v.ruling.Refuses.Test
	}
	v.Walk(about, func(part *flow.Value) bool {
		if call := part.From(); call != nil && !call.Pure() && (last == nil || call.Time > last.Time) {
			last = call
		}
		return true
	})
	return last
}

func (a *answer) visit(at flow.Site, value *flow.Value, when *flow.Cond) {
	if when != nil {
		a.shapes = append(a.shapes, guard.Point{Cond: when})
	}
	if value = value.Unbox(); a.seen[value] || value.Kind == flow.Pointer && a.objects[value.Obj] {
		return
	}
	a.seen[value] = true
	switch value.Kind {
	case flow.Choice:
		for _, alt := range value.Alts {
			a.visit(at, alt.Value, alt.When)
		}
	case flow.List:
		for _, item := range at.Additions(value) {
			a.listsRecord = a.listsRecord || a.fetch != nil && at.Find(item.Value, func(v *flow.Value) bool { return v.From() == a.fetch }) != nil
			a.visit(at, item.Value, item.When)
			a.visit(at, item.Value, item.Put)
		}
	case flow.Map:
		entries, _ := at.Entries(value)
		for _, entry := range entries {
			a.visit(at, entry.Value, entry.When)
		}
	case flow.Pointer, flow.Struct:
		a.objects[value.Obj] = true
		a.visit(at, at.Whole(value), nil)
		for _, field := range at.Fields(value) {
			a.visit(at, field.Value, nil)
		}
	default:
		a.tellsOutcome = a.tellsOutcome || at.Find(value, a.verdict.isOutcome) != nil
	}
}
