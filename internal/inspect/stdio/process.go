package stdio

import (
	"go/token"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// A process is the part of a program that can run in a process that serves stdio.
type process struct {
	model   *surface.Model
	serving *surface.Transport
	// world supposes what the way to serving has found out.
	world *flow.World
	// swept says that no call was seen to lead from main to serving.
	swept bool
}

func newProcess(m *surface.Model, serving *surface.Transport) *process {
	known := serving.Call.Cond.World().Suppose
	return &process{
		model: m, serving: serving,
		swept: m.Swept != nil && slices.Contains(m.Swept.Calls, serving.Call),
		world: &flow.World{Suppose: func(w *flow.World, v *flow.Value) *flow.Value {
			if supposed := known(w, v); supposed != nil || !comparesWith(v, "stdio") {
				return supposed
			}
			return flow.NewBool(true) // whichever copy of the setting it tests
		}},
	}
}

// afresh returns the process without what it has worked out so far, so that no run is kept in mind.
func (p *process) afresh() *process {
	again := *p
	again.world = &flow.World{Suppose: p.world.Suppose}
	return &again
}

// comparesWith reports whether test asks if something equals a word.
func comparesWith(test *flow.Value, word string) bool {
	operands := test.Args
	if call := test.From(); call != nil && call.ID == "strings.EqualFold" {
		operands = call.Args
	} else if test.Kind != flow.Operation || test.Op != token.EQL {
		return false
	}
	return slices.ContainsFunc(operands, func(v *flow.Value) bool { return v.Kind == flow.String && strings.EqualFold(v.Text, word) })
}

func outermost(site flow.Site) *flow.Frame {
	return site.Inside(func(f *flow.Frame) bool { return f.Site.Frame == nil })
}

// handlerRun returns a call of a tool's handler as the stdio server has it, or nil.
func (p *process) handlerRun(tool *surface.Tool) *flow.Run {
	for _, r := range tool.Registrations {
		if (r.Server == nil || len(p.serving.Servers) == 0 || slices.Contains(p.serving.Servers, r.Server)) && p.allows(r.Cond) {
			if tool.Run == nil || p.allows(tool.Run.Cond) {
				return tool.Run
			}
			return tool.As(r).Call().Run
		}
	}
	return nil
}

// allows reports whether cond can hold in a process that serves stdio.
func (p *process) allows(cond *flow.Cond) bool {
	serving := p.serving.Call.Cond
	return p.world.HoldsBelow(cond, serving) != flow.No && !flow.Excludes(cond, serving) && !optsIn(cond, serving)
}

// optsIn reports whether cond holds only for a user who asked for stdout by name.
func optsIn(cond, outer *flow.Cond) bool {
	for outer = flow.Common(cond, outer); cond != outer; cond = cond.Parent {
		switch {
		case !cond.Holds:
		case comparesWith(cond.Test, "stdout") && flow.Defaults().Truth(cond.Test) != flow.Yes:
			return true
		case cond.Test.Kind == flow.Reached && len(cond.Test.Alts) == 1 && optsIn(cond.Test.Alts[0].When, outer):
			return true
		}
	}
	return false
}

// starts reports whether a point of start-up code can run in a process that serves stdio.
func (p *process) starts(site flow.Site) bool {
	if entry := outermost(site); p.model.Scope != model.ProgramScope && entry != outermost(p.serving.Call.Site) && entry.Func.Name != "init" {
		return false // nothing says that a library's entry points are used together
	}
	elsewhere := site.Inside(func(f *flow.Frame) bool {
		if f.How != flow.CalledBack || p.serving.Call.Within(f) {
			return false
		}
		if owner, field := p.model.Machine.ParkedIn(f.Func); field == "Usage" && parsesCommandLine(owner.Pkg) {
			return true
		}
		if f.Via == nil {
			return p.swept && outermost(site) != outermost(p.serving.Call.Site) // a subcommand, and not the one that serves
		}
		return runsInstead(f.Via)
	})
	return elsewhere == nil && !site.IsInsteadOf(p.serving.Call.Site) && p.allows(site.Cond)
}

// runsInstead reports whether the function that call is given runs in place of
// serving: it prints help, acts on a flag or is a subcommand.
func runsInstead(call *flow.Call) bool {
	return call.Name != "OnInitialize" && call.Name != "OnFinalize" && parsesCommandLine(call.Pkg)
}

func parsesCommandLine(pkg string) bool {
	return slices.ContainsFunc(commandLinePackages, func(known string) bool { return pkg == known || strings.HasPrefix(pkg, known+"/") })
}
