package surface

import "strings"

func httprouterKind() *routerKind {
	return &routerKind{
		packages: []string{"github.com/julienschmidt/httprouter"}, receivers: []string{"", "Router"}, lateUse: never,
		fallbacks: []string{"NotFound", "MethodNotAllowed"}, routesBy: byPlainPath, refusesMethods: true,
		verbs: methodRoutes(strings.ToUpper, map[string]routeModel{
			"New": createsRouter, "Handle": addsRoute(""), "Handler": addsRoute(""), "HandlerFunc": addsRoute(""),
		}),
	}
}
