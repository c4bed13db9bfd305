package routers

import (
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

var echo = &routing.RouterKind{
	Packages:  []string{"github.com/labstack/echo/v4", "github.com/labstack/echo/v5"},
	Receivers: []string{"", "Echo", "Group", "StartConfig"}, HandlerFirst: true,
	LateUse: func(r *routing.Router) bool { return !r.IsGroup() }, RoutesBy: byEscapedPath,
	Verbs: methodRoutes(strings.ToUpper, map[string]routing.Verb{
		"New": routing.CreatesRouter, "NewWithConfig": routing.CreatesRouter, "Use": routing.UsesMiddleware, "Pre": routing.UsesEarly, "Group": routing.MakesGroup,
		"Any": addsRoute, "Add": addsRoute, "Match": addsRoute, "RouteNotFound": routing.AddsFallback,
		"Start": echoStarts, "StartTLS": echoStarts, "StartAutoTLS": echoStarts, "StartH2CServer": echoStarts, "StartServer": echoStarts,
	}),
	Context: "Context", Queries: []string{"QueryParam"}, NewError: "NewHTTPError",
	Getters: map[string]routing.Verb{
		"Request": routing.ReadsField(), "Path": routing.ReadsPattern, "Cookie": routing.ReadsCookie,
		"Set": routing.SetsLocal, "Get": routing.GetsLocal,
	},
}

func echoStarts(b *routing.Tracer, c *flow.Call) *flow.Value {
	switch {
	case c.Recv == "StartConfig":
		return b.Listen(&routing.Listener{On: c.Field(c.Receiver(), "Address"), Handler: c.Arg(1)})
	case c.Name == "StartServer":
		return b.Listen(&routing.Listener{On: c.Field(c.Arg(0), "Addr"), Handler: c.Receiver()})
	}
	return routing.Listens(b, c)
}
