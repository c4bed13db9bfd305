package access

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/model"
)

// A LostFilter is a statement that leaves out the condition that its function is given the viewer for.
type LostFilter struct {
	*effect.Effect
	Func   *flow.Frame
	Param  string // that holds the viewer, or a part of it
	Column string // by which other statements on the table select
}

// FindLostFilter returns a statement of a function that is given the viewer and makes no use of it,
// on a table whose other statements select by that. It returns nil if there is none.
func FindLostFilter(m *surface.Model, run *flow.Run) *LostFilter {
	f := find(m, run, effect.Of(m, run))
	for _, e := range f.effects {
		if e.Table == "" || e.Call == nil || e.Adds || e.Purpose != "" || f.isVouchedFor(e) {
			continue
		}
		// The nearest function that has the viewer is the one that should have used it.
		frame := e.Inside(func(f *flow.Frame) bool { return slices.ContainsFunc(f.Args, IsViewer) })
		if frame == nil || f.usesViewerIn(frame) {
			continue
		}
		for i, param := range frame.Func.Params {
			if i >= len(frame.Args) || !IsViewer(frame.Args[i]) {
				continue
			}
			if column := filterColumn(frame, e.Table, param.Name, frame.Args[i].Text); column != "" {
				return &LostFilter{e, frame, param.Name, column}
			}
		}
	}
	return nil
}

// isVouchedFor reports whether a statement selects by something that an earlier check has been about.
func (f *finder) isVouchedFor(e *effect.Effect) bool {
	isChecked := func(c Condition) bool {
		arg := c.Arg.Unbox()
		return arg.Has(Identity) || arg.Symbolic() && f.wasChecked(arg, e.Site)
	}
	// The rows may also be compared with the viewer once they are read.
	testedLater := slices.ContainsFunc(f.checks, func(c Check) bool {
		return c.Form == model.Predicate || c.Form == model.Branch && c.Find(c.Cond.Test, func(v *flow.Value) bool { return v.From() == e.Call }) != nil
	})
	return testedLater || slices.ContainsFunc(queriesOf(e.Call), func(q Query) bool { return slices.ContainsFunc(q.Conditions, isChecked) })
}

// usesViewerIn reports whether a call does more with the viewer than log it.
func (f *finder) usesViewerIn(frame *flow.Frame) bool {
	hasViewer := func(v *flow.Value) bool { return v.Has(Identity) }
	return slices.ContainsFunc(f.run.Tests, func(c *flow.Cond) bool { return c.Site().Within(frame) && decides(c.Test) }) ||
		slices.ContainsFunc(f.run.Calls, func(c *flow.Call) bool {
			return c.Within(frame) && !c.Pure() && !f.library.Logs(c) && slices.ContainsFunc(c.Args, hasViewer)
		})
}

// filterColumn returns the column that has one of the names, if the package of a function selects rows of a table by it.
func filterColumn(frame *flow.Frame, table string, names ...string) string {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	for s := range effect.StatementsIn(frame.Func.Package(), table) {
		for _, p := range placeholders(s.Text) {
			for _, column := range identifiers.FindAllString(s.Text[p.start:p.end], -1) {
				if plain(column) != "id" && slices.ContainsFunc(names, func(name string) bool { return plain(name) == plain(column) }) {
					return column
				}
			}
		}
	}
	return ""
}
