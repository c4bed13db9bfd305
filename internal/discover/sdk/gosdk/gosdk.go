// Package gosdk describes the official Go SDK, github.com/modelcontextprotocol/go-sdk.
package gosdk

import (
	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

const (
	module = "github.com/modelcontextprotocol/go-sdk"
	mcpPkg = module + "/mcp."
)

// SDK returns the description.
func SDK() routing.SDK {
	return routing.SDK{
		SDK: tools(), Handlers: []string{"ServeHTTP", "NewStreamableHTTPHandler", "NewSSEHandler"}, Receive: receive,
		GivesMiddleware: func(c *flow.Call) bool { return c.Name == "AddReceivingMiddleware" }, IsOfMethod: isOfMethod,
		Guard: routing.SDKGuard{URLOption: "ResourceMetadataURL", Identity: module + "/auth.TokenInfo", Kept: "Extra", Renewed: "Extra"},
	}
}

func tools() surface.SDK {
	return surface.SDK{
		SDK: model.SDK{
			Name: "go-sdk", Module: module, Result: mcpPkg + "CallToolResult",
			Hints: model.HintSyntax{
				Package: module + "/mcp", PackageName: "mcp",
				ToolType: "Tool", AnnotationsField: "Annotations", AnnotationsType: "ToolAnnotations", Fields: surface.HintFields,
			},
			ErrorResult: "&%[1]sCallToolResult{IsError: true, Content: []%[1]sContent{&%[1]sTextContent{Text: %[2]s}}}",
		},
		Read: readTool, Schemas: schemaRules(),
		TypedHandlers: true, CalledName: calledName, LoggerGiven: loggerGiven,
		Request: surface.RequestShape{
			Whole: "Request", Params: []string{"Params"}, Arguments: "Arguments", Viewer: []string{"Extra", "TokenInfo"},
			Bare: "Params", Session: mcpPkg + "ServerSession", Typed: mcpPkg + "CallToolParamsFor", // before v0.3.0
			Call: mcpPkg + "Request",
		},
		Roles: map[surface.Role][]string{
			surface.OpensRequest:  {"/mcp.*.GetParams"},
			surface.RemovesTools:  {"/mcp.Server.RemoveTools"},
			surface.CallsTool:     {"/mcp.*.CallTool"},
			surface.ChecksBearer:  {"/auth.RequireBearerToken"},
			surface.ReadsIdentity: {"/auth.TokenInfoFromContext"},
		},
		Offers: map[string]model.Kind{
			mcpPkg + "Tool": model.KindTool, mcpPkg + "Prompt": model.KindPrompt,
			mcpPkg + "Resource": model.KindResource, mcpPkg + "ResourceTemplate": model.KindResource,
		},
		Makers: map[string]surface.StandIn{
			mcpPkg + "AddTool":                    surface.AddsTyped,
			mcpPkg + "Server.AddTool":             surface.Adds(model.KindTool),
			mcpPkg + "Server.AddResource":         surface.Adds(model.KindResource),
			mcpPkg + "Server.AddResourceTemplate": surface.Adds(model.KindResource),
			mcpPkg + "Server.AddPrompt":           surface.Adds(model.KindPrompt),

			// Before v0.2.0.
			mcpPkg + "NewServerTool":               newServerTool,
			mcpPkg + "Server.AddTools":             surface.AddsPairs(model.KindTool, "Tool"),
			mcpPkg + "Server.AddResources":         surface.AddsPairs(model.KindResource, "Resource"),
			mcpPkg + "Server.AddResourceTemplates": surface.AddsPairs(model.KindResource, "ResourceTemplate"),
			mcpPkg + "Server.AddPrompts":           surface.AddsPairs(model.KindPrompt, "Prompt"),
			// Only in v0.3.0.
			mcpPkg + "ToolFor": func(_ *surface.Builder, _ *surface.SDK, c *flow.Call) *flow.Value { return flow.NewTuple(c.Args...) },
		},
		Others: map[string]surface.StandIn{
			mcpPkg + "NewServer":                     newServer,
			mcpPkg + "Server.AddReceivingMiddleware": surface.AddsOuterMiddleware,
			mcpPkg + "ServerRequest.GetParams":       getsParams,
			mcpPkg + "Request.GetParams":             getsParams,
			mcpPkg + "ServerRequest.GetExtra":        getsExtra,
			mcpPkg + "Request.GetExtra":              getsExtra,
			module + "/auth.TokenInfoFromContext":    readsViewer,
			mcpPkg + "Server.Run":                    serves,
			mcpPkg + "Server.Connect":                serves,
			mcpPkg + "NewStreamableHTTPHandler":      newHandler(model.Streamable),
			mcpPkg + "NewSSEHandler":                 newHandler(model.SSE),
		},
	}
}

func newServerTool(b *surface.Builder, _ *surface.SDK, c *flow.Call) *flow.Value {
	pair := b.NewVariable(c.Sig.TypeOf(c.Sig.Results[0]).Elem()).Pointer()
	tool := b.NewVariable(nil)
	b.Set(tool.Child("Name"), c.Arg(0))
	b.Set(tool.Child("Description"), c.Arg(1))
	if len(surface.Variadic(c)) > 0 {
		b.Set(tool.Child("InputSchema"), b.Unknown(nil, "schema options", 0))
	}
	b.SetField(pair, tool.Pointer(), "Tool")
	b.SetField(pair, c.Arg(2), "Handler")
	b.NoteBuilt(model.KindTool, b.Model.SDKOf(c.Pkg), tool, c.Arg(0))
	return pair
}

func readTool(t *surface.Tool, v *flow.Value) {
	annotations := t.At.Field(v, "Annotations")
	for i, hint := range t.Hints() {
		plain := hint == &t.ReadOnly || hint == &t.Idempotent
		*hint = surface.HintOf(t.At, t.At.Field(annotations, surface.HintFields[i]), plain && t.SDK.Since("v1.7.0") && !annotations.IsNil())
	}
	for source, field := range map[*surface.SchemaSource]string{&t.Input: "InputSchema", &t.Output: "OutputSchema"} {
		if schema := t.At.Field(v, field); !schema.IsNil() {
			source.Value = schema
		}
	}
	if t.Input.Type == nil && !t.SDK.Since("v0.3.1") {
		// These versions infer from the handler however it is added.
		if t.Input.Type = t.Model.DecodedType(t.Handler); t.Input.Type != nil {
			t.Typed = true
		}
	}
	if t.Output.Type != nil && t.Output.Type.Kind == summary.Interface {
		t.Output.Type = nil // no output schema
	}
}

func newServer(b *surface.Builder, sdk *surface.SDK, c *flow.Call) *flow.Value {
	name, version := c.Field(c.Arg(0), "Name"), c.Field(c.Arg(0), "Version")
	if len(c.Args) == 3 {
		name, version = c.Arg(0), c.Arg(1) // before v0.2.0
	}
	b.NewServer(sdk, c, name, version, c.Field(c.Args[len(c.Args)-1], "Instructions"))
	return b.Made(c)
}

func serves(b *surface.Builder, sdk *surface.SDK, c *flow.Call) *flow.Value {
	stdio := c.Find(c.Arg(1), func(v *flow.Value) bool {
		return v.Type.Is(mcpPkg+"StdioTransport") || v.Kind == flow.Global && v.Text == "os.Stdin"
	})
	if stdio != nil {
		b.NewTransport(model.Stdio, sdk, c, c.Receiver())
	}
	return nil
}

func newHandler(kind model.TransportKind) surface.StandIn {
	return func(b *surface.Builder, sdk *surface.SDK, c *flow.Call) *flow.Value {
		// A server may be built for each request.
		servers := flow.Nil()
		for _, getServer := range c.Arg(0).Leaves() {
			if getServer.Kind == flow.Func {
				servers = b.CallBack(getServer, c)
			}
		}
		b.NewTransport(kind, sdk, c, servers)
		return b.Made(c)
	}
}

func readsViewer(b *surface.Builder, _ *surface.SDK, c *flow.Call) *flow.Value {
	return b.Results(c).Mark(flow.FromViewer)
}

func calledName(c *flow.Call) *flow.Value {
	return c.Field(c.Args[len(c.Args)-1], "Name")
}

// getsParams models the method that returns a request's parameters.
func getsParams(b *surface.Builder, _ *surface.SDK, c *flow.Call) *flow.Value {
	params := c.Field(c.Receiver(), "Params")
	if is := b.KnownType(c.Receiver()); is != nil {
		b.KnowType(params, is)
	} else if b.Serving() == nil {
		return nil
	}
	return params
}

// getsExtra models the method that returns what the transport says of a request, which is no argument.
func getsExtra(b *surface.Builder, _ *surface.SDK, c *flow.Call) *flow.Value {
	if b.Serving() == nil {
		return nil
	}
	return c.Field(c.Receiver(), "Extra")
}

func loggerGiven(c *flow.Call) *flow.Value {
	if c.ID != mcpPkg+"NewServer" {
		return nil
	}
	return c.Field(c.Args[len(c.Args)-1], "Logger")
}
