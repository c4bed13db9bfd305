package routers

import (
	"path"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

var gin = &routing.RouterKind{
	Packages:  []string{"github.com/gin-gonic/gin"},
	Receivers: []string{"", "Engine", "RouterGroup", "IRouter", "IRoutes"}, Passing: routing.UnlessAborted, LateUse: never, Embeds: "RouterGroup",
	RoutesBy: ginRoutesBy, AddsSlash: true,
	Verbs: methodRoutes(strings.ToUpper, map[string]routing.Verb{
		"New": routing.CreatesRouter, "Default": routing.CreatesRouter, "Use": routing.UsesMiddleware, "Group": routing.MakesGroup, "Handler": routing.ReturnsRouter,
		"Any": addsRoute, "Handle": addsRoute, "Match": addsRoute, "NoRoute": routing.AddsFallback, "NoMethod": routing.AddsFallback,
		"Run": ginRuns, "RunTLS": routing.Listens, "RunListener": routing.Listens, "RunUnix": listensOnSocket,
	}),
	Context: "Context", Request: "Request", Header: "GetHeader", Queries: []string{"Query", "GetQuery"}, SetsHeader: "Header",
	Getters: map[string]routing.Verb{
		"Next": routing.AsksForNext, "Abort": routing.Aborts, "AbortWithStatus": routing.Aborts, "AbortWithStatusJSON": routing.Aborts,
		"AbortWithStatusPureJSON": routing.Aborts, "AbortWithError": routing.Aborts, "IsAborted": routing.IsAborted,
		"Cookie": routing.ReadsCookie, "FullPath": routing.ReadsPattern,
		"Set": routing.SetsLocal, "Get": routing.GetsLocal, "MustGet": routing.GetsLocal, "GetString": routing.GetsLocal, "GetBool": routing.GetsLocal,
		"GetInt": routing.GetsLocal, "GetInt64": routing.GetsLocal, "GetUint": routing.GetsLocal, "GetUint64": routing.GetsLocal, "GetStringSlice": routing.GetsLocal,
	},
}

func ginRoutesBy(r *routing.Router, p *routing.Probe) string {
	routed := p.Plain
	if r.Option("UseRawPath") == flow.Yes || r.Option("UseEscapedPath") == flow.Yes {
		routed = p.Escaped
	}
	switch {
	case r.Option("RemoveExtraSlash") != flow.Yes:
		return routed
	case strings.HasSuffix(routed, "/"):
		return strings.TrimSuffix(path.Clean(routed), "/") + "/"
	}
	return path.Clean(routed)
}

func ginRuns(b *routing.Tracer, c *flow.Call) *flow.Value {
	address := flow.NewString(":8080")
	if given := c.Items(c.Arg(0)); len(given) > 0 {
		address = given[0].Value
	}
	return b.Listen(&routing.Listener{On: address, Handler: c.Receiver()})
}

func listensOnSocket(b *routing.Tracer, c *flow.Call) *flow.Value {
	return b.Listen(&routing.Listener{On: c.Arg(0), Handler: c.Receiver(), Binding: model.Socket})
}
