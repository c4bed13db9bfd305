package viewerflow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/access"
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
	if len(run.Frames) == 0 || !access.TouchesData(m, run, run.Frames[0]) {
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
		if !access.ChangesChosenRecord(m, run) {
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
