package effect

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// Irrefutable returns the effects that hold however the code of m is wired. In a
// program that is all of them. In a package, an importer may yet pass the flag
// that turns a write off, or the path that shows it to be a cache's.
func (all Effects) Irrefutable(m *surface.Model) Effects {
	if m.Scope != surface.PackageScope {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(e *Effect) bool {
		return e.Frame != nil && (e.Medium == Files && e.Target != nil && wired(e.Site, e.Target) || switchedOff(e.Site))
	})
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
