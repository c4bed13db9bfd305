package stdoutwrite

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

// A write is output that goes to stdout.
type write struct {
	check  *rule.Check
	pos    summary.Position // of the code to change
	site   flow.Site        // of the write
	callee string
	tool   *surface.Tool // nil outside handlers, and for a logger
}

func (w write) subject() string {
	if w.check == logger || w.pos != w.site.Pos() {
		return ""
	}
	return w.site.Frame.Func.Name
}

// scan returns the writes of a run that happen at points which count.
func (p *stdioPath) scan(run *flow.Run, tool *surface.Tool, counts func(flow.Site) bool) []write {
	var found []write
	add := func(check *rule.Check, from *source, site flow.Site, callee string) {
		if from == nil || site.Frame == nil || !counts(site) {
			return
		}
		w := write{check: check, pos: from.pos, site: site, callee: callee, tool: tool}
		if from.logs && check == prints {
			w.check = logger
		}
		if w.check == logger {
			w.tool = nil
		}
		if !w.pos.IsValid() {
			w.pos = site.Pos()
		}
		found = append(found, w)
	}
	for i, call := range run.Calls {
		switch {
		case slices.Contains(printers[call.Pkg], call.Name):
			if !p.redirected(run, call.Site, tool != nil) {
				add(prints, &source{}, call.Site, call.Short())
			}
		case startsProcess(call):
			for _, stream := range []string{"Stdout", "Stderr"} {
				add(childProcess, p.source(call.Site, call.Field(call.Receiver(), stream)), call.Site, call.Short())
			}
		case call.ID == "os.StartProcess":
			add(childProcess, p.source(call.Site, call.Field(call.Arg(2), "Files")), call.Site, call.Short())
		case slices.Contains(installers, call.Name) && isLogging(call.Pkg):
			if from := p.source(call.Site, call.Arg(0)); from != nil && !p.replaced(call, run.Calls[i+1:]) {
				add(logger, from, call.Site, call.Short())
			}
		default:
			add(prints, p.writtenBy(call), call.Site, call.Short())
		}
	}
	for _, store := range run.Stores {
		if owner := store.Object.Root().Type; owner != nil && isLogging(owner.Deref().Pkg) && !p.model.Machine.Own(owner.Deref().Pkg) && !p.overwritten(store, run) {
			add(logger, p.source(store.Site, store.Value), store.Site, owner.Deref().String())
		}
	}
	return found
}

// writtenBy returns the source of stdout if call writes there, or gives an SDK a logger that does.
func (p *stdioPath) writtenBy(call *flow.Call) *source {
	if isLogging(call.Pkg) || isLogging(typePackage(call.Receiver())) {
		if hasVerb(call.Name, logVerbs) {
			return p.source(call.Site, call.Receiver())
		}
		return nil
	}
	if strings.HasPrefix(call.ID, cobraCommand+"Print") && !strings.HasPrefix(call.Name, "PrintErr") {
		return p.commandOutput()
	}
	if hasVerb(call.Name, writeVerbs) && len(call.Args) > 0 {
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
func (p *stdioPath) commandOutput() *source {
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
func (p *stdioPath) replaced(call *flow.Call, later []*flow.Call) bool {
	for _, next := range later {
		switch {
		case next == p.serving.Call:
			return false
		case !isLogging(next.Pkg) || !p.allows(next.Cond):
		case next.ID == call.ID && (call.Recv == "" || next.Receiver() == call.Receiver()):
			if p.certain(next.Cond) {
				return true
			}
		case hasVerb(next.Name, logVerbs) && next.Recv == call.Recv && next.Receiver() == call.Receiver():
			return false
		}
	}
	return false
}

// overwritten reports whether the place of a store gets another value before serving starts.
func (p *stdioPath) overwritten(store *flow.Store, run *flow.Run) bool {
	return slices.ContainsFunc(run.Stores, func(next *flow.Store) bool {
		return next.Object == store.Object && store.Time < next.Time && next.Time <= p.serving.Call.Time && p.certain(next.Cond)
	})
}

// certain reports whether cond holds in every process that serves stdio.
func (p *stdioPath) certain(cond *flow.Cond) bool {
	return p.serving.Call.Cond.Implies(cond) || p.world.HoldsBelow(cond, p.serving.Call.Cond) == flow.Yes
}
