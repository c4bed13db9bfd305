package exercise

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

// evidence is what the tests of one module were seen to do.
type evidence struct {
	model *surface.Model
	// handlers goes by position, since a package is summarised anew with its tests.
	handlers map[summary.Position][]*surface.Tool

	named     map[string]bool // the tools called through a client
	vague     []vagueCall
	direct    map[*surface.Tool]bool
	ambiguous map[*surface.Tool]summary.Position // its handler was called, perhaps for another tool
	cut       *flow.Gap
	unread    []unreadFile
}

// A vagueCall calls a tool whose name is not all known.
type vagueCall struct {
	name string
	pos  summary.Position
}

func gather(m *surface.Model, load func(summary.TestFilter) *summary.Tests) *evidence {
	e := &evidence{
		model: m, handlers: map[summary.Position][]*surface.Tool{},
		named: map[string]bool{}, direct: map[*surface.Tool]bool{}, ambiguous: map[*surface.Tool]summary.Position{},
	}
	for _, t := range m.Tools {
		if fn := t.HandlerFunc(); fn != nil {
			e.handlers[fn.Position()] = append(e.handlers[fn.Position()], t)
		}
	}
	tests := load(e.testFilter())
	e.unread = readAsText(m, tests.Unread)
	for _, binary := range Binaries(m.Packages, tests) {
		if !inModule(m, binary.Path) {
			continue
		}
		byHand := slices.ContainsFunc(binary.Packages, spellsRequests)
		if byHand || slices.ContainsFunc(binary.Packages, e.matters) {
			m.RunTests(binary.Packages, binary.Tests(), e.handlesOne, func(run *flow.Run) { e.read(run, byHand) })
		}
	}
	return e
}

// testFilter leaves out the tests that can reach no handler and no client, which in a large module are most.
func (e *evidence) testFilter() summary.TestFilter {
	reaches := map[string]bool{}
	leads := func(path string) bool { return reaches[path] || e.model.SDKOf(path) != nil || e.model.Layer.Owns(path) }
	for _, p := range e.model.Packages {
		reaches[p.Path] = slices.ContainsFunc(p.Imports, leads) || e.matters(p) || spellsRequests(p)
	}
	return func(paths, files []string) bool {
		return slices.ContainsFunc(paths, leads) || slices.ContainsFunc(files, func(name string) bool {
			text, err := os.ReadFile(name)
			return err != nil || bytes.Contains(text, []byte(surface.CallMethod))
		})
	}
}

// handlesOne reports whether fn is the handler of just one tool, so that nothing in it can tell more.
func (e *evidence) handlesOne(fn *summary.Func) bool { return len(e.handlers[fn.Position()]) == 1 }

func inModule(m *surface.Model, path string) bool {
	return strings.HasPrefix(path+"/", m.Settings.Module+"/")
}

// matters reports whether p could hold a handler or a client's call.
func (e *evidence) matters(p *summary.Package) bool {
	return slices.ContainsFunc(p.Imports, func(path string) bool { return e.model.SDKOf(path) != nil || e.model.Layer.Owns(path) }) ||
		slices.ContainsFunc(p.Funcs, func(fn *summary.Func) bool { return e.handlers[fn.Position()] != nil })
}

func spellsRequests(p *summary.Package) bool {
	return slices.ContainsFunc(p.Funcs, func(fn *summary.Func) bool {
		return slices.ContainsFunc(fn.Consts, func(c summary.Const) bool { return strings.Contains(c.Text, surface.CallMethod) })
	})
}

func (e *evidence) read(run *flow.Run, byHand bool) {
	end := skippedFrom(run)
	for _, call := range run.Calls {
		if call.Time >= end {
			break
		}
		names := e.model.ToolsCalled(call)
		if names == nil && byHand {
			names = surface.ToolsRequested(call)
		}
		for _, name := range names {
			if strings.Contains(name, flow.Hole) {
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
	if i := slices.IndexFunc(run.Gaps, func(gap *flow.Gap) bool { return gap.Limit }); i >= 0 && e.cut == nil {
		e.cut = run.Gaps[i]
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
	tools := e.handlers[frame.Func.Position()]
	shared := slices.ContainsFunc(tools, func(t *surface.Tool) bool { return t.Name != tools[0].Name })
	meant := slices.DeleteFunc(slices.Clone(tools), func(t *surface.Tool) bool { return shared && !mentions(run, frame, t.Name) })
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
