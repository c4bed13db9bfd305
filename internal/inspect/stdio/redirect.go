package stdio

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// redirected reports whether the variable os.Stdout names another file at a point of a run.
func (p *process) redirected(run *flow.Run, site flow.Site, inHandler bool) bool {
	variable := p.model.Machine.Variable(stdout)
	if inHandler {
		// A handler's stores are undone once it has been evaluated.
		for _, store := range slices.Backward(run.Stores) {
			if store.Object == variable && store.Time <= site.Time && !flow.Excludes(store.Cond, site.Cond) {
				return p.source(store.Site, store.Value) == nil
			}
		}
		site = p.serving.Call.Site
	}
	return p.source(site, site.Deref(variable.Pointer())) == nil
}

// diverted reports whether the descriptor behind os.Stdout has been pointed elsewhere at a point of a run.
// What happens while serving, as in a handler or an installed logger, comes after all of start-up.
func (p *process) diverted(run *flow.Run, site flow.Site, whileServing bool) bool {
	last := p.lastDup(run, site.Time)
	if whileServing && (last == nil || last.Time < p.serving.Call.Time) {
		last = cmp.Or(p.lastDup(p.model.Startup, p.serving.Call.Time), last)
	}
	// A copy of the descriptor puts stdout back.
	return last != nil && last.Find(last.Arg(0), func(v *flow.Value) bool { return copiesStdout(v.From()) }) == nil
}

// lastDup returns the last call of a run, up to a time, that gives the descriptor of stdout another file.
func (p *process) lastDup(run *flow.Run, until int64) *flow.Call {
	for _, call := range slices.Backward(run.Calls) {
		if call.Time <= until && isSystemCall(call, "Dup2", "Dup3") && isDescriptor(call, call.Arg(1)) && p.allows(call.Cond) {
			return call
		}
	}
	return nil
}

func copiesStdout(call *flow.Call) bool {
	return call != nil && isSystemCall(call, "Dup", "FcntlInt") && isDescriptor(call, call.Arg(0))
}

func isSystemCall(call *flow.Call, names ...string) bool {
	return (call.Pkg == "syscall" || call.Pkg == "golang.org/x/sys/unix") && slices.Contains(names, call.Name)
}

// isDescriptor reports whether an argument is that of stdout: 1, syscall.Stdout or os.Stdout.Fd().
func isDescriptor(call *flow.Call, arg *flow.Value) bool {
	return arg.Kind == flow.Int && arg.Int == 1 ||
		call.Find(arg, func(v *flow.Value) bool { return v.Kind == flow.Global && strings.HasSuffix(v.Text, ".Stdout") }) != nil
}
