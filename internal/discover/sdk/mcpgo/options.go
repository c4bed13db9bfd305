package mcpgo

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// fieldOptions are the options that set one field to their argument.
var fieldOptions = map[string][]string{
	"WithDescription": {"Description"}, "WithResourceDescription": {"Description"},
	"WithTemplateDescription": {"Description"}, "WithPromptDescription": {"Description"},
	"WithToolTitle": {"Title"}, "WithTitleAnnotation": {"Annotations", "Title"},
	"WithToolAnnotation": {"Annotations"}, "WithoutDefaultAnnotations": {"Annotations"},
	"WithRawInputSchema": {"RawInputSchema"}, "WithRawOutputSchema": {"RawOutputSchema"},
	"WithSchemaAdditionalProperties": {"InputSchema", "AdditionalProperties"},
}

// keywordOptions are the property options that set one keyword to their argument.
var keywordOptions = map[string]string{
	"Description": "description", "Title": "title", "Enum": "enum", "Pattern": "pattern",
	"DefaultString": "default", "DefaultNumber": "default", "DefaultBool": "default", "DefaultArray": "default",
	"MinLength": "minLength", "MaxLength": "maxLength", "Min": "minimum", "Max": "maximum", "MultipleOf": "multipleOf",
	"Properties": "properties", "AdditionalProperties": "additionalProperties", "PropertyNames": "propertyNames",
	"MinProperties": "minProperties", "MaxProperties": "maxProperties",
	"Items": "items", "MinItems": "minItems", "MaxItems": "maxItems", "UniqueItems": "uniqueItems",
}

// jsonTypes are the JSON types of the options WithString, WithStringItems and their like.
var jsonTypes = map[string]string{
	"String": "string", "StringEnum": "string", "Number": "number", "Integer": "integer",
	"Boolean": "boolean", "Object": "object", "Array": "array", "Any": "",
}

// apply does what the option or handler that maker returned does.
func apply(b *surface.Builder, maker *flow.Call, args []*flow.Value) *flow.Value {
	if len(args) == 0 || maker.Recv != "" {
		return nil
	}
	target, subject := args[0], strings.TrimPrefix(maker.Name, "With")
	subject = strings.TrimSuffix(strings.TrimPrefix(subject, "Cached"), "Key")
	itemType, isItems := strings.CutSuffix(subject, "Items")
	_, isProperty := jsonTypes[subject]
	switch {
	case surface.Plays(maker.Symbol, surface.AdaptsHandler):
		return callTyped(b, maker, args)
	case fieldOptions[maker.Name] != nil:
		b.SetField(target, maker.Arg(0), fieldOptions[maker.Name]...)
	case strings.HasSuffix(subject, "HintAnnotation"):
		setHint(b, b.Model.SDKOf(maker.Pkg), target, strings.TrimSuffix(subject, "Annotation"), maker.Arg(0))
	case subject == "InputSchema" || subject == "OutputSchema":
		b.SetField(target, flow.Nil(), subject, "Type")
		b.SetField(target, maker.Result, "Raw"+subject)
	case keywordOptions[maker.Name] != "":
		b.SetEntry(target, flow.NewString(keywordOptions[maker.Name]), maker.Arg(0))
	case maker.Name == "Required":
		b.SetEntry(target, flow.NewString("required"), flow.NewBool(true))
	case isProperty:
		addProperty(b, target, maker.Arg(0), newProperty(b, maker, subject))
	case isItems && jsonTypes[itemType] != "":
		b.SetEntry(target, flow.NewString("items"), newProperty(b, maker, itemType))
	}
	return nil
}

// newProperty builds the map that an option such as WithString does.
func newProperty(b *surface.Builder, maker *flow.Call, goType string) *flow.Value {
	schema := b.NewMap(nil)
	schema.Obj.Made.Frame, schema.Obj.Made.Instr = maker.Frame, maker.Instr
	if jsonType := jsonTypes[goType]; jsonType != "" {
		b.SetEntry(schema, flow.NewString("type"), flow.NewString(jsonType))
	}
	switch last := maker.Args[len(maker.Args)-1]; goType {
	case "StringEnum":
		b.SetEntry(schema, flow.NewString("enum"), last)
	case "Object":
		b.SetEntry(schema, flow.NewString("properties"), b.NewMap(nil))
		fallthrough
	default:
		b.EachItem(last, func(option *flow.Value) { b.ApplyOption(option, schema) })
	}
	return schema
}

func addProperty(b *surface.Builder, tool, name, schema *flow.Value) {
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

// callTyped binds the arguments and calls the handler that maker wraps.
func callTyped(b *surface.Builder, maker *flow.Call, args []*flow.Value) *flow.Value {
	result := b.Call(maker.Arg(0), append(slices.Clip(args), b.Input(maker.TypeArgs[0]))...)
	if maker.Name == "NewStructuredToolHandler" {
		return flow.NewTuple(result.Nth(0), flow.Nil()) // it turns an error into a result
	}
	return result
}
