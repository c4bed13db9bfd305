package routers

import (
	"path"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
)

var chi = &routing.RouterKind{
	Packages:  []string{"github.com/go-chi/chi", "github.com/go-chi/chi/v5"},
	Receivers: []string{"", "Mux", "Router"}, LateUse: always, UsesEarly: true,
	RoutesBy: byEscapedPath, RoutedPath: "RoutePath", MountsGroups: true, MostSpecificWins: true, RefusesMethods: true,
	Verbs: methodRoutes(capitalized, map[string]routing.Verb{
		"NewRouter": routing.CreatesRouter, "NewMux": routing.CreatesRouter,
		"Use": routing.UsesMiddleware, "With": routing.MakesGroup, "Group": routing.MakesGroup, "Route": routing.MakesGroup,
		"Handle": addsRoute, "HandleFunc": addsRoute, "Method": addsRoute, "MethodFunc": addsRoute,
		"NotFound": routing.AddsFallback, "MethodNotAllowed": routing.AddsFallback, "Mount": routing.AddsMount,
	}),
}

// steerChi does what chi's CleanPath, StripSlashes, RedirectSlashes and URLFormat do.
// They go by the path that is routed, and not the one that a guard reads.
func steerChi(t *routing.Trip, name string) {
	if !t.IsIn(chi) && name != "RedirectSlashes" {
		if name == "StripSlashes" {
			t.StripSlash()
		}
		return
	}
	t.AddHop(func(p *routing.Probe) bool {
		before := p.Plain
		if p.RoutedBy == chi {
			before = p.Routed
		}
		switch {
		case name == "CleanPath" && p.RoutedBy != chi:
			p.Routed, p.RoutedBy = path.Clean(p.Escaped), chi
		case name == "StripSlashes" && len(before) > 1 && strings.HasSuffix(before, "/"):
			p.Routed, p.RoutedBy = strings.TrimSuffix(before, "/"), chi
		case name == "RedirectSlashes":
			return len(before) <= 1 || !strings.HasSuffix(before, "/")
		case name == "URLFormat" && path.Ext(before) != "":
			p.Routed, p.RoutedBy = strings.TrimSuffix(before, path.Ext(before)), chi
		}
		return true
	})
}
