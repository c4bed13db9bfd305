package surface

import "strings"

func ginKind() *routerKind {
	return &routerKind{
		packages:  []string{"github.com/gin-gonic/gin"},
		receivers: []string{"", "Engine", "RouterGroup", "IRouter", "IRoutes"}, passing: unlessAborted, lateUse: never,
		verbs: methodRoutes(strings.ToUpper, map[string]routeModel{
			"New": createsRouter, "Default": createsRouter, "Use": usesMiddleware, "Group": makesGroup, "Handler": returnsRouter,
			"Any": addsRoute(""), "Handle": addsRoute(""), "Match": addsRoute(""), "NoRoute": addsRoute(""),
			"Run": listensOn(":8080"), "RunTLS": listensOn(""), "RunListener": listensOn(""), "RunUnix": listensOn(""),
		}),
		context: "Context",
		getters: map[string]routeModel{
			"Next": asksForNext, "Abort": aborts, "AbortWithStatus": aborts, "AbortWithStatusJSON": aborts,
			"AbortWithStatusPureJSON": aborts, "AbortWithError": aborts, "IsAborted": isAborted,
			"GetHeader": readsHeader, "Cookie": readsCookie, "Query": readsQuery, "GetQuery": readsQuery, "FullPath": readsField("URL", "Path"),
			"Set": setsLocal, "Get": getsLocal, "MustGet": getsLocal, "GetString": getsLocal, "GetBool": getsLocal,
		},
	}
}
