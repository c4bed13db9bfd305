package routers

import "github.com/mcplint/mcplint/internal/discover/routing"

var gorilla = &routing.RouterKind{
	Packages: []string{"github.com/gorilla/mux"}, Receivers: []string{"", "Router", "Route"}, Route: "Route", LateUse: always,
	Fallbacks: []string{"NotFoundHandler", "MethodNotAllowedHandler"}, RoutesBy: gorillaRoutesBy, FirstWins: true, RefusesMethods: true,
	Verbs: map[string]routing.Verb{
		"NewRouter": routing.CreatesRouter, "Use": routing.UsesMiddleware, "SkipClean": routing.SkipsCleaning,
		"PathPrefix": routing.MakesGroup, "Path": routing.SetsPath, "NewRoute": routing.MakesGroup, "Subrouter": routing.MakesGroup, "Methods": routing.SetsMethods,
		"StrictSlash": routing.ReturnsRouter, "UseEncodedPath": routing.ReturnsRouter, "Name": routing.ReturnsRouter, "Host": routing.NarrowsRoute, "Schemes": routing.NarrowsRoute,
		"Handle": routing.SetsHandler, "HandleFunc": routing.SetsHandler, "Handler": routing.SetsHandler, "HandlerFunc": routing.SetsHandler,
	},
}

func gorillaRoutesBy(r *routing.Router, p *routing.Probe) string {
	if !r.SkipsClean && !isClean(p.Plain) {
		return ""
	}
	return p.Plain
}
