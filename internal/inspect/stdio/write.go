// Package stdio tells what a program that serves stdio writes to stdout besides MCP messages.
package stdio

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

// Kind tells what writes to stdout.
type Kind uint8

// The kinds of write.
const (
	Print Kind = iota
	Logger
	ChildProcess
)

// A Write is output that goes to stdout.
type Write struct {
	Kind   Kind
	Pos    summary.Position // of the code to change
	Site   flow.Site        // of the write
	Callee string
	Tool   *surface.Tool // nil outside handlers, and for a logger
}

// Writes returns the writes of a process that serves on a stdio transport, those of start-up first.
func Writes(model *surface.Model, serving *surface.Transport) []Write {
	p := newProcess(model, serving)
	found := p.scan(model.Startup, nil, p.starts)
	if p.swept {
		entry := outermost(serving.Call.Site)
		found = append(found, p.scan(model.Swept, nil, func(site flow.Site) bool { return outermost(site) == entry && p.starts(site) })...)
	}
	for _, tool := range slices.Concat(model.Tools, model.Others) {
		if run := p.handlerRun(tool); run != nil {
			found = append(found, p.scan(run, tool, func(site flow.Site) bool { return p.allows(site.Cond) })...)
		}
	}
	return found
}

// scan returns the writes of a run that happen at points which count.
func (p *process) scan(run *flow.Run, tool *surface.Tool, counts func(flow.Site) bool) []Write {
	var found []Write
	add := func(kind Kind, from *source, site flow.Site, callee string) {
		if from == nil || site.Frame == nil || !counts(site) {
			return
		}
		w := Write{Kind: kind, Pos: cmp.Or(from.pos, site.Pos()), Site: site, Callee: callee, Tool: tool}
		if kind == Logger || kind == Print && from.logs {
			w.Kind, w.Tool = Logger, nil
		}
		if !p.diverted(run, site, tool != nil || kind == Logger) {
			found = append(found, w)
		}
	}
	for i, call := range run.Calls {
		switch {
		case slices.Contains(printers[call.Pkg], call.Name):
			if !p.redirected(run, call.Site, tool != nil) {
				add(Print, &source{}, call.Site, call.Short())
			}
		case startsProcess(call):
			for _, stream := range []string{"Stdout", "Stderr"} {
				add(ChildProcess, p.source(call.Site, call.Field(call.Receiver(), stream)), call.Site, call.Short())
			}
		case call.ID == "os.StartProcess":
			add(ChildProcess, p.source(call.Site, call.Field(call.Arg(2), "Files")), call.Site, call.Short())
		case names.InstallsLogger.In(call.Name) && IsLogging(call.Pkg):
			if from := p.source(call.Site, call.Arg(0)); from != nil && !p.replaced(call, run.Calls[i+1:]) {
				add(Logger, from, call.Site, call.Short())
			}
		default:
			add(Print, p.writtenBy(call), call.Site, call.Short())
		}
	}
	for _, store := range run.Stores {
		if owner := store.Object.Root().Type; owner != nil && IsLogging(owner.Deref().Pkg) && !p.model.Machine.Own(owner.Deref().Pkg) && !p.overwritten(store, run) {
			add(Logger, p.source(store.Site, store.Value), store.Site, owner.Deref().String())
		}
	}
	return found
}

// writtenBy returns the source of stdout if call writes there, or gives an SDK a logger that does.
func (p *process) writtenBy(call *flow.Call) *source {
	if IsLogging(call.Pkg) || IsLogging(typePackage(call.Receiver())) {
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
		case !IsLogging(next.Pkg) || !p.allows(next.Cond):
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
