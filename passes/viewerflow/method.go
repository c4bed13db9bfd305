package viewerflow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/access"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// checkMethod runs a module's method by itself, with a true viewer even if the use-case gave it none.
func (u *useCase) checkMethod(call moduleCall) {
	fn, m := call.frame.Func, u.Model
	args, takesViewer := slices.Clone(call.frame.Args), false
	for i, param := range fn.Params[len(fn.Params)-len(call.args):] {
		t, arg := fn.Package().Type(param.Type), &args[len(fn.Params)-len(call.args)+i]
		if u.isViewerType(t) && (!call.passesViewer() || (*arg).Has(flow.FromViewer)) {
			*arg, takesViewer = m.Machine.Unknown(t, param.Name, flow.FromViewer), true
		} else if access.IsViewer(*arg) && (names.Viewer.In(param.Name) || names.Owner.In(param.Name) || *arg == u.viewer) {
			takesViewer = true
		}
	}
	if !takesViewer || u.reported[fn.Position()] {
		return
	}
	run := m.Machine.Serve(call.Cond, func() { m.Machine.Call(m.Machine.FuncValue(fn), args...) })
	if len(run.Frames) == 0 || !access.TouchesData(m, run, run.Frames[0]) {
		return
	}
	message := " takes the viewer but never lets it decide a branch or a query" + anyData
	switch access.UseOf(m, run) {
	case access.Decides:
		u.checkVerdicts(run, call.name, call.Site)
		u.checkFilters(run, call)
		return
	case access.Stored:
		if !access.ChangesChosenRecord(m, run) {
			return
		}
		message = " only records the viewer while it changes an existing record; any caller could change any user's data"
	case access.Unused:
	}
	u.reportUnchecked(call.Site, finding.Finding{
		Pos: fn.Position(), Subject: fn.Name, Message: call.name + message,
		Help: "compare the record's owner with the viewer, or put the viewer in the query's condition; if the data is shared, drop the parameter",
	})
}

const anyData = "; any caller could get at any user's data"

// checkVerdicts reports an access check of a method or use-case that has no say in its work.
func (u *useCase) checkVerdicts(run *flow.Run, name string, called flow.Site) {
	v := access.IgnoredVerdict(u.Model, run)
	if v == nil {
		return
	}
	f := finding.Finding{Pos: v.Pos(), Subject: run.Frames[0].Func.Name, Help: "wait for the check, and return its error before anything is read or changed"}
	switch {
	case v.Checker == nil:
		f.Message = name + " goes on after it has found that the viewer has no access" + anyData
	case v.IsYesOrNo():
		f.Message = name + " goes on after " + v.Checker.Func.Name + " has said that the viewer has no access" + anyData
	default:
		f.Message = name + " throws away the error of " + v.Checker.Func.Name + ", which checks access" + anyData
	}
	u.reportUnchecked(called, f)
}

// checkFilters reports a function within a method that is given the viewer for a query, and leaves it out.
func (u *useCase) checkFilters(run *flow.Run, call moduleCall) {
	lost := access.FindLostFilter(u.Model, run)
	if lost == nil {
		return
	}
	fn := lost.Func.Func
	u.reportUnchecked(call.Site, finding.Finding{
		Pos: fn.Position(), Subject: fn.Name, Help: "put " + lost.Column + " in the statement's condition; if the rows are meant for all, drop the parameter",
		Message: fn.Name + " is given the viewer as " + lost.Param + " but leaves it out of its statement on " + lost.Table +
			", which others select by " + lost.Column + anyData,
	})
}

// reportUnchecked reports each place once, whichever use-cases lead to it.
func (u *useCase) reportUnchecked(called flow.Site, f finding.Finding) {
	if u.reported[f.Pos] {
		return
	}
	u.reported[f.Pos] = true
	if called.Pos().IsValid() {
		f.Path = rule.Path(called, f.Subject)
	}
	u.Report(unchecked, f)
}
