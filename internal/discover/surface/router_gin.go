package surface

import (
	"path"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

func ginKind() *routerKind {
	return &routerKind{
		packages:  []string{"github.com/gin-gonic/gin"},
		receivers: []string{"", "Engine", "RouterGroup", "IRouter", "IRoutes"}, passing: unlessAborted, lateUse: never, embeds: "RouterGroup",
		routesBy: ginRoutesBy, addsSlash: true,
		verbs: methodRoutes(strings.ToUpper, map[string]routeModel{
			"New": createsRouter, "Default": createsRouter, "Use": usesMiddleware, "Group": makesGroup, "Handler": returnsRouter,
			"Any": addsRoute(""), "Handle": addsRoute(""), "Match": addsRoute(""), "NoRoute": addsRoute("", fallback), "NoMethod": addsRoute("", fallback),
			"Run": ginRuns, "RunTLS": listens, "RunListener": listens, "RunUnix": listensOnSocket,
		}),
		context: "Context", request: "Request", header: "GetHeader", queries: []string{"Query", "GetQuery"}, setsHeader: "Header",
		getters: map[string]routeModel{
			"Next": asksForNext, "Abort": aborts, "AbortWithStatus": aborts, "AbortWithStatusJSON": aborts,
			"AbortWithStatusPureJSON": aborts, "AbortWithError": aborts, "IsAborted": isAborted,
			"Cookie": readsCookie, "FullPath": readsPattern,
			"Set": setsLocal, "Get": getsLocal, "MustGet": getsLocal, "GetString": getsLocal, "GetBool": getsLocal,
		},
	}
}

func ginRoutesBy(r *router, p *probe) string {
	routed := p.plain
	if r.option("UseRawPath") == flow.Yes || r.option("UseEscapedPath") == flow.Yes {
		routed = p.escaped
	}
	switch {
	case r.option("RemoveExtraSlash") != flow.Yes:
		return routed
	case strings.HasSuffix(routed, "/"):
		return joinPaths(path.Clean(routed), "/")
	}
	return path.Clean(routed)
}

func ginRuns(b *builder, c *flow.Call) *flow.Value {
	address := flow.NewString(":8080")
	if given := c.Items(c.Arg(0)); len(given) > 0 {
		address = given[0].Value
	}
	return b.listen(&Listener{address: address, handler: c.Receiver()})
}

func listensOnSocket(b *builder, c *flow.Call) *flow.Value {
	return b.listen(&Listener{address: c.Arg(0), handler: c.Receiver(), Binding: model.Socket})
}
