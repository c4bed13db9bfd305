package surface

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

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
	case plays(maker.Symbol, adaptsHandler):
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
		b.addMCPGoProperty(target, maker.Arg(0), b.mcpGoProperty(maker, subject))
	case isItems && mcpGoTypes[itemType] != "":
		b.SetEntry(target, flow.NewString("items"), b.mcpGoProperty(maker, itemType))
	}
	return nil
}

// mcpGoProperty builds the map that an option such as WithString does.
func (b *builder) mcpGoProperty(maker *flow.Call, goType string) *flow.Value {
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
