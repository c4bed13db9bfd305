package surface

import (
	"path"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/guard"
)

const chiV5 = "github.com/go-chi/chi/v5"

func chiKind() *routerKind {
	return &routerKind{
		packages:  []string{"github.com/go-chi/chi", chiV5},
		receivers: []string{"", "Mux", "Router"}, lateUse: always, usesEarly: true,
		routesBy: byEscapedPath, mountsGroups: true, mostSpecificWins: true, refusesMethods: true,
		verbs: methodRoutes(capitalized, map[string]routeModel{
			"NewRouter": createsRouter, "NewMux": createsRouter,
			"Use": usesMiddleware, "With": makesGroup, "Group": makesGroup, "Route": makesGroup,
			"Handle": addsRoute(""), "HandleFunc": addsRoute(""), "Method": addsRoute(""), "MethodFunc": addsRoute(""),
			"NotFound": addsRoute("", fallback), "MethodNotAllowed": addsRoute("", fallback), "Mount": addsRoute("", mounted),
		}),
	}
}

// steerChi does what chi's CleanPath, StripSlashes, RedirectSlashes and URLFormat do. They go by the path that is routed, and not the one that a guard reads.
func (t *trip) steerChi(name string) {
	chi := kindOf(chiV5)
	if t.at.router != chi && name != "RedirectSlashes" {
		if name == "StripSlashes" {
			t.changePath(guard.TrimSuffix, flow.NewString("/"))
		}
		return
	}
	t.addHop(func(p *probe) bool {
		before := p.plain
		if p.routedBy == chi {
			before = p.routed
		}
		switch {
		case name == "CleanPath" && p.routedBy != chi:
			p.routed, p.routedBy = path.Clean(p.escaped), chi
		case name == "StripSlashes" && len(before) > 1 && strings.HasSuffix(before, "/"):
			p.routed, p.routedBy = strings.TrimSuffix(before, "/"), chi
		case name == "RedirectSlashes":
			return len(before) <= 1 || !strings.HasSuffix(before, "/")
		case name == "URLFormat" && path.Ext(before) != "":
			p.routed, p.routedBy = strings.TrimSuffix(before, path.Ext(before)), chi
		}
		return true
	})
}
