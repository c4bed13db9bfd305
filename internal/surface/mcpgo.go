package surface

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
)

// MCPGo is the name of mark3labs' SDK.
const MCPGo = "mcp-go"

const (
	mcpGoModule = "github.com/mark3labs/mcp-go"
	markMCP     = mcpGoModule + "/mcp."
	markServer  = mcpGoModule + "/server."
)

func mcpGo() *SDK {
	sdk := &SDK{
		Name: MCPGo, Module: mcpGoModule, read: readMCPGoTool, apply: mcpGoApply,
		offers: map[string]Kind{
			markMCP + "Tool": KindTool, markMCP + "Prompt": KindPrompt,
			markMCP + "Resource": KindResource, markMCP + "ResourceTemplate": KindResource,
		},
		models: map[string]sdkModel{
			markMCP + "NewTool":              mcpGoNewTool,
			markMCP + "NewToolWithRawSchema": mcpGoNewRawTool,
			markMCP + "NewResource":          mcpGoNewOffer(KindResource, 1),
			markMCP + "NewResourceTemplate":  mcpGoNewOffer(KindResource, 1),
			markMCP + "NewPrompt":            mcpGoNewOffer(KindPrompt, 0),
		},
	}
	for name, kind := range map[string]Kind{
		"Tool": KindTool, "TaskTool": KindTool, "Prompt": KindPrompt, "Resource": KindResource, "ResourceTemplate": KindResource,
	} {
		field := strings.NewReplacer("TaskTool", "Tool", "ResourceTemplate", "Template").Replace(name)
		for _, verb := range []string{"Add", "AddSession", "Set"} {
			sdk.models[markServer+"MCPServer."+verb+name] = adds(kind)
			sdk.models[markServer+"MCPServer."+verb+name+"s"] = addsPairs(kind, field)
		}
	}
	arguments := func(_ *builder, _ *SDK, c *flow.Call) *flow.Value {
		return c.Field(c.Receiver(), "Params", "Arguments")
	}
	sdk.addModels(map[string]sdkModel{
		markServer + "NewMCPServer":            mcpGoNewServer,
		markServer + "MCPServer.Use":           addsMiddleware,
		markServer + "NewStreamableHTTPServer": mcpGoHandler(Streamable),
		markServer + "NewSSEServer":            mcpGoHandler(SSE),
		markServer + "ServeStdio":              mcpGoServeStdio,
		markServer + "StdioServer.Listen":      mcpGoServeStdio,

		markMCP + "ToBoolPtr":                       func(b *builder, _ *SDK, c *flow.Call) *flow.Value { return b.PointerTo(c.Arg(0)) },
		markMCP + "CallToolRequest.GetArguments":    arguments,
		markMCP + "CallToolRequest.GetRawArguments": arguments,
		markMCP + "CallToolRequest.BindArguments":   func(b *builder, _ *SDK, c *flow.Call) *flow.Value { return b.Default(c) },
	})
	return sdk
}

func mcpGoNewTool(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
	tool := b.newOffer(KindTool, sdk, c, c.Arg(0))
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

// applyOption applies an option to a struct. One that is not known may set any of the given fields.
func (b *builder) applyOption(option, target *flow.Value, fields ...string) {
	b.eachOption(option, func(option *flow.Value) {
		if maker := option.From(); option.Kind == flow.Func || maker != nil && b.sdkOf(maker.Pkg) != nil {
			b.Call(option, target)
			return
		}
		perhaps, _ := b.Here().Cond.Maybe()
		b.Under(perhaps, func() {
			unknown := b.Unknown(nil, "an option", 0)
			if target.Kind == flow.Map {
				b.SetEntry(target, unknown, unknown)
			}
			for _, field := range fields {
				b.SetField(target, unknown, field)
			}
			if len(fields) > 0 && b.Here().Field(target, "Description").IsNil() {
				b.SetField(target, unknown, "Description")
			}
		})
	})
}

func (b *builder) setMCPGoHint(sdk *SDK, tool *flow.Value, field string, value *flow.Value) {
	if sdk.Since("v0.27.0") {
		value = b.PointerTo(value)
	}
	b.SetField(tool, value, "Annotations", field)
}

func mcpGoNewRawTool(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
	tool := b.newOffer(KindTool, sdk, c, c.Arg(0))
	b.SetField(tool, c.Arg(1), "Description")
	b.SetField(tool, c.Arg(2), "RawInputSchema")
	return b.Here().Deref(tool)
}

func mcpGoNewOffer(kind Kind, nameArg int) sdkModel {
	return func(b *builder, sdk *SDK, c *flow.Call) *flow.Value {
		value := b.newOffer(kind, sdk, c, c.Arg(nameArg))
		b.eachItem(c.Args[len(c.Args)-1], func(option *flow.Value) { b.applyOption(option, value) })
		return b.Here().Deref(value)
	}
}

// newOffer returns a pointer to a new value of the type that c returns.
func (b *builder) newOffer(kind Kind, sdk *SDK, c *flow.Call, name *flow.Value) *flow.Value {
	value := b.NewVariable(c.Sig.TypeOf(c.Sig.Results[0]))
	b.Set(value.Child("Name"), name)
	b.noteBuilt(kind, sdk, value, name)
	return value.Pointer()
}

// mcpGoFields are the options that set one field to their argument.
var mcpGoFields = map[string][]string{
	"WithDescription": {"Description"}, "WithResourceDescription": {"Description"},
	"WithTemplateDescription": {"Description"}, "WithPromptDescription": {"Description"},
	"WithToolTitle": {"Title"}, "WithTitleAnnotation": {"Annotations", "Title"},
	"WithToolAnnotation": {"Annotations"}, "WithoutDefaultAnnotations": {"Annotations"},
	"WithRawInputSchema": {"RawInputSchema"}, "WithRawOutputSchema": {"RawOutputSchema"},
	"WithSchemaAdditionalProperties": {"InputSchema", "AdditionalProperties"},
}

// mcpGoKeywords are the property options that set one keyword to their argument.
var mcpGoKeywords = map[string]string{
	"Description": "description", "Title": "title", "Enum": "enum", "Pattern": "pattern",
	"DefaultString": "default", "DefaultNumber": "default", "DefaultBool": "default", "DefaultArray": "default",
	"MinLength": "minLength", "MaxLength": "maxLength", "Min": "minimum", "Max": "maximum", "MultipleOf": "multipleOf",
	"Properties": "properties", "AdditionalProperties": "additionalProperties", "PropertyNames": "propertyNames",
	"MinProperties": "minProperties", "MaxProperties": "maxProperties",
	"Items": "items", "MinItems": "minItems", "MaxItems": "maxItems", "UniqueItems": "uniqueItems",
}

// mcpGoTypes are the JSON types of the options WithString, WithStringItems and their like.
var mcpGoTypes = map[string]string{
	"String": "string", "StringEnum": "string", "Number": "number", "Integer": "integer",
	"Boolean": "boolean", "Object": "object", "Array": "array", "Any": "",
}

// mcpGoApply does what the option or handler that maker returned does.
func mcpGoApply(b *builder, maker *flow.Call, args []*flow.Value) *flow.Value {
	if len(args) == 0 || maker.Recv != "" {
		return nil
	}
	target, subject := args[0], strings.TrimPrefix(maker.Name, "With")
	subject = strings.TrimSuffix(strings.TrimPrefix(subject, "Cached"), "Key")
	itemType, isItems := strings.CutSuffix(subject, "Items")
	_, isProperty := mcpGoTypes[subject]
	switch {
	case maker.Name == "NewTypedToolHandler" || maker.Name == "NewStructuredToolHandler":
		return mcpGoCallTyped(b, maker, args)
	case mcpGoFields[maker.Name] != nil:
		b.SetField(target, maker.Arg(0), mcpGoFields[maker.Name]...)
	case strings.HasSuffix(subject, "HintAnnotation"):
		b.setMCPGoHint(b.sdkOf(maker.Pkg), target, strings.TrimSuffix(subject, "Annotation"), maker.Arg(0))
	case subject == "InputSchema" || subject == "OutputSchema":
		b.SetField(target, flow.Nil(), subject, "Type")
		b.SetField(target, maker.Result, "Raw"+subject)
	case mcpGoKeywords[maker.Name] != "":
		b.SetEntry(target, flow.NewString(mcpGoKeywords[maker.Name]), maker.Arg(0))
	case maker.Name == "Required":
		b.SetEntry(target, flow.NewString("required"), flow.NewBool(true))
	case isProperty:
		b.addMCPGoProperty(target, maker.Arg(0), b.mcpGoSchema(maker, subject))
	case isItems && mcpGoTypes[itemType] != "":
		b.SetEntry(target, flow.NewString("items"), b.mcpGoSchema(maker, itemType))
	}
	return nil
}

// mcpGoSchema builds the map that an option such as WithString does.
func (b *builder) mcpGoSchema(maker *flow.Call, goType string) *flow.Value {
	schema := b.NewMap(nil)
	schema.Obj.Made.Frame, schema.Obj.Made.Instr = maker.Frame, maker.Instr
	if jsonType := mcpGoTypes[goType]; jsonType != "" {
		b.SetEntry(schema, flow.NewString("type"), flow.NewString(jsonType))
	}
	switch last := maker.Args[len(maker.Args)-1]; goType {
	case "StringEnum":
		b.SetEntry(schema, flow.NewString("enum"), last)
	case "Object":
		b.SetEntry(schema, flow.NewString("properties"), b.NewMap(nil))
		fallthrough
	default:
		b.eachItem(last, func(option *flow.Value) { b.applyOption(option, schema) })
	}
	return schema
}

func (b *builder) addMCPGoProperty(tool, name, schema *flow.Value) {
	entries, _ := b.Here().Entries(schema)
	for _, entry := range entries {
		if required, _ := entry.Value.Truth(); required && entry.Key.Text == "required" {
			b.DeleteEntry(schema, entry.Key)
			b.Under(entry.When, func() {
				b.SetField(tool, b.Append(b.Here().Field(tool, "InputSchema", "Required"), name), "InputSchema", "Required")
			})
		}
	}
	b.SetEntry(b.Here().Field(tool, "InputSchema", "Properties"), name, schema)
}

// mcpGoCallTyped binds the arguments and calls the handler that maker wraps.
func mcpGoCallTyped(b *builder, maker *flow.Call, args []*flow.Value) *flow.Value {
	result := b.Call(maker.Arg(0), append(slices.Clip(args), b.decode(maker.TypeArgs[0]))...)
	if maker.Name == "NewStructuredToolHandler" {
		return flow.NewTuple(result.Nth(0), flow.Nil()) // it turns an error into a result
	}
	return result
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

func mcpGoHandler(kind TransportKind) sdkModel {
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
	b.newTransport(Stdio, sdk, c, server)
	return nil
}
