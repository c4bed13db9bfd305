// Package stdio tells what a program that serves stdio writes to stdout besides MCP messages.
package stdio

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// Processes are those of a program that serve stdio.
type Processes []*process

// Of returns the processes of a model.
func Of(m *surface.Model) Processes {
	var all Processes
	for _, transport := range m.Transports {
		if transport.Kind == model.Stdio && m.Scope != model.PackageScope {
			all = append(all, newProcess(m, transport))
		}
	}
	return all
}

// AtStartup returns what start-up code writes to stdout.
func (all Processes) AtStartup() (found []model.Print) {
	for _, p := range all {
		found = append(found, p.scan(p.model.Startup, false, p.starts)...)
		if p.swept {
			entry := outermost(p.serving.Call.Site)
			found = append(found, p.scan(p.model.Swept, false, func(site flow.Site) bool { return outermost(site) == entry && p.starts(site) })...)
		}
	}
	return found
}

// InTool returns what a tool's handler does.
func (all Processes) InTool(tool *surface.Tool) (found []model.Print) {
	for _, p := range all {
		p := p.afresh()
		if run := p.handlerRun(tool); run != nil {
			found = append(found, p.scan(run, true, func(site flow.Site) bool { return p.allows(site.Cond) })...)
		}
	}
	return found
}

// loggingCalls returns where start-up code calls a logging library in a file.
func (p *process) loggingCalls(file string) (calls []summary.Position) {
	for _, c := range p.model.Startup.Calls {
		if isLogging(c.Pkg) && c.Pos().File == file {
			calls = append(calls, c.Pos())
		}
	}
	return calls
}

// scan returns the writes of a run that happen at points which count.
func (p *process) scan(run *flow.Run, inTool bool, counts func(flow.Site) bool) []model.Print {
	var found []model.Print
	add := func(kind model.PrintKind, from *source, site flow.Site, callee string) {
		if from == nil || site.Frame == nil || !counts(site) || p.diverted(run, site, inTool || kind == model.LoggerPrint) {
			return
		}
		if kind == model.DirectPrint && from.logs {
			kind = model.LoggerPrint
		}
		w := model.Print{Kind: kind, Pos: cmp.Or(from.pos, site.Pos()), Callee: callee, Served: p.serving.Call.Pos()}
		if slices.ContainsFunc(found, func(old model.Print) bool { return old.Kind == kind && old.Pos == w.Pos }) {
			return
		}
		if w.Site = surface.Plain(site); kind == model.LoggerPrint {
			w.LoggingCalls = p.loggingCalls(w.Pos.File)
		}
		found = append(found, w)
	}
	for i, call := range run.Calls {
		switch {
		case slices.Contains(printers[call.Pkg], call.Name):
			if !p.redirected(run, call.Site, inTool) {
				add(model.DirectPrint, &source{}, call.Site, call.Short())
			}
		case startsProcess(call):
			for _, stream := range []string{"Stdout", "Stderr"} {
				add(model.ChildPrint, p.source(call.Site, call.Field(call.Receiver(), stream)), call.Site, call.Short())
			}
		case call.ID == "os.StartProcess":
			add(model.ChildPrint, p.source(call.Site, call.Field(call.Arg(2), "Files")), call.Site, call.Short())
		case names.InstallsLogger.In(call.Name) && isLogging(call.Pkg):
			if from := p.source(call.Site, call.Arg(0)); from != nil && !p.replaced(call, run.Calls[i+1:]) {
				add(model.LoggerPrint, from, call.Site, call.Short())
			}
		default:
			add(model.DirectPrint, p.writtenBy(call), call.Site, call.Short())
		}
	}
	for _, store := range run.Stores {
		if owner := store.Object.Root().Type; owner != nil && isLogging(owner.Deref().Pkg) && !p.model.Machine.Own(owner.Deref().Pkg) && !p.overwritten(store, run) {
			add(model.LoggerPrint, p.source(store.Site, store.Value), store.Site, owner.Deref().String())
		}
	}
	return found
}

// writtenBy returns the source of stdout if call writes there, or gives an SDK a logger that does.
func (p *process) writtenBy(call *flow.Call) *source {
	if isLogging(call.Pkg) || isLogging(typePackage(call.Receiver())) {
		if names.PrintsLog.In(call.Name) {
			return p.source(call.Site, call.Receiver())
		}
		return nil
	}
	if strings.HasPrefix(call.ID, cobraCommand+"Print") && !strings.HasPrefix(call.Name, "PrintErr") {
		return p.commandOutput()
	}
	if names.WritesOut.In(call.Name) && len(call.Args) > 0 {
		// The writer is the receiver or the first argument.
		if from := p.source(call.Site, call.Args[0]); from != nil || call.Recv == "" {
			return from
		}
		return p.source(call.Site, call.Arg(0))
	}
	if given := p.model.LoggerGiven(call); given != nil {
		return p.source(call.Site, given)
	}
	return nil
}

// commandOutput returns a source if cobra's commands, which print to stderr by default, were given stdout.
func (p *process) commandOutput() *source {
	for _, call := range slices.Backward(p.model.Startup.Calls) {
		if call.ID == cobraCommand+"SetOut" && p.allows(call.Cond) {
			if p.source(call.Site, call.Arg(0)) == nil {
				return nil
			}
			return &source{}
		}
	}
	return nil
}

func typePackage(v *flow.Value) string {
	if only, ok := v.Only(); ok && only.Type != nil {
		return only.Type.Deref().Pkg
	}
	return ""
}

// replaced reports whether another logger is installed over that of call, before anything is logged or served.
func (p *process) replaced(call *flow.Call, later []*flow.Call) bool {
	for _, next := range later {
		switch {
		case next == p.serving.Call:
			return false
		case !isLogging(next.Pkg) || !p.allows(next.Cond):
		case next.ID == call.ID && (call.Recv == "" || next.Receiver() == call.Receiver()):
			if p.certain(next.Cond) {
				return true
			}
		case names.PrintsLog.In(next.Name) && next.Recv == call.Recv && next.Receiver() == call.Receiver():
			return false
		}
	}
	return false
}

// overwritten reports whether the place of a store gets another value before serving starts.
func (p *process) overwritten(store *flow.Store, run *flow.Run) bool {
	return slices.ContainsFunc(run.Stores, func(next *flow.Store) bool {
		return next.Object == store.Object && store.Time < next.Time && next.Time <= p.serving.Call.Time && p.certain(next.Cond)
	})
}

// certain reports whether cond holds in every process that serves stdio.
func (p *process) certain(cond *flow.Cond) bool {
	return p.serving.Call.Cond.Implies(cond) || p.world.HoldsBelow(cond, p.serving.Call.Cond) == flow.Yes
}
