package exercise

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// longCall is the number of events from which a call counts as long.
const longCall = 20_000

// setUps are the long functions of the product that a test has run without getting to a tool, such as
// one that builds the server. Most tests call them, and few have a use for what the evaluator would find.
type setUps map[*summary.Func]bool

// learn adds the outermost such functions of a run.
func (known setUps) learn(s *search, run *flow.Run) {
	var sought []int64
	for _, f := range run.Frames {
		if len(s.handlers[f.Func]) > 0 && f.How != flow.CalledBack || slices.Contains(s.clients, f.Func) {
			sought = append(sought, f.Site.Time)
		}
	}
	var end int64
	for _, f := range run.Frames {
		if f.Site.Time < end || f.End-f.Site.Time < longCall || f.Func.Literal || !s.inProduct(f.Func) {
			continue
		}
		if !slices.ContainsFunc(sought, func(time int64) bool { return f.Site.Time <= time && time <= f.End }) {
			known[f.Func], end = true, f.End
		}
	}
}

func (s *search) inProduct(fn *summary.Func) bool {
	return s.model.PackageAt(fn.Position()) != nil
}

// mattered reports whether a run that has left those functions out calls one of their results, or names a tool by one.
func (known setUps) mattered(b *binary, run *flow.Run) bool {
	results := map[*flow.Value]bool{}
	for _, f := range run.Frames {
		if known[f.Func] {
			for _, result := range append([]*flow.Value{f.Result}, f.Result.Args...) {
				results[result] = f.Result.Kind == flow.Tuple || result == f.Result
			}
		}
	}
	isResult := func(v *flow.Value) bool { return results[v] }
	isVague := func(name string) bool { return strings.Contains(name, flow.Hole) }
	return len(results) > 0 && slices.ContainsFunc(run.Calls, func(c *flow.Call) bool {
		if c.Fn != nil || c.Interface != nil && c.Sig != nil && len(c.Sig.Results) > 1 {
			return c.Find(cmp.Or(c.Fn, c.Receiver()), isResult) != nil && slices.ContainsFunc(c.Params(), mayBeRequest)
		}
		return slices.ContainsFunc(b.started.ToolsCalled(c), isVague) && c.Find(flow.NewTuple(c.Params()...), isResult) != nil
	})
}

// mayBeRequest tells the call of a handler from that of a function which closes or cancels.
func mayBeRequest(v *flow.Value) bool {
	v = v.Unbox()
	return v.Kind == flow.Struct || v.Kind == flow.Pointer || v.Kind == flow.Map
}
