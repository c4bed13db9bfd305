package surface

import (
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

func echoKind() *routerKind {
	return &routerKind{
		packages:  []string{"github.com/labstack/echo/v4", "github.com/labstack/echo/v5"},
		receivers: []string{"", "Echo", "Group", "StartConfig"}, handlerFirst: true,
		lateUse: func(r *router) bool { return r.parent == nil }, routesBy: byEscapedPath,
		verbs: methodRoutes(strings.ToUpper, map[string]routeModel{
			"New": createsRouter, "NewWithConfig": createsRouter, "Use": usesMiddleware, "Pre": usesEarly, "Group": makesGroup,
			"Any": addsRoute(""), "Add": addsRoute(""), "Match": addsRoute(""), "RouteNotFound": addsRoute("", fallback),
			"Start": echoStarts, "StartTLS": echoStarts, "StartAutoTLS": echoStarts, "StartH2CServer": echoStarts, "StartServer": echoStarts,
		}),
		context: "Context", queries: []string{"QueryParam"}, newError: "NewHTTPError",
		getters: map[string]routeModel{
			"Request": readsField(), "Path": readsPattern, "Cookie": readsCookie,
			"Set": setsLocal, "Get": getsLocal,
		},
	}
}

func echoStarts(b *builder, c *flow.Call) *flow.Value {
	switch {
	case c.Recv == "StartConfig":
		return b.listen(&Listener{address: c.Field(c.Receiver(), "Address"), handler: c.Arg(1)})
	case c.Name == "StartServer":
		return b.listen(&Listener{address: c.Field(c.Arg(0), "Addr"), handler: c.Receiver()})
	}
	return listens(b, c)
}
