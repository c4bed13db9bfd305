package access

import (
	"slices"

	"github.com/mcplint/mcplint/internal/effect"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

// IgnoredVerdict returns the call that holds all of a run's access checks, if its
// error is thrown away and the run goes on to stored data. Otherwise it returns nil.
func IgnoredVerdict(m *surface.Model, run *flow.Run) *flow.Frame {
	f := find(m, run, effect.Of(m, run))
	for _, frame := range run.Frames {
		if !f.checkers[frame] || !dropsError(frame) || f.acts(frame.Site.Time, frame.End, effect.Changes) {
			continue
		}
		// A function that only fetches the viewer's rows passes no verdict.
		judges := len(frame.Func.Signature().Results) == 1 || slices.ContainsFunc(f.checks, func(c Check) bool { return c.Form == Branch })
		heeded := slices.ContainsFunc(f.checks, func(c Check) bool {
			return !c.Within(frame) && (c.Form != Where || c.Condition.Arg.Has(Identity))
		}) || slices.ContainsFunc(branchesOf(run), func(c *flow.Cond) bool {
			return !c.Site().Within(frame) && decides(c.Test) && isAboutRole(c.Test)
		})
		if judges && !heeded && f.acts(frame.End, run.Frames[0].End, ^effect.Kind(0)) {
			return frame
		}
	}
	return nil
}

// dropsError reports whether a function returns an error, and the code that calls it makes no use of that.
func dropsError(frame *flow.Frame) bool {
	sig, call := frame.Func.Signature(), frame.Site.Instr
	last := len(sig.Results) - 1
	if last < 0 || !isError(sig.TypeOf(sig.Results[last])) || call == nil || call.Op != summary.OpCall || frame.Via != nil {
		return false
	}
	fn := frame.Site.Frame.Func
	register := func(index int) summary.Ref { return summary.Ref(len(fn.Params) + int(fn.FreeVars) + index) }
	isUsed := func(ref summary.Ref) bool {
		return slices.ContainsFunc(fn.Code, func(in summary.Instr) bool { return slices.Contains(in.Args, ref) })
	}
	var results summary.Ref
	for i := range fn.Code {
		if &fn.Code[i] == call {
			results = register(i)
		}
	}
	for i, in := range fn.Code {
		if in.Op == summary.OpExtract && in.Args[0] == results && int(in.Aux) == last && isUsed(register(i)) {
			return false
		}
	}
	return last > 0 || !isUsed(results)
}
