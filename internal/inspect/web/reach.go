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

// Reach returns a function that reports whether [Survey] would follow some route for the sake of a function.
func Reach(m *surface.Model) func(*summary.Func) bool {
	return func(fn *summary.Func) bool { return routed.Of(m, fn.Address()) }
}

var routed = surface.NewSurvey("reached by a route", func(m *surface.Model, address string) bool {
	fn := m.Machine.FuncAt(address)
	if fn == nil {
		return false
	}
	leading := callersOf(m).AllLeadingTo([]*summary.Func{fn}, true)
	return routing.Of(m).HasWebRoute(func(fn *summary.Func) bool { return leading[fn] })
})

// HasRoutes reports whether a program has routes that lead to no MCP handler.
func HasRoutes(m *surface.Model) bool { return anyRoute.Of(m, "") }

var anyRoute = surface.NewSurvey("other routes", func(m *surface.Model, _ string) bool { return routing.Of(m).HasWebRoutes() })
