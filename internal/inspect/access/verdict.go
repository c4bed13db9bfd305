package access

import (
	"path"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/data"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Verdict is what an access check concludes.
type Verdict struct {
	flow.Site             // of the call or the branch
	Checker   *flow.Frame // that returns it; nil for a branch

	ruling guard.Ruling
}

// IgnoredVerdict returns an access check whose refusal does not keep the run
// from stored data, and for which no other check stands in. It returns nil if there is none.
func IgnoredVerdict(m *surface.Model, run *flow.Run) *Verdict {
	f := find(m, run, effect.Of(m, run))
	for _, v := range f.verdicts() {
		if !f.hasStandIn(v) && f.ignores(routing.Of(m).Program(), v) {
			return v
		}
	}
	return nil
}

// IsYesOrNo reports whether the checker gives its verdict as a boolean.
func (v *Verdict) IsYesOrNo() bool { return v.ruling.Answer != nil }

func (f *finder) verdicts() []*Verdict {
	var verdicts []*Verdict
	for _, frame := range f.run.Frames {
		ruling := guard.Ruling{Made: frame.Site.Cond, Err: errorOf(frame)}
		if f.answersYesOrNo(frame) {
			ruling.Answer = frame.Result.Nth(0)
		}
		if ruling.Answer != nil || f.judges(frame) {
			verdicts = append(verdicts, &Verdict{frame.Site, frame, ruling})
		}
	}
	for _, c := range f.checks {
		if c.Form != model.Branch || !f.mayLetPass(c) {
			continue
		}
		side := c.Cond
		if slices.Contains(f.run.Tests, side) == c.Admits {
			side = side.Other()
		}
		verdicts = append(verdicts, &Verdict{Site: c.Site, ruling: guard.Ruling{Made: side.Parent, Refuses: side}})
	}
	return verdicts
}

// judges reports whether a call is there to say, by its error, whether the viewer has access.
// One that only fetches the viewer's rows passes no verdict, unless its caller has no use for them.
func (f *finder) judges(frame *flow.Frame) bool {
	sig := frame.Func.Signature()
	last := len(sig.Results) - 1
	if !f.checkers[frame] || frame.Site.Frame == nil || frame.Via != nil || last < 0 || !isError(sig.TypeOf(sig.Results[last])) {
		return false
	}
	if f.changesData(frame) {
		return false // it does the work itself
	}
	fetches := false
	for i := range last {
		fetches = fetches || usesResult(frame, i)
	}
	return !fetches || slices.ContainsFunc(f.checks, func(c Check) bool { return c.Form == model.Branch && c.Within(frame) && refuses(c) })
}

func (f *finder) changesData(frame *flow.Frame) bool {
	return slices.ContainsFunc(f.effects, func(e *effect.Effect) bool { return e.Counts()&model.Changes != 0 && e.Within(frame) })
}

// answersYesOrNo reports whether a call is there to say, by a boolean, how the viewer stands to a record that the caller has chosen.
func (f *finder) answersYesOrNo(frame *flow.Frame) bool {
	if !returnsBool(frame) || frame.Site.Instr == nil || frame.Via != nil || frame.Func.Wrapper || f.changesData(frame) {
		return false
	}
	isChosen := func(arg *flow.Value) bool { return arg.Has(flow.FromInput) }
	return slices.ContainsFunc(frame.Args, isChosen) && decides(frame.Result.Nth(0))
}

// errorOf returns the error that a call has returned, which is nil if it returns none.
func errorOf(frame *flow.Frame) *flow.Value {
	sig := frame.Func.Signature()
	if last := len(sig.Results) - 1; last >= 0 && isError(sig.TypeOf(sig.Results[last])) {
		return frame.Result.Nth(last)
	}
	return flow.Nil()
}

// mayLetPass reports whether a branch finds that the viewer has no access, and yet need not end in an error.
func (f *finder) mayLetPass(c Check) bool {
	denial := sideOf(c.Cond, !c.Admits)
	if refuses(c) {
		return c.Frame.Func.Code[denial.End-1].Op == summary.OpPanic && c.Inside(recovers) != nil
	}
	return speaksOfDenial(c.Frame.Func, denial) || f.dropsError(c.Frame, denial) || !isAboutViewerAlone(c.Cond.Test) && f.onlyLogs(c.Cond, !c.Admits)
}

// dropsError reports whether a block calls a function that always returns an error, and makes no use of that.
func (f *finder) dropsError(caller *flow.Frame, block *summary.Block) bool {
	return slices.ContainsFunc(f.run.Frames, func(callee *flow.Frame) bool {
		if callee.Site.Frame != caller || len(callee.Func.Signature().Results) != 1 || len(callee.Returns) == 0 {
			return false
		}
		at, succeeds := int32(callee.Site.Index()), slices.ContainsFunc(callee.Returns, func(ret flow.Return) bool { return !ret.Fails })
		return block.Start <= at && at < block.End && !succeeds && !usesResult(callee, 0)
	})
}

func recovers(frame *flow.Frame) bool {
	return slices.ContainsFunc(frame.Returns, func(ret flow.Return) bool { return ret.Recovered })
}

// onlyLogs reports whether one side of a branch writes to the log, and then goes on just as the other does.
func (f *finder) onlyLogs(branch *flow.Cond, side bool) bool {
	fn, block, other := branch.Frame.Func, sideOf(branch, side), sideOf(branch, !side)
	if len(block.Succs) != 1 || &fn.Blocks[block.Succs[0].To] != other || fn.Code[other.Start].Op == summary.OpPhi {
		return false
	}
	logged := false
	for i := block.Start; i < block.End; i++ {
		switch in := &fn.Code[i]; in.Op {
		case summary.OpCall:
			at := slices.IndexFunc(f.run.Calls, func(c *flow.Call) bool { return c.Instr == in })
			if at < 0 || !f.run.Calls[at].Pure() && !f.library.Logs(f.run.Calls[at]) {
				return false
			}
			logged = logged || f.library.Logs(f.run.Calls[at])
		case summary.OpStore:
			if in.Args[0] < 0 || fn.Instr(in.Args[0]).Op != summary.OpIndexAddr { // but for a variadic call's arguments
				return false
			}
		case summary.OpUpdate, summary.OpSend, summary.OpGo, summary.OpDefer:
			return false
		}
	}
	return logged
}

func refuses(c Check) bool {
	_, ok := refusingSide(c.Cond)
	return ok
}

// speaksOfDenial reports whether a block has a text or an error that says that access is refused.
func speaksOfDenial(fn *summary.Func, block *summary.Block) bool {
	return slices.ContainsFunc(fn.Code[block.Start:block.End], func(in summary.Instr) bool {
		return slices.ContainsFunc(in.Args, func(ref summary.Ref) bool { return ref < 0 && names.Denial.In(path.Base(fn.Consts[^ref].Text)) })
	})
}

// hasStandIn reports whether another check of the run may do the job of a verdict.
// A test of the viewer alone, as of its role, does not do that of one about a record.
func (f *finder) hasStandIn(v *Verdict) bool {
	records := v.records()
	isElsewhere := func(site flow.Site) bool {
		return v.Checker != nil && !site.Within(v.Checker) || v.Checker == nil && site.Instr != v.Instr
	}
	return slices.ContainsFunc(f.checks, func(c Check) bool {
		switch {
		case !isElsewhere(c.Site):
			return false
		case c.Form == model.Where:
			sameRecord := slices.ContainsFunc(c.Query.Conditions, func(c data.Condition) bool { return slices.Contains(records, c.Arg.Unbox()) })
			return c.Condition.Arg.Has(Identity) && (sameRecord || len(records) == 0)
		case c.Form == model.Branch && v.IsYesOrNo() && v.isTestedBy(c):
			return false
		case c.Form == model.Branch:
			return refuses(c) && !isErrorTest(c.Cond.Test) && (len(records) == 0 || !isAboutViewerAlone(c.Cond.Test))
		}
		return true
	})
}

// isTestedBy reports whether a branch is on this very answer, or on the last that its loop has got.
func (v *Verdict) isTestedBy(c Check) bool {
	return c.Cond.Test == v.ruling.Answer || c.Frame == v.Frame && isOverwrittenInLoop(v.Site)
}

// records returns the arguments by which the caller has chosen what the verdict is about.
func (v *Verdict) records() []*flow.Value {
	if v.Checker == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.Checker.Args), func(arg *flow.Value) bool { return !arg.Has(flow.FromInput) || !arg.Symbolic() })
}

func isAboutViewerAlone(test *flow.Value) bool {
	if test.Kind == flow.Operation {
		return !slices.ContainsFunc(test.Args, func(arg *flow.Value) bool { return !arg.Scalar() && !isAboutViewerAlone(arg) })
	}
	return test.Kind == flow.Field && IsViewer(test)
}

// usesResult reports whether the code that calls a function makes any use of one of its results.
func usesResult(frame *flow.Frame, result int) bool {
	call, fn := frame.Site.Instr, frame.Site.Frame.Func
	if call == nil || call.Op != summary.OpCall {
		return call == nil
	}
	isUsed := func(ref summary.Ref) bool {
		return slices.ContainsFunc(fn.Code, func(in summary.Instr) bool { return slices.Contains(in.Args, ref) })
	}
	results := register(fn, frame.Site.Index())
	if len(frame.Func.Signature().Results) == 1 {
		return isUsed(results)
	}
	for i, in := range fn.Code {
		if in.Op == summary.OpExtract && in.Args[0] == results && int(in.Aux) == result && isUsed(register(fn, i)) {
			return true
		}
	}
	return false
}

// register returns the operand that stands for the result of an instruction.
func register(fn *summary.Func, index int) summary.Ref {
	return summary.Ref(len(fn.Params) + int(fn.FreeVars) + index)
}
