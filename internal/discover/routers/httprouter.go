package routers

import (
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
)

var httprouter = &routing.RouterKind{
	Packages: []string{"github.com/julienschmidt/httprouter"}, Receivers: []string{"", "Router"}, LateUse: never,
	Fallbacks: []string{"NotFound", "MethodNotAllowed"}, RoutesBy: byPlainPath, RefusesMethods: true,
	Verbs: methodRoutes(strings.ToUpper, map[string]routing.Verb{
		"New": routing.CreatesRouter, "Handle": addsRoute, "Handler": addsRoute, "HandlerFunc": addsRoute,
	}),
}
