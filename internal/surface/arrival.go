package surface

import (
	"cmp"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
)

// arrive records that the request has got to an SDK's handler, and takes it on as far as a tool's.
func (t *trip) arrive(handler *flow.Value) {
	transport := t.transportOf(handler)
	e := t.newEndpoint(transport)
	t.passages = append(t.passages, t.Here())
	inner := func() { e.inner = append(e.inner, t.Here()) }
	made := transport.Call
	switch transport.SDK.Name {
	case GoSDK:
		e.ChecksHost = transport.SDK.Since(e.HostCheckedSince()) && isOff(made.Field(made.Arg(1), "DisableLocalhostProtection"))
		t.checkOriginInSDK(transport, func() {
			t.eachOption(made.Arg(0), func(getServer *flow.Value) {
				server := t.Call(getServer, t.request)
				t.branch(t.IsZero(server), func() {}, func() { t.throughServers(append(t.serversOf(server), transport.Servers...), inner) })
			})
		})
	case MCPGo:
		e.ChecksHost = transport.SDK.Since(e.HostCheckedSince()) &&
			isOff(cmp.Or(optionOf(made, "WithDisableLocalhostProtection"), optionOf(made, "WithSSEDisableLocalhostProtection"), flow.Nil()))
		e.ServesMetadata = cmp.Or(optionOf(made, "WithProtectedResourceMetadata"), optionOf(made, "WithSSEProtectedResourceMetadata")) != nil
		if prepare := cmp.Or(optionOf(made, "WithHTTPContextFunc"), optionOf(made, "WithSSEContextFunc")); prepare != nil {
			t.Call(prepare, t.Unknown(nil, "ctx", 0), t.request)
		}
		t.throughHooks(transport.Servers, func() { t.throughServers(transport.Servers, inner) })
	default:
		e.ChecksHost, e.ServesMetadata = true, true
		t.throughAdapter(made, inner)
	}
	if maker := handler.From(); maker == made && maker.Name == "NewSSEServer" && (t.at.path == "" || t.at.subtree) {
		t.found = append(t.found, e.at(t.at, ssePath(made, "WithSSEEndpoint", "/sse"), http.MethodGet))
		e = e.at(t.at, ssePath(made, "WithMessageEndpoint", "/message"), http.MethodPost)
	} else if maker.Name == "SSEHandler" {
		e.method = http.MethodGet
	} else if transport.SDK == t.adapter && e.subtree {
		if _, rest, ok := strings.Cut(strings.ReplaceAll(spellPath(made.Field(made.Arg(0), "Resource")), "://", ""), "/"); ok {
			e = e.at(place{}, "/"+rest, e.method)
		}
	}
	t.found = append(t.found, e)
}

func (t *trip) newEndpoint(transport *Transport) *Endpoint {
	e := &Endpoint{
		Path: cmp.Or(t.at.path, "/"), Pos: t.at.pos, Transport: transport, Listener: t.listener, Requests: []*Request{t.Request},
		Arrivals: []flow.Site{t.Here()}, subtree: t.at.subtree || t.at.path == "", method: cmp.Or(t.at.method, http.MethodPost), model: t.model,
	}
	if t.at.method != "" {
		e.Methods = []string{t.at.method}
	}
	e.paths = []string{e.Path, strings.TrimPrefix(e.Path, t.at.stripped)}
	if !e.Pos.IsValid() && t.listener != nil {
		e.Pos = t.listener.Site.Pos()
	}
	return e
}

// at returns the endpoint for one path that its handler answers.
func (e *Endpoint) at(p place, path, method string) *Endpoint {
	one := *e
	one.Path, one.subtree, one.method = joinPaths(p.stripped, path), false, method
	one.paths = []string{one.Path, path}
	return &one
}

// isOff reports whether a boolean is false by default.
func isOff(v *flow.Value) bool { return flow.Defaults().Truth(v) != flow.Yes }

func ssePath(made *flow.Call, option, fallback string) string {
	base := cmp.Or(optionOf(made, "WithStaticBasePath"), optionOf(made, "WithBasePath"), flow.Nil())
	return path.Join("/", spellPath(base), spellPath(cmp.Or(optionOf(made, option), flow.NewString(fallback))))
}

func ssePathOf(option, fallback string) routeModel {
	return func(_ *builder, c *flow.Call) *flow.Value {
		if server, ok := c.Receiver().Only(); ok && server.From() != nil {
			return flow.NewString(ssePath(server.From(), option, fallback))
		}
		return nil
	}
}

// checkOriginInSDK does what the official SDK does about the Origin header: by default, in a few versions only.
func (t *trip) checkOriginInSDK(transport *Transport, next func()) {
	sdk, made := transport.SDK, transport.Call
	if transport.Kind == Streamable && (sdk.Since("v1.4.1") && !sdk.Since("v1.6.0") || !made.Field(made.Arg(1), "CrossOriginProtection").IsNil()) {
		t.onlyIf(t.Unknown(nil, guard.OriginTest, flow.FromRequest), next)
		return
	}
	next()
}

// throughHooks calls the hooks by which an mcp-go server can refuse any request.
func (t *trip) throughHooks(servers []*Server, next func()) {
	var hooks []*flow.Call
	if len(servers) > 0 && optionOf(servers[0].Call, "WithHooks") != nil {
		hooks = slices.DeleteFunc(slices.Clone(t.model.Startup.Calls), func(c *flow.Call) bool {
			return c.ID != markServer+"Hooks.AddOnRequestInitialization" || c.Receiver() != optionOf(servers[0].Call, "WithHooks")
		})
	}
	var from func(int)
	from = func(i int) {
		if i == len(hooks) {
			next()
			return
		}
		t.stage(hooks[i].Cond, func(pass func()) { t.onlyIf(t.IsZero(t.callHandler(hooks[i].Arg(0))), pass) }, func() { from(i + 1) })
	}
	from(0)
}

// throughServers takes a tool call through the middleware of the first of the servers.
func (t *trip) throughServers(servers []*Server, next func()) {
	if len(servers) == 0 {
		next()
		return
	}
	t.throughMCP(servers[0].Middleware, next)
}

func (t *trip) throughMCP(middleware []*flow.Value, next func()) {
	if len(middleware) == 0 {
		next()
		return
	}
	t.stage(t.givenWhen(middleware[0]), func(pass func()) {
		t.eachOption(middleware[0], func(fn *flow.Value) { t.throughOneMCP(fn, pass) })
	}, func() { t.throughMCP(middleware[1:], next) })
}

func (t *trip) throughOneMCP(middleware *flow.Value, pass func()) {
	if middleware.Kind != flow.Func || middleware.Sym.Body == nil {
		t.through(byWrapping, middleware, pass)
		return
	}
	next := flow.Native("next", func(*flow.Machine, *flow.Call) *flow.Value {
		t.Keep()
		pass()
		return flow.NewTuple(t.Unknown(nil, "result", 0), t.Unknown(nil, "error", 0))
	})
	t.eachOption(t.Call(middleware, next), func(handler *flow.Value) {
		args := t.argumentsFor(handler)
		for i, param := range handler.ParamTypes() {
			if param.ID == "string" {
				args[i] = flow.NewString("tools/call")
			}
		}
		t.Call(handler, args...)
	})
}

// givenWhen returns the condition under which an SDK is given a middleware.
func (t *trip) givenWhen(middleware *flow.Value) *flow.Cond {
	for _, run := range []*flow.Run{t.builder.Run(), t.model.Startup} {
		for _, c := range slices.Backward(run.Calls) {
			if t.sdkOf(c.Pkg) == nil || !strings.HasSuffix(c.Name, "Middleware") && c.Name != "Use" {
				continue
			}
			if c.Arg(0) == middleware {
				return c.Cond
			}
			for _, item := range variadic(c) {
				if item.Value == middleware {
					return item.When
				}
			}
		}
	}
	return t.Here().Cond
}

// throughAdapter does what the adapter's guard does: it asks for a token, and has it verified.
func (t *trip) throughAdapter(made *flow.Call, next func()) {
	token := t.noteCredential(Authorization, "authorization", newCredential(made, 0, nil))
	present := t.Unknown(nil, guard.LibraryTest+made.Short(), flow.FromRequest|flow.FromCredential)
	verifier := made.Field(made.Arg(0), t.model.Layer.Field("Verify"))
	if verifier.IsNil() {
		verifier = present // with none it refuses everyone
	}
	t.onlyIf(t.Unknown(nil, guard.OriginTest, flow.FromRequest), func() {
		t.onlyIf(present, func() { t.verify(verifier, token, func() { t.askForViewer(made, next) }) })
	})
}

// askForViewer calls the function by which the adapter turns verified claims into a caller.
func (t *trip) askForViewer(made *flow.Call, next func()) {
	caller, ok := made.Field(made.Arg(0), t.model.Layer.Field("Caller")).Only()
	if ok && caller.Kind == flow.Func && len(caller.ParamTypes()) == 2 {
		first := len(t.builder.Run().Frames)
		t.Call(caller, t.Unknown(nil, "ctx", 0), t.Unknown(caller.ParamTypes()[1], "claims", flow.FromCredential|flow.FromLibrary))
		for _, frame := range t.builder.Run().Frames[first:] {
			if frame.Func.Wrapper {
				continue
			}
			for _, ret := range frame.Returns {
				if len(ret.Values) == 2 && ret.Values[1].IsNil() {
					t.viewers = append(t.viewers, guard.Store{Site: ret.Site, Value: ret.Field(ret.Values[0], t.model.Layer.Field("Viewer"))})
				}
			}
			break
		}
	}
	next()
}

// reachMetadata records where a request for the metadata is answered.
func (t *trip) reachMetadata(handler *flow.Value) {
	e := t.newEndpoint(nil)
	e.method, e.Arrivals = http.MethodGet, nil
	since := len(t.builder.Run().Calls)
	if t.transportOf(handler) == nil {
		t.hand(handler)
	}
	// The handler may be wrapped by hand, so the place to get to is where it answers.
	for _, c := range t.builder.Run().Calls[since:] {
		if status, ok := statusOf(c); ok && status == http.StatusOK || c.Name == "Encode" || c.Name == "Write" ||
			c.Name == "ServeHTTP" && c.Receiver().From() != nil && strings.Contains(c.Receiver().From().Name, "Metadata") {
			e.Arrivals = append(e.Arrivals, c.Site)
		}
	}
	for _, s := range t.waiting {
		e.Arrivals = append(e.Arrivals, s.sites...)
	}
	if t.waiting = nil; e.Arrivals == nil {
		e.Arrivals = []flow.Site{t.Here()}
	}
	e.inner = e.Arrivals
	t.found = append(t.found, e)
}
