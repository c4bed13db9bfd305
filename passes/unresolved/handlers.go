package unresolved

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/gap"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

var limit = &rule.Check{
	Name: "limit", Severity: finding.Warning, House: true, Scope: surface.ProgramScope,
	Summary: "the evaluator reached a limit in start-up code, a request or a handler",
}

var limitChecks = []*rule.Check{limit, gap.Unbuilt, gap.Stale}

const findHelp = "bind it where start-up code can be followed; if a dependency supplies it, list that module under analyze in the settings"

// offers returns the tools, resources and prompts that clients can call.
func offers(m *surface.Model) []*surface.Tool {
	return slices.DeleteFunc(slices.Concat(m.Tools, m.Others), func(t *surface.Tool) bool { return !t.Registered() })
}

// blindSpots reports each place once, however many tools reach it.
type blindSpots struct {
	*rule.Pass
	seen       map[summary.Position]bool
	interfaces map[string]bool
}

func checkHandlers(pass *rule.Pass) {
	spots := blindSpots{pass, map[summary.Position]bool{}, map[string]bool{}}
	// The engine fails the run for each of these too. The finding adds the path.
	for _, g := range gap.Limits(pass.Model) {
		if _, accepted := g.Accepted(); !accepted {
			spots.report(limit, g.Site, g.Pos, g.Message, g.Finding().Help)
		}
	}
	for _, t := range offers(pass.Model) {
		if t.Run == nil || len(t.Run.Frames)+len(t.UseCases) == 0 {
			pass.Report(handler, finding.Finding{
				Pos: t.Pos, Tool: t.Name, Help: findHelp,
				Message: "cannot find the handler of " + t.Label() + ", so the rules cannot check what it does",
			})
			continue
		}
		spots.checkCalls(t)
	}
}

func (spots blindSpots) checkCalls(t *surface.Tool) {
	report := func(site flow.Site, what string) {
		spots.report(handler, site, t.Pos, t.Label()+" "+what+", so the rules cannot check what that does", findHelp)
	}
	for _, useCase := range t.UseCases {
		if useCase.Capability == nil {
			report(useCase.Call.Site, "runs a capability that cannot be found")
		}
	}
	// Whoever imports a library binds its interfaces and hooks.
	if spots.Model.Scope != surface.ProgramScope {
		return
	}
	unbound := t.Run.Unbound()
	for _, missed := range t.Run.Gaps {
		if !missed.Limit && !unbound[missed.Instr] {
			report(missed.Site, "reaches a place where "+missed.Reason)
		}
	}
	for _, call := range t.Run.Calls {
		if call.Fn != nil && isLost(call.Fn) {
			report(call.Site, "calls a function value that cannot be found")
		}
		// An interface with no name is for probing a library's value, as for Timeout on an error.
		if id := call.Pkg + "." + call.Recv; call.Interface != nil && spots.Model.Machine.Own(call.Pkg) && call.Recv != "interface" && !spots.interfaces[id] {
			spots.interfaces[id] = true
			report(call.Site, "calls "+call.Short()+", of which no implementation is in sight")
		}
	}
}

// isLost reports whether a function value may be own code. One that a library made is that library's.
func isLost(fn *flow.Value) bool {
	for fn.Kind == flow.Field || fn.Kind == flow.Element || fn.Kind == flow.Cast {
		if fn.Kind == flow.Cast {
			return true // own code put it into an interface value
		}
		fn = fn.Args[0]
	}
	return fn.Kind == flow.Unknown
}

func (spots blindSpots) report(check *rule.Check, site flow.Site, fallback summary.Position, message, help string) {
	f := finding.Finding{Pos: fallback, Message: message, Help: help}
	if stack := site.Stack(); len(stack) > 0 && site.Pos().IsValid() {
		f.Pos, f.Subject, f.Path = site.Pos(), stack[len(stack)-1].Func.Name, rule.Path(site, "?")
	}
	if f.Pos.IsValid() && !spots.seen[f.Pos] {
		spots.seen[f.Pos] = true
		spots.Report(check, f)
	}
}
