package effect

import (
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// isRefutable reports whether an importer may yet pass the flag that turns an effect off, or the path that shows it to be a cache's.
func (e *Effect) isRefutable(m *surface.Model) bool {
	if m.Scope != model.PackageScope || e.Frame == nil {
		return false
	}
	return e.Medium == model.Files && e.Target != nil && wired(e.Site, e.Target) || switchedOff(e.Site)
}

// switchedOff reports whether a branch on the way to a point tests something that an importer gives.
func switchedOff(at flow.Site) bool {
	for c := at.Cond; c.Parent != nil; c = c.Parent {
		if c.Instr != nil && c.Test.Labels() == 0 && wired(at, c.Test) {
			return true
		}
	}
	return false
}

// wired reports whether v is computed from a parameter of an entry point, other than by a library that does I/O.
func wired(at flow.Site, v *flow.Value) bool {
	found := false
	at.Walk(v, func(v *flow.Value) bool {
		found = found || v.Kind == flow.Unknown && len(v.Args) == 0 && v.Labels() == 0 && v.Text != "ctx"
		return !found && (v.Kind != flow.Result || !v.Has(flow.FromLibrary) || pathMakers[v.Call.Pkg])
	})
	return found
}
