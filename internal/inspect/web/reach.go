package web

import (
	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/summary"
)

// callersOf returns which functions of a program name which.
func callersOf(m *surface.Model) summary.Callers {
	return surface.Remember(m, nil, func() summary.Callers {
		callers := summary.Callers{}
		for _, p := range m.Packages {
			callers.Add(p)
		}
		return callers
	})
}

// reached tells of some functions whether the handler of a route can get to them.
type reached map[*summary.Func]bool

// Reach returns a function that reports whether [Survey] would follow some route for the sake of a function.
func Reach(m *surface.Model) func(*summary.Func) bool {
	known := surface.Remember(m, nil, func() reached { return reached{} })
	return func(fn *summary.Func) bool {
		if _, ok := known[fn]; !ok {
			leading := callersOf(m).AllLeadingTo([]*summary.Func{fn}, true)
			known[fn] = routing.Of(m).HasWebRoute(func(fn *summary.Func) bool { return leading[fn] })
		}
		return known[fn]
	}
}
