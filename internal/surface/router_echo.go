package surface

import "strings"

func echoKind() *routerKind {
	return &routerKind{
		packages:  []string{"github.com/labstack/echo/v4", "github.com/labstack/echo/v5"},
		receivers: []string{"", "Echo", "Group", "StartConfig"}, handlerFirst: true,
		lateUse: func(r *router) bool { return r.parent == nil },
		verbs: methodRoutes(strings.ToUpper, map[string]routeModel{
			"New": createsRouter, "NewWithConfig": createsRouter, "Use": usesMiddleware, "Pre": usesMiddleware, "Group": makesGroup,
			"Any": addsRoute(""), "Add": addsRoute(""), "Match": addsRoute(""),
			"Start": listensOn(""), "StartTLS": listensOn(""), "StartAutoTLS": listensOn(""), "StartH2CServer": listensOn(""), "StartServer": listensOn(""),
		}),
		context: "Context",
		getters: map[string]routeModel{
			"Request": readsField(), "Path": readsField("URL", "Path"), "Cookie": readsCookie, "QueryParam": readsQuery,
			"Set": setsLocal, "Get": getsLocal,
		},
	}
}
