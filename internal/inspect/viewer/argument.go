package viewer

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/access"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// checkViewerArg finds a call whose parameter for the viewer gets something else. It reports whether there is such a parameter.
func (u *useCase) checkViewerArg(call moduleCall) (takesViewer bool) {
	fault := ""
	for i := range call.sig.Members {
		if i >= len(call.args) || !u.standsForViewer(call, i) {
			continue
		}
		takesViewer = true
		this := faultOf(call.Site, call.args[i])
		if this == "" {
			return true // any other such parameter names someone else, as the target of a share does
		}
		if fault == "" {
			fault = this
		}
	}
	if fault != "" && (call.frame == nil || call.frame.Func.Method != "" || access.TouchesData(u.Model, u.run, call.frame)) {
		u.atCall(model.WrongViewer, call, fault)
	}
	return takesViewer
}

// checkInnerRuns finds a use-case that runs another for someone else.
func (u *useCase) checkInnerRuns() {
	layer := u.Model.Layer
	for _, c := range u.run.Calls {
		if c.ID != layer.Run {
			continue
		}
		if fault := faultOf(c.Site, c.Field(c.Arg(1), layer.Field("Viewer"))); fault != "" {
			u.atCall(model.WrongInnerViewer, moduleCall{Site: c.Site, name: c.Short()}, fault)
		}
	}
}

// standsForViewer goes by a parameter's type or, for a plain id, by its name. An id named
// for a user may be anyone's, unless nothing else in the use-case stands for the caller.
func (u *useCase) standsForViewer(call moduleCall, i int) bool {
	t := call.sig.TypeOf(call.sig.Members[i])
	if u.isViewerType(t) {
		return true
	}
	if t.Kind != summary.String && t.Kind != summary.Int && t.Kind != summary.Array || call.frame == nil || call.passesViewer() {
		return false
	}
	params := call.frame.Func.Params // a signature is shared by all functions of its type, so its names may be another's
	name := params[len(params)-len(call.args)+i].Name
	return names.Viewer.In(name) || names.Owner.In(name) && u.use == access.Unused && access.OwnedRecords(u.Model, u.run, call.frame, u.isViewerType) != ""
}

// faultOf describes an argument that is certainly not the viewer, or returns "".
func faultOf(site flow.Site, arg *flow.Value) string {
	const fromInput = "a viewer made from the tool's input"
	forged := func(v *flow.Value) bool { return holds(site, v, flow.FromInput) && !holds(site, v, flow.FromViewer) }
	for _, option := range arg.Unbox().Options(site.Cond) {
		if forged(option.Value) || slices.ContainsFunc(site.Fields(option.Value), func(field flow.Entry) bool {
			return names.ViewerField.In(field.Key.Text) && slices.ContainsFunc(field.Value.Leaves(), forged)
		}) {
			return fromInput
		}
	}
	switch {
	case site.Find(arg, (*flow.Value).Symbolic) != nil:
		return ""
	case site.Find(arg, func(v *flow.Value) bool { return v.Scalar() && (v.Text != "" || v.Int != 0) }) != nil:
		return "a fixed viewer"
	}
	return "a zero viewer"
}

// checkDropped finds a call that reaches users' records in a use-case that makes no use of the viewer.
func (u *useCase) checkDropped(call moduleCall) {
	if u.use != access.Unused || call.frame == nil || call.passesViewer() {
		return
	}
	steered := slices.ContainsFunc(call.args, func(arg *flow.Value) bool { return arg.Has(flow.FromInput) })
	isCount := len(call.sig.Results) > 0 && call.sig.TypeOf(call.sig.Results[0]).Kind <= summary.Float
	if !steered && isCount && access.EffectsIn(u.Model, u.run, call.frame).Kind()&model.Changes == 0 {
		return
	}
	if records := access.OwnedRecords(u.Model, u.run, call.frame, u.isViewerType); records != "" {
		u.atCall(model.DroppedViewer, call, records)
	}
}
