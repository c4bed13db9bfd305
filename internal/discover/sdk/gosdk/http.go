package gosdk

import (
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

func receive(t *routing.Trip, e *routing.Endpoint, _ *flow.Value, reach func()) []*routing.Endpoint {
	sdk, made, streamable := e.Transport.SDK, e.Transport.Call, e.Transport.Kind == model.Streamable
	option := func(name string) *flow.Value { return made.Field(made.Arg(1), name) }
	since := "v1.6.0"
	if streamable {
		since = "v1.4.0"
	}
	e.CheckHost(since, option("DisableLocalhostProtection"))
	e.KeepsFirstContext = !streamable || flow.Defaults().Truth(option("Stateless")) == flow.No
	e.MayBeStateless = streamable && surface.MayBeSet(option("Stateless"))
	e.FreshIdentity = "read it from req.Extra, which is renewed for each call, or set Stateless"
	if !streamable {
		e.FreshIdentity = "serve Streamable HTTP, and read it from req.Extra; SSE tells a handler nothing of its own request"
	}

	call := func(server *surface.Server) {
		t.ToTools(server, reach)
		t.ToOthers(e, func(model.Kind) []*flow.Value { return server.Middleware })
	}
	serve := func() {
		t.EachOption(made.Arg(0), func(getServer *flow.Value) {
			server := t.Call(getServer, t.Incoming)
			t.Fork(t.IsZero(server), func() {}, func() { t.ThroughServers(server, e.Transport, call) })
		})
	}
	// Only a few versions check the Origin header by default.
	if streamable && (sdk.Since("v1.4.1") && !sdk.Since("v1.6.0") || !option("CrossOriginProtection").IsNil()) {
		t.OnlyIf(t.Unknown(nil, guard.OriginTest, flow.FromRequest), serve)
	} else {
		serve()
	}
	return []*routing.Endpoint{e}
}

// paramsOf holds how the names of the types for a method's parameters begin.
var paramsOf = map[string]string{surface.CallMethod: "CallToolParams", "resources/read": "ReadResourceParams", "prompts/get": "GetPromptParams"}

func isOfMethod(t *summary.Type, method string) bool {
	if args := t.Deref().Args(); len(args) == 1 {
		t = args[0]
	}
	return strings.HasPrefix(t.Deref().Name, paramsOf[method])
}
