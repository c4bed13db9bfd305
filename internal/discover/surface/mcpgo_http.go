package surface

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

type mcpGoHTTP struct{}

func (mcpGoHTTP) describe(sym *flow.Symbol) routeModel {
	switch sym.ID {
	case markServer + "StreamableHTTPServer.Start", markServer + "SSEServer.Start":
		return startsItself
	case markServer + "SSEServer.CompleteSsePath":
		return tellsPath(streamPath)
	case markServer + "SSEServer.CompleteMessagePath":
		return tellsPath(messagePath)
	}
	return nil
}

func (mcpGoHTTP) serves(name string) bool {
	return slices.Contains([]string{"ServeHTTP", "SSEHandler", "MessageHandler", "NewStreamableHTTPServer", "NewSSEServer"}, name)
}

func (mcpGoHTTP) wholeOf(c *flow.Call) *flow.Value {
	if c.ID == markServer+"SSEServer.SSEHandler" || c.ID == markServer+"SSEServer.MessageHandler" {
		return c.Receiver()
	}
	return nil
}

func (mcpGoHTTP) receive(t *trip, e *Endpoint, handler *flow.Value, reach func()) []*Endpoint {
	made := e.Transport.Call
	e.checkHost("v0.56.0", optionOf(made, "WithDisableLocalhostProtection", "WithSSEDisableLocalhostProtection"))
	e.ServesMetadata = optionOf(made, "WithProtectedResourceMetadata", "WithSSEProtectedResourceMetadata") != nil
	if prepare, when := optionWhen(made, "WithHTTPContextFunc", "WithSSEContextFunc"); prepare != nil {
		if given, _ := t.BranchOn(when); given != nil {
			t.Under(given, func() { t.Call(prepare, t.Unknown(nil, "ctx", 0), t.request) })
		}
	}
	t.throughServers(made.Arg(0), e.Transport, func(server *Server) {
		t.throughHooks(t.refusingHooks(server), func() {
			t.throughMCP(toolsCall, server.Middleware, reach)
			t.pastToolMiddleware(e, server)
		})
	})

	switch handler.From().Name {
	case "NewSSEServer":
		return t.sseEndpoints(e)
	case "SSEHandler":
		e.method = http.MethodGet
	}
	return []*Endpoint{e}
}

// pastToolMiddleware takes the request to task tools, which pass no middleware, and to resources and prompts, which have their own.
func (t *trip) pastToolMiddleware(e *Endpoint, server *Server) {
	if len(t.addsTask) > 0 {
		t.reachOther(e, kindTask)()
	}
	options := map[model.Kind]string{model.KindResource: "WithResourceHandlerMiddleware", model.KindPrompt: "WithPromptHandlerMiddleware"}
	for _, method := range otherMethods {
		if t.offers(method.kind) && server.Call != nil {
			t.throughMCP(method.name, optionsOf(server.Call, options[method.kind]), t.reachOther(e, method.kind))
		}
	}
}

// sseEndpoints returns the routes of an SSE server that is mounted whole. It answers at its own two paths alone.
func (t *trip) sseEndpoints(mount *Endpoint) []*Endpoint {
	made := mount.Transport.Call
	var all, live []*Endpoint
	for i, own := range []string{streamPath(made), messagePath(made)} {
		e := mount.at(t.at, own, []string{http.MethodGet, http.MethodPost}[i])
		// Its base URL, if that is not known, may have a path.
		isKnown := !strings.Contains(e.Path+mount.Path, flow.Hole) && !strings.Contains(baseURL(made), flow.Hole) && !t.mayHaveRewritten()
		if all = append(all, e); !isKnown || mount.mayMatch(e.Path) {
			live = append(live, e)
		}
		e.hops = &hop{before: e.hops, path: t.path(), admits: func(p *probe) bool { return p.plain == own }}
	}
	switch {
	case len(live) == 0:
		mount.AnswersOnly = []string{all[0].Path, all[1].Path}
	case mount.Subtree:
		return live
	}
	return []*Endpoint{mount}
}

func (mcpGoHTTP) givesMiddleware(c *flow.Call) bool {
	return strings.HasSuffix(c.Name, "Middleware") || c.Name == "Use"
}

func (mcpGoHTTP) isCall(t *summary.Type) bool { return t.Is(markMCP + "CallToolRequest") }

func (mcpGoHTTP) loggerGiven(c *flow.Call) *flow.Value {
	if c.ID != markServer+"WithErrorLogger" && c.ID != markServer+"StdioServer.SetErrorLogger" {
		return nil
	}
	return c.Arg(0)
}

// refusingHooks returns the calls that give a server a hook which can refuse any request.
func (t *trip) refusingHooks(server *Server) []*flow.Call {
	if server.Call == nil {
		return nil
	}
	hooks := optionOf(server.Call, "WithHooks")
	if hooks == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.model.Startup.Calls), func(c *flow.Call) bool {
		return c.Name != "AddOnRequestInitialization" || c.Receiver() != hooks
	})
}

func (t *trip) throughHooks(hooks []*flow.Call, next func()) {
	if len(hooks) == 0 {
		next()
		return
	}
	t.stage(hooks[0].Cond, func(pass func()) { t.onlyIf(t.IsZero(t.callHandler(hooks[0].Arg(0))), pass) }, func() { t.throughHooks(hooks[1:], next) })
}

// startsItself models the Start methods.
func startsItself(b *builder, c *flow.Call) *flow.Value {
	b.eachOption(c.Receiver(), func(handler *flow.Value) {
		l := &Listener{address: c.Arg(0), handler: handler}
		if maker := handler.From(); maker != nil {
			l.server = optionOf(maker, "WithStreamableHTTPServer", "WithHTTPServer")
			if l.server == nil && maker.Name == "NewStreamableHTTPServer" {
				l.mount = cmp.Or(optionOf(maker, "WithEndpointPath"), flow.NewString("/mcp"))
			}
		}
		b.listen(l)
	})
	return nil
}

func streamPath(made *flow.Call) string  { return ssePath(made, "WithSSEEndpoint", "/sse") }
func messagePath(made *flow.Call) string { return ssePath(made, "WithMessageEndpoint", "/message") }

func ssePath(made *flow.Call, option, fallback string) string {
	base := cmp.Or(optionOf(made, "WithStaticBasePath", "WithBasePath"), flow.Nil())
	root := ""
	if u, err := url.Parse(baseURL(made)); err == nil && u.Host != "" {
		root = u.Path // the SDK ignores a base URL that has no host
	}
	return path.Join("/", root, spellPath(base), spellPath(cmp.Or(optionOf(made, option), flow.NewString(fallback))))
}

func baseURL(made *flow.Call) string {
	return spellPath(cmp.Or(optionOf(made, "WithBaseURL"), flow.Nil()))
}

// tellsPath models a method that returns one of an SSE server's paths.
func tellsPath(pathOf func(made *flow.Call) string) routeModel {
	return func(_ *builder, c *flow.Call) *flow.Value {
		if server, ok := c.Receiver().Only(); ok && server.From() != nil {
			return flow.NewString(pathOf(server.From()))
		}
		return nil
	}
}

// optionOf returns the argument of the last option with one of these names that a constructor is given, or nil.
func optionOf(constructor *flow.Call, names ...string) *flow.Value {
	arg, _ := optionWhen(constructor, names...)
	return arg
}

// optionsOf returns the arguments of all the options with one name that a constructor is given.
func optionsOf(constructor *flow.Call, name string) (args []*flow.Value) {
	for _, item := range variadic(constructor) {
		for _, option := range item.Value.Leaves() {
			if maker := option.From(); maker != nil && maker.Name == name {
				args = append(args, maker.Arg(0))
			}
		}
	}
	return args
}

// optionWhen is like optionOf, and also returns the condition under which any such option is given.
func optionWhen(constructor *flow.Call, names ...string) (arg *flow.Value, when *flow.Cond) {
	if len(constructor.Args) == 0 {
		return nil, nil
	}
	for _, item := range variadic(constructor) {
		for _, option := range item.Value.Leaves() {
			if maker := option.From(); maker != nil && slices.Contains(names, maker.Name) {
				arg, when = maker.Arg(0), flow.Either(cmp.Or(when, item.When), item.When)
			}
		}
	}
	return arg, when
}

// isOfMethod is never asked, since each kind of middleware has its own type of request.
func (mcpGoHTTP) isOfMethod(*summary.Type, string) bool { return false }
