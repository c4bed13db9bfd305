package surface

import (
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/guard"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

type goSDKHTTP struct{ noHTTP }

func (goSDKHTTP) serves(name string) bool {
	return name == "ServeHTTP" || name == "NewStreamableHTTPHandler" || name == "NewSSEHandler"
}

func (goSDKHTTP) receive(t *trip, e *Endpoint, _ *flow.Value, reach func()) []*Endpoint {
	sdk, made, streamable := e.Transport.SDK, e.Transport.Call, e.Transport.Kind == model.Streamable
	option := func(name string) *flow.Value { return made.Field(made.Arg(1), name) }
	since := "v1.6.0"
	if streamable {
		since = "v1.4.0"
	}
	e.checkHost(since, option("DisableLocalhostProtection"))
	e.KeepsFirstContext = !streamable || flow.Defaults().Truth(option("Stateless")) == flow.No

	call := func(server *Server) {
		t.throughMCP(toolsCall, server.Middleware, reach)
		for _, method := range otherMethods {
			if t.offers(method.kind) {
				t.throughMCP(method.name, server.Middleware, t.reachOther(e, method.kind))
			}
		}
	}
	serve := func() {
		t.eachOption(made.Arg(0), func(getServer *flow.Value) {
			server := t.Call(getServer, t.request)
			t.branch(t.IsZero(server), func() {}, func() { t.throughServers(server, e.Transport, call) })
		})
	}
	// Only a few versions check the Origin header by default.
	if streamable && (sdk.Since("v1.4.1") && !sdk.Since("v1.6.0") || !option("CrossOriginProtection").IsNil()) {
		t.onlyIf(t.Unknown(nil, guard.OriginTest, flow.FromRequest), serve)
	} else {
		serve()
	}
	return []*Endpoint{e}
}

func (goSDKHTTP) givesMiddleware(c *flow.Call) bool { return c.Name == "AddReceivingMiddleware" }

func (goSDKHTTP) isCall(t *summary.Type) bool { return t.Is(goMCP + "Request") }

func (goSDKHTTP) loggerGiven(c *flow.Call) *flow.Value {
	if c.ID != goMCP+"NewServer" {
		return nil
	}
	return c.Field(c.Args[len(c.Args)-1], "Logger")
}

// ReadsSDKIdentity reports whether a call takes from a context what the SDK's guard has put there.
func ReadsSDKIdentity(c *flow.Call) bool { return c.ID == goSDKModule+"/auth.TokenInfoFromContext" }

// FreshIdentity tells where a handler that [Endpoint.KeepsFirstContext] finds its own caller.
func (e *Endpoint) FreshIdentity() string {
	if e.Transport.Kind == model.SSE {
		return "serve Streamable HTTP, and read it from req.Extra; SSE tells a handler nothing of its own request"
	}
	return "read it from req.Extra, which is renewed for each call, or set Stateless"
}

// MetadataURLOption names the option by which the SDK's guard is given the URL for its challenge.
const MetadataURLOption = "ResourceMetadataURL"

// IsRequestExtra reports whether v is the part of an SDK's request that is renewed for each call.
func IsRequestExtra(v *flow.Value) bool { return v.Kind == flow.Field && v.Text == "Extra" }

// SDKGuard returns the call that made the SDK's guard, if that is what reads the
// credential, and the metadata URL that its challenge names.
func (c Credential) SDKGuard() (maker *flow.Call, metadataURL *flow.Value) {
	if maker = c.Value.From(); maker == nil || maker.ID != goSDKModule+"/auth.RequireBearerToken" {
		return nil, nil
	}
	if maker.Arg(1).IsNil() {
		return maker, flow.Nil()
	}
	return maker, maker.Field(maker.Arg(1), MetadataURLOption)
}

// goSDKParams models the method that returns a request's parameters.
func goSDKParams(b *builder, _ *SDK, c *flow.Call) *flow.Value {
	params := c.Field(c.Receiver(), "Params")
	if is := b.KnownType(c.Receiver()); is != nil {
		b.KnowType(params, is)
	} else if b.serving == nil {
		return nil
	}
	return params
}

// KeptForTools returns what the request's verifier leaves with the SDK, under keys, for the tools to read.
func (r *Request) KeptForTools() []guard.Store {
	var kept []guard.Store
	for _, f := range r.Run.Frames {
		for _, ret := range f.Returns {
			if len(ret.Values) == 0 || ret.Values[0].Kind != flow.Pointer || !ret.Values[0].Obj.Type.Is(goSDKModule+"/auth.TokenInfo") {
				continue
			}
			entries, _ := ret.Entries(ret.Field(ret.Values[0], "Extra"))
			for _, entry := range entries {
				if key, ok := entry.Key.Str(); ok {
					kept = append(kept, guard.Store{Site: ret.Site, Key: key, Value: entry.Value})
				}
			}
		}
	}
	return kept
}

func isKeptBySDK(v *flow.Value) bool {
	return v.Kind == flow.Field && v.Text == "Extra" && v.Has(flow.FromViewer) && v.Args[0].Type.Is(goSDKModule+"/auth.TokenInfo")
}

// paramsOf holds how the names of the types for a method's parameters begin.
var paramsOf = map[string]string{toolsCall: "CallToolParams", "resources/read": "ReadResourceParams", "prompts/get": "GetPromptParams"}

func (goSDKHTTP) isOfMethod(t *summary.Type, method string) bool {
	if args := t.Deref().Args(); len(args) == 1 {
		t = args[0]
	}
	return strings.HasPrefix(t.Deref().Name, paramsOf[method])
}
