package viewer

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/access"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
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
	if u.isFaulty = u.isFaulty || u.unchecked[fn.Position()]; !takesViewer || u.unchecked[fn.Position()] {
		return
	}
	run := m.Machine.Serve(call.Cond, func() { m.Machine.Call(m.Machine.FuncValue(fn), args...) })
	if len(run.Frames) == 0 || !access.TouchesData(m, run, run.Frames[0]) {
		return
	}
	fault := model.ViewerFault{Kind: model.UnusedViewer, Pos: fn.Position(), Func: fn.Name}
	switch access.UseOf(m, run) {
	case access.Decides:
		u.checkVerdicts(run, call)
	case access.Stored:
		if fault.Kind = model.RecordedViewer; access.ChangesChosenRecord(m, run) {
			u.within(call, fault)
		}
	case access.Unused:
		u.within(call, fault)
	}
}

// checkVerdicts finds an access check of a method or use-case that has no say in its work.
func (u *useCase) checkVerdicts(run *flow.Run, call moduleCall) {
	v := access.IgnoredVerdict(u.Model, run)
	if v == nil {
		return
	}
	fault := model.ViewerFault{Kind: model.IgnoredRefusal, Pos: v.Pos(), Func: run.Frames[0].Func.Name}
	if v.Checker != nil {
		if fault.What = v.Checker.Func.Name; !v.IsYesOrNo() {
			fault.Kind = model.DroppedRefusal
		}
	}
	u.within(call, fault)
}
