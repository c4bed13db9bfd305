package viewerflow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/access"
	"github.com/mcplint/mcplint/internal/effect"
	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/rule"
)

// checkMethod runs a module's method by itself, with a true viewer even if the use-case gave it none.
func (u *useCase) checkMethod(call moduleCall) {
	fn, m := call.frame.Func, u.Model
	args, takesViewer := slices.Clone(call.frame.Args), false
	for i, param := range fn.Params[len(fn.Params)-len(call.args):] {
		t, arg := fn.Package().Type(param.Type), &args[len(fn.Params)-len(call.args)+i]
		if u.isViewerType(t) && (!call.passesViewer() || (*arg).Has(flow.FromViewer)) {
			*arg, takesViewer = m.Machine.Unknown(t, param.Name, flow.FromViewer), true
		} else if access.IsViewer(*arg) && (viewerWords.In(param.Name) || ownerWords.In(param.Name) || *arg == u.viewer) {
			takesViewer = true
		}
	}
	if !takesViewer || u.reported[fn] {
		return
	}
	run := m.Machine.Serve(call.Cond, func() { m.Machine.Call(m.Machine.FuncValue(fn), args...) })
	if len(run.Frames) == 0 || !touchesData(m, run, run.Frames[0]) {
		return
	}
	message := " takes the viewer but never lets it decide a branch or a query; any caller could get at any user's data"
	pos, help := fn.Position(), "compare the record's owner with the viewer, or put the viewer in the query's condition; if the data is shared, drop the parameter"
	switch access.UseOf(m, run) {
	case access.Decides:
		checker := access.IgnoredVerdict(m, run)
		if checker == nil {
			return
		}
		message, pos = " throws away the error of "+checker.Func.Name+", its only access check; any caller could get at any user's data", checker.Site.Pos()
		help = "return that error"
	case access.Stored:
		if !changesChosenRecord(effect.Of(m, run), run) {
			return
		}
		message = " only records the viewer while it changes an existing record; any caller could change any user's data"
	case access.Unused:
	}
	u.reported[fn] = true
	f := finding.Finding{Pos: pos, Subject: fn.Name, Message: call.name + message, Help: help}
	if call.Pos().IsValid() {
		f.Path = rule.Path(call.Site, fn.Name)
	}
	u.Report(unchecked, f)
}

// changesChosenRecord reports whether a run changes or deletes a record that the caller picks, as a create does not.
func changesChosenRecord(effects effect.Effects, run *flow.Run) bool {
	picked := func(c access.Condition) bool { return c.Arg.Has(flow.FromInput) }
	if slices.ContainsFunc(effects, func(e *effect.Effect) bool {
		return e.Call != nil && e.Counts()&effect.Changes != 0 && !e.Adds &&
			slices.ContainsFunc(access.Queries(e.Call), func(q access.Query) bool { return slices.ContainsFunc(q.Conditions, picked) })
	}) {
		return true
	}
	// In memory, the viewer goes into a field of a record that was there before.
	return slices.ContainsFunc(run.Lookups, func(a *flow.Access) bool { return a.Key.Has(flow.FromInput) }) &&
		slices.ContainsFunc(run.Stores, func(s *flow.Store) bool { return s.Object.Key == nil && access.IsViewer(s.Value) })
}
