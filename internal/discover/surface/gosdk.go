package surface

import (
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

const (
	goSDKModule = "github.com/modelcontextprotocol/go-sdk"
	goMCP       = goSDKModule + "/mcp."
)

func goSDK() *SDK {
	sdk := &SDK{
		SDK: model.SDK{
			Name: "go-sdk", Module: goSDKModule, Result: goMCP + "CallToolResult",
			Hints: model.HintSyntax{
				Package: goSDKModule + "/mcp", PackageName: "mcp",
				ToolType: "Tool", AnnotationsField: "Annotations", AnnotationsType: "ToolAnnotations", Fields: hintFields,
			},
			ErrorResult: "&%[1]sCallToolResult{IsError: true, Content: []%[1]sContent{&%[1]sTextContent{Text: %[2]s}}}",
		},
		read: readGoSDKTool, schemas: goSDKSchemas(),
		typedHandlers: true, http: goSDKHTTP{}, calledName: goSDKCalledName,
		request: requestShape{
			whole: "Request", params: []string{"Params"}, arguments: "Arguments", viewer: []string{"Extra", "TokenInfo"},
			bare: "Params", session: goMCP + "ServerSession", typed: goMCP + "CallToolParamsFor", // before v0.3.0
		},
		roles: map[role][]string{
			opensRequest: {"/mcp.*.GetParams"},
			removesTools: {"/mcp.Server.RemoveTools"},
			callsTool:    {"/mcp.*.CallTool"},
			checksBearer: {"/auth.RequireBearerToken"},
		},
		offers: map[string]model.Kind{
			goMCP + "Tool": model.KindTool, goMCP + "Prompt": model.KindPrompt,
			goMCP + "Resource": model.KindResource, goMCP + "ResourceTemplate": model.KindResource,
		},
		models: map[string]sdkModel{
			goMCP + "AddTool":                    goSDKAddTool,
			goMCP + "Server.AddTool":             adds(model.KindTool),
			goMCP + "Server.AddResource":         adds(model.KindResource),
			goMCP + "Server.AddResourceTemplate": adds(model.KindResource),
			goMCP + "Server.AddPrompt":           adds(model.KindPrompt),

			// Before v0.2.0.
			goMCP + "NewServerTool":               goSDKNewServerTool,
			goMCP + "Server.AddTools":             addsPairs(model.KindTool, "Tool"),
			goMCP + "Server.AddResources":         addsPairs(model.KindResource, "Resource"),
			goMCP + "Server.AddResourceTemplates": addsPairs(model.KindResource, "ResourceTemplate"),
			goMCP + "Server.AddPrompts":           addsPairs(model.KindPrompt, "Prompt"),
			// Only in v0.3.0.
			goMCP + "ToolFor": func(_ *builder, _ *SDK, c *flow.Call) *flow.Value { return flow.NewTuple(c.Args...) },
		},
	}
	sdk.addModels(map[string]sdkModel{
		goMCP + "NewServer":                        goSDKNewServer,
		goMCP + "Server.AddReceivingMiddleware":    addsMiddleware,
		goMCP + "ServerRequest.GetParams":          goSDKParams,
		goMCP + "Request.GetParams":                goSDKParams,
		goSDKModule + "/auth.TokenInfoFromContext": func(b *builder, _ *SDK, c *flow.Call) *flow.Value { return b.Results(c).Mark(flow.FromViewer) },
		goMCP + "Server.Run":                       goSDKServe,
		goMCP + "Server.Connect":                   goSDKServe,
		goMCP + "NewStreamableHTTPHandler":         goSDKHandler(model.Streamable),
		goMCP + "NewSSEHandler":                    goSDKHandler(model.SSE),
	})
	return sdk
}

func goSDKAddTool(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
	b.register(offer{
		kind: model.KindTool, sdk: sdk, server: c.Arg(0), value: c.Arg(1), handler: c.Arg(2),
		typed: true, in: c.TypeArgs[0], out: c.TypeArgs[1],
	})
	return nil
}

func goSDKNewServerTool(b *builder, _ *SDK, c *flow.Call) *flow.Value {
	pair := b.NewVariable(c.Sig.TypeOf(c.Sig.Results[0]).Elem()).Pointer()
	tool := b.NewVariable(nil)
	b.Set(tool.Child("Name"), c.Arg(0))
	b.Set(tool.Child("Description"), c.Arg(1))
	if len(variadic(c)) > 0 {
		b.Set(tool.Child("InputSchema"), b.Unknown(nil, "schema options", 0))
	}
	b.SetField(pair, tool.Pointer(), "Tool")
	b.SetField(pair, c.Arg(2), "Handler")
	b.noteBuilt(model.KindTool, b.sdkOf(c.Pkg), tool, c.Arg(0))
	return pair
}

func readGoSDKTool(t *Tool, v *flow.Value) {
	annotations := t.at.Field(v, "Annotations")
	for i, hint := range t.Hints() {
		plain := hint == &t.ReadOnly || hint == &t.Idempotent
		*hint = hintOf(t.at, t.at.Field(annotations, hintFields[i]), plain && t.SDK.Since("v1.7.0") && !annotations.IsNil())
	}
	for source, field := range map[*SchemaSource]string{&t.Input: "InputSchema", &t.Output: "OutputSchema"} {
		if schema := t.at.Field(v, field); !schema.IsNil() {
			source.Value = schema
		}
	}
	if t.Input.Type == nil && !t.SDK.Since("v0.3.1") {
		// These versions infer from the handler however it is added.
		if t.Input.Type = decodedType(t.Handler); t.Input.Type != nil {
			t.Typed = true
		}
	}
	if t.Output.Type != nil && t.Output.Type.Kind == summary.Interface {
		t.Output.Type = nil // no output schema
	}
}

func goSDKNewServer(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
	name, version := c.Field(c.Arg(0), "Name"), c.Field(c.Arg(0), "Version")
	if len(c.Args) == 3 {
		name, version = c.Arg(0), c.Arg(1) // before v0.2.0
	}
	b.newServer(sdk, c, name, version, c.Field(c.Args[len(c.Args)-1], "Instructions"))
	return b.made(c)
}

func goSDKServe(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
	stdio := c.Find(c.Arg(1), func(v *flow.Value) bool {
		return v.Type.Is(goMCP+"StdioTransport") || v.Kind == flow.Global && v.Text == "os.Stdin"
	})
	if stdio != nil {
		b.newTransport(model.Stdio, sdk, c, c.Receiver())
	}
	return nil
}

func goSDKHandler(kind model.TransportKind) sdkModel {
	return func(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
		// A server may be built for each request.
		servers := flow.Nil()
		for _, getServer := range c.Arg(0).Leaves() {
			if getServer.Kind == flow.Func {
				servers = b.CallBack(getServer, c)
			}
		}
		b.newTransport(kind, sdk, c, servers)
		return b.made(c)
	}
}

func goSDKCalledName(c *flow.Call) *flow.Value {
	return c.Field(c.Args[len(c.Args)-1], "Name")
}
