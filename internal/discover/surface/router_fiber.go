package surface

const fiberV2 = "github.com/gofiber/fiber/v2"

func fiberKind() *routerKind {
	return &routerKind{
		packages:  []string{fiberV2, "github.com/gofiber/fiber/v3"},
		receivers: []string{"", "App", "Group", "Router"}, passing: onlyAfterAsking, lateUse: never, usesByPrefix: true,
		routesBy: byEscapedPath, lenient: true, addsSlash: true, firstWins: true,
		verbs: methodRoutes(capitalized, map[string]routeModel{
			"New": createsRouter, "Use": usesMiddleware, "Group": makesGroup, "Route": makesGroup,
			"All": addsRoute(""), "Add": addsRoute(""), "Mount": addsRoute("", mounted),
			"Listen": listens, "ListenTLS": listens, "Listener": listens,
		}),
		context: "Ctx", header: "Get", queries: []string{"Query"}, setsHeader: "Set", newError: "NewError",
		getters: map[string]routeModel{
			"Next": asksForNext, "Cookies": readsCookie, "Locals": setsOrGetsLocal,
			"Path": readsEscapedPath, "OriginalURL": readsField("RequestURI"), "Method": readsField("Method"),
		},
	}
}
