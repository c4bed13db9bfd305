package exercise

import (
	"math"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// evidence is what the tests of one module were seen to do.
type evidence struct {
	model    *model.Program
	handlers map[*summary.Func][]Target

	named     map[string]bool // the tools called through a client
	vague     []vagueCall
	direct    map[Target]bool
	ambiguous map[Target]summary.Position // its handler was called, perhaps for another tool
	cut       *model.Doubt                // where the evaluator gave up on a test
	unread    []unreadFile
}

// A vagueCall calls a tool whose name is not all known.
type vagueCall struct {
	name string
	pos  summary.Position
}

func newEvidence(m *model.Program, targets []Target) *evidence {
	e := &evidence{
		model: m, handlers: map[*summary.Func][]Target{},
		named: map[string]bool{}, direct: map[Target]bool{}, ambiguous: map[Target]summary.Position{},
	}
	for _, t := range targets {
		if t.Handler != nil && !slices.Contains(e.handlers[t.Handler], t) {
			e.handlers[t.Handler] = append(e.handlers[t.Handler], t)
		}
	}
	return e
}

func (e *evidence) tested(t Target) bool { return e.named[t.Name] || e.direct[t] }

func (e *evidence) read(b *binary, run *flow.Run) {
	end := skippedFrom(run)
	for _, call := range run.Calls {
		if call.Time >= end {
			break
		}
		names := b.started.ToolsCalled(call)
		if names == nil && b.byHand {
			names = surface.ToolsRequested(call)
		}
		for _, name := range names {
			if strings.Contains(name, words.Hole) {
				e.vague = append(e.vague, vagueCall{name, call.Pos()})
			} else if name != "" {
				e.named[name] = true
			}
		}
	}
	for _, frame := range run.Frames {
		if frame.Site.Time < end && frame.How != flow.CalledBack && !frame.Func.Wrapper {
			e.noteHandler(run, frame)
		}
	}
	if limit := run.Limit(); limit != nil && e.cut == nil {
		e.cut = &model.Doubt{Reason: "in a test, " + limit.Reason, Pos: limit.Pos()}
	}
}

// skippedFrom returns the time at which a test skips itself whatever happens, or the end of time.
func skippedFrom(run *flow.Run) int64 {
	for _, call := range run.Calls {
		if call.Pkg == "testing" && strings.HasPrefix(call.Name, "Skip") && call.Name != "Skipped" && call.Cond == run.Cond {
			return call.Time
		}
	}
	return math.MaxInt64
}

func (e *evidence) noteHandler(run *flow.Run, frame *flow.Frame) {
	tools := e.handlers[frame.Func]
	meant := slices.DeleteFunc(slices.Clone(tools), func(t Target) bool { return len(tools) > 1 && !mentions(run, frame, t.Name) })
	for _, t := range meant {
		e.direct[t] = true
	}
	if len(meant) == 0 {
		for _, t := range tools {
			e.ambiguous[t] = frame.Site.Pos()
		}
	}
}

// mentions reports whether the name is in a handler's arguments, or the test itself has handed it to a function.
func mentions(run *flow.Run, handler *flow.Frame, name string) bool {
	isName := func(v *flow.Value) bool { return v.Kind == flow.String && v.Text == name }
	return slices.ContainsFunc(handler.Args, func(arg *flow.Value) bool { return handler.Site.Find(arg, isName) != nil }) ||
		slices.ContainsFunc(run.Frames, func(f *flow.Frame) bool {
			return strings.HasSuffix(f.Site.Pos().File, "_test.go") && slices.ContainsFunc(f.Args, isName)
		})
}
