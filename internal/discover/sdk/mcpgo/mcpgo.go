// Package mcpgo describes github.com/mark3labs/mcp-go.
package mcpgo

import (
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

const (
	module    = "github.com/mark3labs/mcp-go"
	mcpPkg    = module + "/mcp."
	serverPkg = module + "/server."
)

// SDK returns the description.
func SDK() routing.SDK {
	return routing.SDK{
		SDK: tools(), Receive: receive, GivesMiddleware: givesMiddleware,
		Handlers: []string{"ServeHTTP", "SSEHandler", "MessageHandler", "NewStreamableHTTPServer", "NewSSEServer"},
		Parts:    []string{serverPkg + "SSEServer.SSEHandler", serverPkg + "SSEServer.MessageHandler"},
		Verbs: map[string]routing.Verb{
			serverPkg + "StreamableHTTPServer.Start":    startsItself,
			serverPkg + "SSEServer.Start":               startsItself,
			serverPkg + "SSEServer.CompleteSsePath":     tellsPath(streamPath),
			serverPkg + "SSEServer.CompleteMessagePath": tellsPath(messagePath),
		},
	}
}

func tools() surface.SDK {
	return surface.SDK{
		SDK: model.SDK{
			Name: "mcp-go", Module: module, Result: mcpPkg + "CallToolResult",
			Hints: model.HintSyntax{
				Package: module + "/mcp", PackageName: "mcp", Builder: "NewTool",
				Options: [4]string{"WithReadOnlyHintAnnotation", "WithDestructiveHintAnnotation", "WithIdempotentHintAnnotation", "WithOpenWorldHintAnnotation"},
			},
			HintsSince: "v0.27.0", ErrorResult: "%sNewToolResultError(%s)",
		},
		FilterRefusesSince: "v0.55.0",
		Read:               readTool, Apply: apply, Schemas: schemaRules(),
		Values: module + "/mcp", CalledName: calledName, LoggerGiven: loggerGiven,
		Request: surface.RequestShape{Whole: "Request", Params: []string{"Params"}, Arguments: "Arguments", Call: mcpPkg + "CallToolRequest"},
		Roles: map[surface.Role][]string{
			surface.ReadsArgument:    {"/mcp.CallToolRequest.Get*", "/mcp.CallToolRequest.Require*", "/mcp.Parse*", "/mcp.ExtractString", "/mcp.ExtractMap"},
			surface.ReadsRawArgument: {"/mcp.ParseArgument"},
			surface.BindsArguments:   {"/mcp.CallToolRequest.BindArguments"},
			surface.OpensRequest:     {"/mcp.CallToolRequest.GetArguments", "/mcp.CallToolRequest.GetRawArguments"},
			surface.AdaptsHandler:    {"/mcp.NewTypedToolHandler", "/mcp.NewStructuredToolHandler"},
			surface.MakesErrorResult: {"/mcp.NewToolResultError*"},
			surface.FormatsResult:    {"/mcp.NewToolResultErrorf"},
			surface.HoldsData:        {"/mcp.NewToolResultStructured*", "/mcp.NewToolResultJSON"},
			surface.MarshalsData:     {"/mcp.NewToolResultJSON"},
			surface.ListsTools:       {"/server.MCPServer.ListTools"},
			surface.GetsTool:         {"/server.MCPServer.GetTool"},
			surface.RemovesTools:     {"/server.MCPServer.DeleteTools", "/server.MCPServer.SetTools"},
			surface.FiltersTools:     {"/server.WithToolFilter"},
			surface.AddsForSession:   {"/server.MCPServer.AddSession*"},
			surface.TakesMessage:     {"/server.MCPServer.HandleMessage"},
			surface.CallsTool:        {"/client.*.CallTool"},
			surface.TakesHook:        {"/server.Hooks.*"},
		},
		Offers: map[string]model.Kind{
			mcpPkg + "Tool": model.KindTool, mcpPkg + "Prompt": model.KindPrompt,
			mcpPkg + "Resource": model.KindResource, mcpPkg + "ResourceTemplate": model.KindResource,
		},
		Makers: makers(),
		Others: map[string]surface.StandIn{
			serverPkg + "NewMCPServer":            newServer,
			serverPkg + "MCPServer.Use":           surface.AddsMiddleware,
			serverPkg + "NewStreamableHTTPServer": newHandler(model.Streamable),
			serverPkg + "NewSSEServer":            newHandler(model.SSE),
			serverPkg + "ServeStdio":              servesStdio,
			serverPkg + "StdioServer.Listen":      servesStdio,

			mcpPkg + "ToBoolPtr":                       func(b *surface.Builder, _ *surface.SDK, c *flow.Call) *flow.Value { return b.PointerTo(c.Arg(0)) },
			mcpPkg + "CallToolRequest.GetArguments":    arguments,
			mcpPkg + "CallToolRequest.GetRawArguments": arguments,
			mcpPkg + "CallToolRequest.BindArguments":   func(b *surface.Builder, _ *surface.SDK, c *flow.Call) *flow.Value { return b.Default(c) },
		},
	}
}

func makers() map[string]surface.StandIn {
	all := map[string]surface.StandIn{
		mcpPkg + "NewTool":              newTool,
		mcpPkg + "NewToolWithRawSchema": newRawTool,
		mcpPkg + "NewResource":          newOffer(model.KindResource, 1),
		mcpPkg + "NewResourceTemplate":  newOffer(model.KindResource, 1),
		mcpPkg + "NewPrompt":            newOffer(model.KindPrompt, 0),
	}
	for name, kind := range map[string]model.Kind{
		"Tool": model.KindTool, "TaskTool": model.KindTool, "Prompt": model.KindPrompt, "Resource": model.KindResource, "ResourceTemplate": model.KindResource,
	} {
		field := strings.NewReplacer("TaskTool", "Tool", "ResourceTemplate", "Template").Replace(name)
		for _, verb := range []string{"Add", "AddSession", "Set"} {
			one, many := surface.Adds(kind), surface.AddsPairs(kind, field)
			if name == "TaskTool" {
				one, many = surface.AsTask(one), surface.AsTask(many)
			}
			all[serverPkg+"MCPServer."+verb+name], all[serverPkg+"MCPServer."+verb+name+"s"] = one, many
		}
	}
	return all
}

func arguments(_ *surface.Builder, _ *surface.SDK, c *flow.Call) *flow.Value {
	return c.Field(c.Receiver(), "Params", "Arguments")
}

func newTool(b *surface.Builder, sdk *surface.SDK, c *flow.Call) *flow.Value {
	tool := b.NewOffer(model.KindTool, sdk, c, c.Arg(0))
	b.SetField(tool, flow.NewString("object"), "InputSchema", "Type")
	b.SetField(tool, b.NewMap(nil), "InputSchema", "Properties")
	if sdk.Since("v0.21.0") {
		for i, value := range [4]bool{false, true, false, true} {
			setHint(b, sdk, tool, surface.HintFields[i], surface.DefaultHint(value))
		}
	}
	b.EachItem(c.Arg(1), func(option *flow.Value) { b.ApplyOption(option, tool, "InputSchema", "Annotations") })
	return b.Here().Deref(tool)
}

func setHint(b *surface.Builder, sdk *surface.SDK, tool *flow.Value, field string, value *flow.Value) {
	if sdk.Since("v0.27.0") {
		value = b.PointerTo(value)
	}
	b.SetField(tool, value, "Annotations", field)
}

func newRawTool(b *surface.Builder, sdk *surface.SDK, c *flow.Call) *flow.Value {
	tool := b.NewOffer(model.KindTool, sdk, c, c.Arg(0))
	b.SetField(tool, c.Arg(1), "Description")
	b.SetField(tool, c.Arg(2), "RawInputSchema")
	return b.Here().Deref(tool)
}

func newOffer(kind model.Kind, nameArg int) surface.StandIn {
	return func(b *surface.Builder, sdk *surface.SDK, c *flow.Call) *flow.Value {
		value := b.NewOffer(kind, sdk, c, c.Arg(nameArg))
		b.EachItem(c.Args[len(c.Args)-1], func(option *flow.Value) { b.ApplyOption(option, value) })
		return b.Here().Deref(value)
	}
}

func readTool(t *surface.Tool, v *flow.Value) {
	for i, hint := range t.Hints() {
		*hint = surface.HintOf(t.At, t.At.Field(v, "Annotations", surface.HintFields[i]), false)
	}
	for source, field := range map[*surface.SchemaSource]string{&t.Input: "InputSchema", &t.Output: "OutputSchema"} {
		raw := t.At.Field(v, "Raw"+field)
		if maker := raw.From(); maker != nil && strings.HasPrefix(maker.ID, mcpPkg+"With") && strings.Contains(maker.Name, field) && len(maker.TypeArgs) == 1 {
			source.Type = maker.TypeArgs[0]
		} else if !raw.IsNil() {
			source.Value = raw
		} else if schema := t.At.Field(v, field); !schema.IsNil() {
			source.Value = schema
		}
	}
}

func newServer(b *surface.Builder, sdk *surface.SDK, c *flow.Call) *flow.Value {
	options := map[string][]*flow.Value{}
	for _, item := range surface.Variadic(c) {
		for _, option := range item.Value.Leaves() {
			if maker := option.From(); maker != nil {
				options[maker.Name] = append(options[maker.Name], maker.Arg(0))
			}
		}
	}
	server := b.NewServer(sdk, c, c.Arg(0), c.Arg(1), append(options["WithInstructions"], flow.Nil())[0])
	server.Middleware = options["WithToolHandlerMiddleware"]
	server.Validates, server.Recovers = options["WithInputSchemaValidation"] != nil, options["WithRecovery"] != nil
	return b.Made(c)
}

func newHandler(kind model.TransportKind) surface.StandIn {
	return func(b *surface.Builder, sdk *surface.SDK, c *flow.Call) *flow.Value {
		b.NewTransport(kind, sdk, c, c.Arg(0))
		return b.Made(c)
	}
}

func servesStdio(b *surface.Builder, sdk *surface.SDK, c *flow.Call) *flow.Value {
	server := c.Args[0]
	if maker := server.From(); maker != nil && maker.Name == "NewStdioServer" {
		server = maker.Arg(0)
	}
	b.NewTransport(model.Stdio, sdk, c, server)
	return nil
}

func calledName(c *flow.Call) *flow.Value {
	return c.Field(c.Arg(1), "Params", "Name")
}

func loggerGiven(c *flow.Call) *flow.Value {
	if c.ID != serverPkg+"WithErrorLogger" && c.ID != serverPkg+"StdioServer.SetErrorLogger" {
		return nil
	}
	return c.Arg(0)
}
