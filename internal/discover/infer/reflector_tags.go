package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/model/schema"
)

// applyOptions does what invopop does with the tags of the field f, whose schema is n.
func applyOptions(n, parent *schema.Node, f *schema.Field) {
	setText := func(keyword, text string) {
		if n.Delete(keyword); text != "" {
			n.Set(keyword, &schema.Node{Kind: schema.String, Text: text, Pos: f.Pos})
		}
	}
	setText("description", f.Tag.Get(descriptionKey))
	var typed []string
	for _, option := range splitOptions(f.Tag.Get(schemaKey)) {
		key, value, ok := strings.Cut(option, "=")
		combiner, subject, _ := strings.Cut(strings.Replace(key, "of_", "Of_", 1), "_")
		switch {
		case !ok:
		case key == "title" || key == "description" || key == "type":
			setText(key, value)
		case key == "anchor":
			setText("$anchor", value)
		case isOption(option) && subject != "":
			combine(n, parent, f, combiner, subject, value)
		default:
			typed = append(typed, option)
		}
	}
	var dropped []string
	for _, option := range typed {
		if key, value, _ := strings.Cut(option, "="); !applyTyped(n, key, value) && (key == "default" || key == "enum") {
			dropped = append(dropped, key)
		}
	}
	applyExtras(n, f.Tag.Get("jsonschema_extras"))
	checkOptions(n, f, dropped)
}

// combine applies options such as oneof_type and anyof_required.
func combine(n, parent *schema.Node, f *schema.Field, combiner, subject, value string) {
	switch subject {
	case "required":
		var groups []*schema.Node
		if list := parent.Get(combiner); list != nil {
			groups = list.Items
		}
		group := schema.NewObject(f.Pos).Set("title", schema.NewString(value))
		if i := slices.IndexFunc(groups, func(g *schema.Node) bool { return g.Get("title").Prose() == value }); i >= 0 {
			group = groups[i]
		} else {
			parent.Add(combiner, group)
		}
		group.Add("required", schema.NewString(f.Name))
	case "type":
		n.Delete("type")
		for name := range strings.SplitSeq(value, ";") {
			n.Add(combiner, schema.OfType(name, f.Pos))
		}
	case "ref":
		n = cmp.Or(n.Get("items"), n)
		n.Delete("$ref")
		for ref := range strings.SplitSeq(value, ";") {
			n.Add(combiner, schema.NewObject(f.Pos).Set("$ref", schema.NewString(ref)))
		}
	}
}

// applyTyped applies an option that depends on the schema's type, and reports whether it took effect.
func applyTyped(n *schema.Node, key, value string) bool {
	jsonType := n.Get("type").Prose()
	if jsonType != "string" && strings.Contains(value, "=") {
		return false
	}
	var keys string // that this type has, beside default
	var parsed *schema.Node
	switch jsonType {
	case "string":
		keys, parsed = "example enum pattern format", schema.NewString(value)
		if key == "minLength" || key == "maxLength" {
			return setCount(n, key, value)
		}
		if flag, _ := strconv.ParseBool(value); flag && (key == "readOnly" || key == "writeOnly") {
			n.Set(key, schema.NewBool(true))
		}
	case "integer", "number":
		keys, parsed = "example enum multipleOf minimum maximum exclusiveMinimum exclusiveMaximum", schema.NewNumber(value)
	case "boolean":
		if value == "true" || value == "false" {
			parsed = schema.NewBool(value == "true")
		}
	case "array":
		return applyToArray(n, key, value)
	}
	switch {
	case parsed == nil || key != "default" && !slices.Contains(strings.Fields(keys), key):
		return false
	case key == "enum":
		n.Add("enum", parsed)
	case key == "example":
		n.Add("examples", parsed)
	case key == "default" || value != "":
		n.Set(key, parsed)
	}
	return true
}

func applyToArray(n *schema.Node, key, value string) bool {
	items := n.Get("items")
	switch {
	case key == "minItems" || key == "maxItems":
		return setCount(n, key, value)
	case key == "uniqueItems":
		n.Set(key, schema.NewBool(true))
	case key == "default":
		n.Add(key, schema.NewString(value))
	case !items.Is(schema.Object):
	case key == "format" || key == "pattern":
		items.Set(key, schema.NewString(value))
	default:
		return !items.HasType("array") && applyTyped(items, key, value)
	}
	return true
}

func setCount(n *schema.Node, keyword, value string) bool {
	_, err := strconv.ParseUint(value, 10, 64)
	if err == nil {
		n.Set(keyword, schema.NewNumber(value))
	}
	return err == nil
}

func applyExtras(n *schema.Node, extras string) {
	seen := map[string]bool{}
	for _, option := range splitOptions(extras) {
		key, value, ok := strings.Cut(option, "=")
		number, _ := strconv.Atoi(value)
		switch before := n.Get(key); {
		case !ok:
			continue
		case key == "minimum":
			n.Set(key, schema.NewInt(int64(number)))
		case seen[key] && before.Kind == schema.String:
			n.Set(key, schema.NewArray(before, schema.NewString(value)))
		case seen[key] && before.Kind == schema.Array:
			n.Add(key, schema.NewString(value))
		case value == "true" || value == "false":
			n.Set(key, schema.NewBool(value == "true"))
		default:
			n.Set(key, schema.NewString(value))
		}
		seen[key] = true
	}
}

// checkOptions notes text in a tag that invopop passes over in silence.
func checkOptions(n *schema.Node, f *schema.Field, dropped []string) {
	options := splitOptions(f.Tag.Get(schemaKey))
	stray := func(part string) bool {
		// A bare word such as "optional" is a note to the reader, and loses nothing.
		return !isOption(part) && !slices.Contains([]string{"", "optional", "omitempty"}, strings.TrimSpace(part))
	}
	first := slices.IndexFunc(options, stray)
	var before string
	if first > 0 {
		before, _, _ = strings.Cut(options[first-1], "=")
	}
	fault, keyword := schema.Fault{Kind: schema.TagMisread, Field: f}, "description"
	switch damage := f.Tag.Damage(schemaKey); {
	case damage != "":
		fault.Problem, fault.Remedy = "the jsonschema tag "+damage, damageRemedy
	case first >= 0 && startsWithOption.MatchString(options[first]):
		key, _, _ := strings.Cut(options[first], "=")
		fault.Problem, fault.Remedy = fmt.Sprintf("the reflector knows no option %q in a jsonschema tag, and ignores it", key), "use the JSON Schema keyword, such as minimum or maxLength"
	case before == "description" || before == "title" || before == "pattern":
		fault.Problem, fault.Remedy = fmt.Sprintf("the %s in the jsonschema tag is cut off at an unescaped comma", before), `write the comma as \\,`
		fault.Tag, keyword = rejoin(f, options), before
	case before == "enum":
		fault.Problem, fault.Remedy = "only the first value after enum= in the jsonschema tag is allowed, and the rest are lost", "repeat enum= before each value"
		keyword = before
	case first >= 0 && strings.Contains(strings.TrimSpace(options[first]), " ") && n.Lacks("description"):
		fault.Problem, fault.Remedy = "the jsonschema tag is plain text, which this reflector ignores, so the description is lost", "start it with description="
		options[first] = "description=" + options[first]
		fault.Tag = rejoin(f, options)
	case len(dropped) > 0:
		keyword = dropped[0]
		fault.Problem = fmt.Sprintf("the %s in the jsonschema tag does not suit the field's type, so the reflector drops it", keyword)
		fault.Remedy = "write a value of the field's type"
	default:
		return
	}
	n.FailUnlessPatched(keyword, fault)
}

// rejoin escapes the commas that split a description. It returns nil if a part
// could as well be an option that is misspelt.
func rejoin(f *schema.Field, options []string) *string {
	var joined []string
	for _, part := range options {
		last := len(joined) - 1
		switch {
		case isOption(part):
			joined = append(joined, part)
		case last < 0 || !strings.HasPrefix(joined[last], "description="):
			return nil
		case isOption(strings.TrimSpace(part)) || startsWithOption.MatchString(part) || part == "optional" || part == "omitempty":
			return nil
		default:
			joined[last] += "," + part
		}
	}
	return new(string(f.Tag.With(schemaKey, joinOptions(joined))))
}
