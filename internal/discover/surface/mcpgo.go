package surface

import (
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

const (
	mcpGoModule = "github.com/mark3labs/mcp-go"
	markMCP     = mcpGoModule + "/mcp."
	markServer  = mcpGoModule + "/server."
)

func mcpGo() *SDK {
	sdk := &SDK{
		SDK: model.SDK{
			Name: "mcp-go", Module: mcpGoModule, Result: markMCP + "CallToolResult",
			Hints: model.HintSyntax{
				Package: mcpGoModule + "/mcp", PackageName: "mcp", Builder: "NewTool",
				Options: [4]string{"WithReadOnlyHintAnnotation", "WithDestructiveHintAnnotation", "WithIdempotentHintAnnotation", "WithOpenWorldHintAnnotation"},
			},
			HintsSince: "v0.27.0", ErrorResult: "%sNewToolResultError(%s)",
		},
		read: readMCPGoTool, apply: mcpGoApply, schemas: mcpGoSchemas(),
		values: mcpGoModule + "/mcp", http: mcpGoHTTP{}, calledName: mcpGoCalledName,
		request: requestShape{whole: "Request", params: []string{"Params"}, arguments: "Arguments"},
		roles: map[role][]string{
			readsArgument:    {"/mcp.CallToolRequest.Get*", "/mcp.CallToolRequest.Require*", "/mcp.Parse*", "/mcp.ExtractString", "/mcp.ExtractMap"},
			readsRawArgument: {"/mcp.ParseArgument"},
			bindsArguments:   {"/mcp.CallToolRequest.BindArguments"},
			opensRequest:     {"/mcp.CallToolRequest.GetArguments", "/mcp.CallToolRequest.GetRawArguments"},
			adaptsHandler:    {"/mcp.NewTypedToolHandler", "/mcp.NewStructuredToolHandler"},
			makesErrorResult: {"/mcp.NewToolResultError*"},
			formatsResult:    {"/mcp.NewToolResultErrorf"},
			holdsData:        {"/mcp.NewToolResultStructured*", "/mcp.NewToolResultJSON"},
			marshalsData:     {"/mcp.NewToolResultJSON"},
			listsTools:       {"/server.MCPServer.ListTools"},
			getsTool:         {"/server.MCPServer.GetTool"},
			removesTools:     {"/server.MCPServer.DeleteTools", "/server.MCPServer.SetTools"},
			addsForSession:   {"/server.MCPServer.AddSession*"},
			takesMessage:     {"/server.MCPServer.HandleMessage"},
			callsTool:        {"/client.*.CallTool"},
			takesHook:        {"/server.Hooks.*"},
		},
		offers: map[string]model.Kind{
			markMCP + "Tool": model.KindTool, markMCP + "Prompt": model.KindPrompt,
			markMCP + "Resource": model.KindResource, markMCP + "ResourceTemplate": model.KindResource,
		},
		models: map[string]sdkModel{
			markMCP + "NewTool":              mcpGoNewTool,
			markMCP + "NewToolWithRawSchema": mcpGoNewRawTool,
			markMCP + "NewResource":          mcpGoNewOffer(model.KindResource, 1),
			markMCP + "NewResourceTemplate":  mcpGoNewOffer(model.KindResource, 1),
			markMCP + "NewPrompt":            mcpGoNewOffer(model.KindPrompt, 0),
		},
	}
	for name, kind := range map[string]model.Kind{
		"Tool": model.KindTool, "TaskTool": model.KindTool, "Prompt": model.KindPrompt, "Resource": model.KindResource, "ResourceTemplate": model.KindResource,
	} {
		field := strings.NewReplacer("TaskTool", "Tool", "ResourceTemplate", "Template").Replace(name)
		for _, verb := range []string{"Add", "AddSession", "Set"} {
			one, many := adds(kind), addsPairs(kind, field)
			if name == "TaskTool" {
				one, many = asTask(one), asTask(many)
			}
			sdk.models[markServer+"MCPServer."+verb+name], sdk.models[markServer+"MCPServer."+verb+name+"s"] = one, many
		}
	}
	arguments := func(_ *builder, _ *SDK, c *flow.Call) *flow.Value {
		return c.Field(c.Receiver(), "Params", "Arguments")
	}
	sdk.addModels(map[string]sdkModel{
		markServer + "NewMCPServer":            mcpGoNewServer,
		markServer + "MCPServer.Use":           addsMiddleware,
		markServer + "NewStreamableHTTPServer": mcpGoHandler(model.Streamable),
		markServer + "NewSSEServer":            mcpGoHandler(model.SSE),
		markServer + "ServeStdio":              mcpGoServeStdio,
		markServer + "StdioServer.Listen":      mcpGoServeStdio,

		markMCP + "ToBoolPtr":                       func(b *builder, _ *SDK, c *flow.Call) *flow.Value { return b.PointerTo(c.Arg(0)) },
		markMCP + "CallToolRequest.GetArguments":    arguments,
		markMCP + "CallToolRequest.GetRawArguments": arguments,
		markMCP + "CallToolRequest.BindArguments":   func(b *builder, _ *SDK, c *flow.Call) *flow.Value { return b.Default(c) },
	})
	return sdk
}

// asTask notes that the tools which a model registers are run as tasks.
func asTask(register sdkModel) sdkModel {
	return func(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
		b.addsTask[c.Instr] = true
		return register(b, sdk, c)
	}
}

func mcpGoNewTool(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
	tool := b.newOffer(model.KindTool, sdk, c, c.Arg(0))
	b.SetField(tool, flow.NewString("object"), "InputSchema", "Type")
	b.SetField(tool, b.NewMap(nil), "InputSchema", "Properties")
	if sdk.Since("v0.21.0") {
		for i, value := range [4]bool{false, true, false, true} {
			b.setMCPGoHint(sdk, tool, hintFields[i], sdkDefault[value])
		}
	}
	b.eachItem(c.Arg(1), func(option *flow.Value) { b.applyOption(option, tool, "InputSchema", "Annotations") })
	return b.Here().Deref(tool)
}

func (b *builder) setMCPGoHint(sdk *SDK, tool *flow.Value, field string, value *flow.Value) {
	if sdk.Since("v0.27.0") {
		value = b.PointerTo(value)
	}
	b.SetField(tool, value, "Annotations", field)
}

func mcpGoNewRawTool(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
	tool := b.newOffer(model.KindTool, sdk, c, c.Arg(0))
	b.SetField(tool, c.Arg(1), "Description")
	b.SetField(tool, c.Arg(2), "RawInputSchema")
	return b.Here().Deref(tool)
}

func mcpGoNewOffer(kind model.Kind, nameArg int) sdkModel {
	return func(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
		value := b.newOffer(kind, sdk, c, c.Arg(nameArg))
		b.eachItem(c.Args[len(c.Args)-1], func(option *flow.Value) { b.applyOption(option, value) })
		return b.Here().Deref(value)
	}
}

func readMCPGoTool(t *Tool, v *flow.Value) {
	for i, hint := range t.Hints() {
		*hint = hintOf(t.at, t.at.Field(v, "Annotations", hintFields[i]), false)
	}
	for source, field := range map[*SchemaSource]string{&t.Input: "InputSchema", &t.Output: "OutputSchema"} {
		raw := t.at.Field(v, "Raw"+field)
		if maker := raw.From(); maker != nil && strings.HasPrefix(maker.ID, markMCP+"With") && strings.Contains(maker.Name, field) && len(maker.TypeArgs) == 1 {
			source.Type = maker.TypeArgs[0]
		} else if !raw.IsNil() {
			source.Value = raw
		} else if schema := t.at.Field(v, field); !schema.IsNil() {
			source.Value = schema
		}
	}
}

func mcpGoNewServer(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
	options := map[string][]*flow.Value{}
	for _, item := range variadic(c) {
		for _, option := range item.Value.Leaves() {
			if maker := option.From(); maker != nil {
				options[maker.Name] = append(options[maker.Name], maker.Arg(0))
			}
		}
	}
	server := b.newServer(sdk, c, c.Arg(0), c.Arg(1), append(options["WithInstructions"], flow.Nil())[0])
	server.Middleware = options["WithToolHandlerMiddleware"]
	server.Validates, server.Recovers = options["WithInputSchemaValidation"] != nil, options["WithRecovery"] != nil
	return b.made(c)
}

func mcpGoHandler(kind model.TransportKind) sdkModel {
	return func(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
		b.newTransport(kind, sdk, c, c.Arg(0))
		return b.made(c)
	}
}

func mcpGoServeStdio(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
	server := c.Args[0]
	if maker := server.From(); maker != nil && maker.Name == "NewStdioServer" {
		server = maker.Arg(0)
	}
	b.newTransport(model.Stdio, sdk, c, server)
	return nil
}

func mcpGoCalledName(c *flow.Call) *flow.Value {
	return c.Field(c.Arg(1), "Params", "Name")
}
