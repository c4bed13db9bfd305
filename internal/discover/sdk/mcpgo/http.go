package mcpgo

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

func receive(t *routing.Trip, e *routing.Endpoint, handler *flow.Value, reach func()) []*routing.Endpoint {
	made := e.Transport.Call
	e.CheckHost("v0.56.0", surface.OptionOf(made, "WithDisableLocalhostProtection", "WithSSEDisableLocalhostProtection"))
	e.MayBeStateless = surface.MayBeSet(surface.OptionOf(made, "WithStateLess"))
	e.ServesMetadata = surface.OptionOf(made, "WithProtectedResourceMetadata", "WithSSEProtectedResourceMetadata") != nil
	if prepare, when := surface.OptionWhen(made, "WithHTTPContextFunc", "WithSSEContextFunc"); prepare != nil {
		if given, _ := t.BranchOn(when); given != nil {
			t.Under(given, func() { t.Call(prepare, t.Unknown(nil, "ctx", 0), t.Incoming) })
		}
	}
	t.ThroughServers(made.Arg(0), e.Transport, func(server *surface.Server) {
		throughHooks(t, refusingHooks(t, server), func() {
			throughFilters(t, refusingFilters(server), func() { t.ToTools(server, reach) })
			pastToolMiddleware(t, e, server)
		})
	})

	switch handler.From().Name {
	case "NewSSEServer":
		certain := !strings.Contains(baseURL(made), flow.Hole) // a base URL that is not known may have a path
		stream, messages := routing.OwnPath{Method: http.MethodGet, Path: streamPath(made)}, routing.OwnPath{Method: http.MethodPost, Path: messagePath(made)}
		return t.AtOwnPaths(e, certain, stream, messages)
	case "SSEHandler":
		e.Method = http.MethodGet
	}
	return []*routing.Endpoint{e}
}

// pastToolMiddleware takes the request to task tools, which pass no middleware, and to resources and prompts, which have their own.
func pastToolMiddleware(t *routing.Trip, e *routing.Endpoint, server *surface.Server) {
	t.ToTasks(e)
	if server.Call != nil {
		options := map[model.Kind]string{model.KindResource: "WithResourceHandlerMiddleware", model.KindPrompt: "WithPromptHandlerMiddleware"}
		t.ToOthers(e, func(kind model.Kind) []*flow.Value { return optionsOf(server.Call, options[kind]) })
	}
}

func givesMiddleware(c *flow.Call) bool {
	return strings.HasSuffix(c.Name, "Middleware") || c.Name == "Use"
}

// refusingHooks returns the calls that give a server a hook which can refuse any request.
func refusingHooks(t *routing.Trip, server *surface.Server) []*flow.Call {
	if server.Call == nil {
		return nil
	}
	hooks := surface.OptionOf(server.Call, "WithHooks")
	if hooks == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.Model.Startup.Calls), func(c *flow.Call) bool {
		return c.Name != "AddOnRequestInitialization" || c.Receiver() != hooks
	})
}

func throughHooks(t *routing.Trip, hooks []*flow.Call, next func()) {
	if len(hooks) == 0 {
		next()
		return
	}
	t.Stage(hooks[0].Cond, func(pass func()) { t.OnlyIf(t.IsZero(t.CallHandler(hooks[0].Arg(0))), pass) }, func() { throughHooks(t, hooks[1:], next) })
}

// refusingFilters returns a server's tool filters, from the version in which they apply to calls as well as to the listing.
// One that is given only under a condition is left out.
func refusingFilters(server *surface.Server) (filters []*flow.Value) {
	if server.Call == nil || !server.SDK.Since("v0.55.0") {
		return nil
	}
	for _, item := range surface.Variadic(server.Call) {
		if maker := item.Value.From(); maker != nil && maker.Name == "WithToolFilter" && server.Call.Cond.Implies(item.When) {
			filters = append(filters, maker.Arg(0))
		}
	}
	return filters
}

func throughFilters(t *routing.Trip, filters []*flow.Value, next func()) {
	if len(filters) == 0 {
		next()
		return
	}
	rest := func() { throughFilters(t, filters[1:], next) }
	if filter := filters[0].Unbox(); filter.Kind != flow.Func || filter.Sym.Body == nil {
		rest()
		return
	}
	t.Stage(t.Here().Cond, func(pass func()) {
		kept := t.Call(filters[0], t.Unknown(nil, "ctx", 0), flow.NewList(t.Unknown(nil, "the tool", 0)))
		t.EachOption(kept, func(list *flow.Value) {
			if list.Symbolic() {
				pass()
				return
			}
			t.EachItem(list, func(*flow.Value) { pass() })
		})
	}, rest)
}

// startsItself models the Start methods.
func startsItself(b *routing.Tracer, c *flow.Call) *flow.Value {
	b.EachOption(c.Receiver(), func(handler *flow.Value) {
		l := &routing.Listener{On: c.Arg(0), Handler: handler}
		if maker := handler.From(); maker != nil {
			l.Server = surface.OptionOf(maker, "WithStreamableHTTPServer", "WithHTTPServer")
			if l.Server == nil && maker.Name == "NewStreamableHTTPServer" {
				l.Mount = cmp.Or(surface.OptionOf(maker, "WithEndpointPath"), flow.NewString("/mcp"))
			}
		}
		b.Listen(l)
	})
	return nil
}

func streamPath(made *flow.Call) string  { return ssePath(made, "WithSSEEndpoint", "/sse") }
func messagePath(made *flow.Call) string { return ssePath(made, "WithMessageEndpoint", "/message") }

func ssePath(made *flow.Call, option, fallback string) string {
	base := cmp.Or(surface.OptionOf(made, "WithStaticBasePath", "WithBasePath"), flow.Nil())
	root := ""
	if u, err := url.Parse(baseURL(made)); err == nil && u.Host != "" {
		root = u.Path // the SDK ignores a base URL that has no host
	}
	return path.Join("/", root, routing.SpellPath(base), routing.SpellPath(cmp.Or(surface.OptionOf(made, option), flow.NewString(fallback))))
}

func baseURL(made *flow.Call) string {
	return routing.SpellPath(cmp.Or(surface.OptionOf(made, "WithBaseURL"), flow.Nil()))
}

// tellsPath models a method that returns one of an SSE server's paths.
func tellsPath(pathOf func(made *flow.Call) string) routing.Verb {
	return func(_ *routing.Tracer, c *flow.Call) *flow.Value {
		if server, ok := c.Receiver().Only(); ok && server.From() != nil {
			return flow.NewString(pathOf(server.From()))
		}
		return nil
	}
}

// optionsOf returns the arguments of all the options with one name that a constructor is given.
func optionsOf(constructor *flow.Call, name string) (args []*flow.Value) {
	for _, item := range surface.Variadic(constructor) {
		for _, option := range item.Value.Leaves() {
			if maker := option.From(); maker != nil && maker.Name == name {
				args = append(args, maker.Arg(0))
			}
		}
	}
	return args
}
