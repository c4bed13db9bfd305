package toolschema

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/schema"
)

var jsonTypes = []string{"string", "number", "integer", "boolean", "object", "array", "null"}

// wanted gives the kind of value that each shape of keyword takes, and its name in a message.
var wanted = map[schema.Shape]struct {
	kind schema.Kind
	name string
}{
	schema.SchemaMap: {schema.Object, "an object of schemas"}, schema.SchemaList: {schema.Array, "a list of schemas"},
	schema.StringValue: {schema.String, "a string"}, schema.StringList: {schema.Array, "a list of names"},
	schema.NumberValue: {schema.Number, "a number"}, schema.BoolValue: {schema.Bool, "a boolean"}, schema.List: {schema.Array, "a list"},
}

// checkKeywords holds a schema to the metaschema. Its messages quote no value, which might be a credential.
func (c *checker) checkKeywords(p *schema.Place) {
	report := func(at *schema.Node, keyword, problem, help string) {
		c.add(fault{
			check: invalidKeyword, pos: at.Pos, subject: strings.TrimSpace(c.subject(p) + " " + keyword), help: help,
			problem: c.name(p) + " " + problem + "; that is not valid JSON Schema, and strict clients refuse it",
		})
	}
	if p.Parent != nil && p.Kind != schema.Object && p.Kind != schema.Bool && p.Kind != schema.Unknown {
		report(p.Node, "", "has "+aKind(p.Node)+" where its schema belongs", `write a schema, such as {"type": "string"}`)
	}
	for _, member := range p.Members {
		keyword, value := member.Name, member.Value
		want, constrained := wanted[schema.ShapeOf(keyword)]
		switch {
		case value.Kind == schema.Unknown:
		case keyword == "type":
			if name, bad := badType(value); bad && (p.Parent != nil || c.output && c.tool.BadRoot(true) == "") {
				report(value, keyword, "has the type "+name, "use one of "+strings.Join(jsonTypes, ", "))
			}
		case keyword == "required" && value.Kind == schema.Bool:
			report(value, keyword, `has "required" as a boolean`, `list its name under "required" in the object around it`)
		case strings.HasPrefix(keyword, "exclusiveM") && value.Kind == schema.Bool && strings.Contains(c.root.Get("$schema").Prose(), "draft-04"):
		case constrained && value.Kind != want.kind:
			report(value, keyword, fmt.Sprintf("has %s under %q, where %s belongs", aKind(value), keyword, want.name), "give it "+want.name+", or leave the keyword out")
		case keyword == "$ref" && c.final() && c.root.Resolve(value.Text) == nil:
			report(value, keyword, fmt.Sprintf("refers to %q, which the schema does not define", value.Text), "send $defs with the schema, or inline the definition")
		case keyword == "pattern" && c.tool.CompilesSchema():
			if _, err := regexp.Compile(value.Text); err != nil {
				c.add(fault{
					check: invalidKeyword, pos: value.Pos, subject: c.subject(p) + " pattern", help: "use Go's syntax, which has no look-around or back-references",
					problem: c.name(p) + " has a pattern that Go cannot compile, so registration panics at start-up",
				})
			}
		case keyword == "required":
			if item, problem := badName(value); item != nil {
				report(item, keyword, problem, "list each required property once, by name")
			}
		}
	}
}

func aKind(n *schema.Node) string {
	switch n.Kind {
	case schema.Null:
		return "null"
	case schema.Array, schema.Object:
		return "an " + n.Kind.String()
	}
	return "a " + n.Kind.String()
}

// badType names the first part of a "type" keyword that is no JSON type.
func badType(value *schema.Node) (string, bool) {
	names := []*schema.Node{value}
	if value.Kind == schema.Array {
		names = value.Items
	}
	for _, name := range names {
		if name.Kind != schema.Unknown && (name.Kind != schema.String || !slices.Contains(jsonTypes, name.Text)) {
			return name.Redacted().String(), true
		}
	}
	return "", false
}

func badName(required *schema.Node) (*schema.Node, string) {
	seen := map[string]bool{}
	for _, item := range required.Items {
		switch {
		case item.Kind == schema.Unknown || item.Maybe:
		case item.Kind != schema.String:
			return item, `has ` + aKind(item) + ` under "required"`
		case seen[item.Text]:
			return item, fmt.Sprintf("requires %q twice", item.Text)
		default:
			seen[item.Text] = true
		}
	}
	return nil, ""
}

// checkValues compares the values that a schema offers with its type.
func (c *checker) checkValues(p *schema.Place) {
	report := func(at *schema.Node, keyword, problem, outcome string) {
		if keyword == "default" && c.tool.CompilesSchema() {
			outcome = "registration panics at start-up"
		}
		c.add(fault{
			check: valueType, pos: at.Pos, subject: strings.TrimSpace(c.subject(p) + " " + keyword),
			problem: c.name(p) + " " + problem + ", so " + outcome, help: "make the " + keyword + " agree with the rest of the schema",
		})
	}
	for _, keyword := range []string{"default", "const", "enum"} {
		values, what, outcome := []*schema.Node{p.Get(keyword)}, "its "+keyword, "no caller can send that value"
		if list := values[0]; keyword == "enum" && list != nil {
			values, what = list.Items, "a value in its enum"
		}
		for _, value := range values {
			// Many generators write a null default for "none", and clients let it pass.
			if value == nil || value.Kind == schema.Null && (keyword != "default" || !c.tool.CompilesSchema()) {
				continue
			}
			if have, want := mismatch(value, p.Node); want != "" {
				report(value, keyword, fmt.Sprintf("takes %s, but %s has %s", want, what, have), outcome)
				break
			}
			if keyword == "default" && outsideEnum(value, p.Get("enum")) && (!value.Empty() || c.tool.CompilesSchema()) {
				report(value, keyword, "has a default that is not in its enum", outcome)
			} else if keyword == "default" && outOfRange(value, p.Node) && (!value.Empty() || c.tool.CompilesSchema()) {
				report(value, keyword, "has a default outside its minimum and maximum", outcome)
			}
		}
	}
}

// mismatch describes the part of a value that has the wrong type, and the type that it should have.
func mismatch(value, of *schema.Node) (have, want string) {
	types, known := of.Types()
	if !known || len(types) == 0 || value.Kind == schema.Unknown || slices.ContainsFunc(types, func(t string) bool { return !slices.Contains(jsonTypes, t) }) {
		return "", ""
	}
	whole := value.Kind == schema.Number && value.Float() == math.Trunc(value.Float())
	if !slices.Contains(types, value.Kind.String()) && (!whole || !slices.Contains(types, "integer")) {
		return aKind(value), "the type " + strings.Join(types, " or ")
	}
	for _, item := range value.Items {
		if have, want := mismatch(item, of.Get("items")); want != "" {
			return have + " in it", "items of " + want
		}
	}
	return "", ""
}

func outsideEnum(value, enum *schema.Node) bool {
	return value.Known() && enum.Is(schema.Array) && enum.Known() && len(enum.Items) > 0 &&
		!slices.ContainsFunc(enum.Items, func(item *schema.Node) bool { return schema.Equal(item, value) })
}

func outOfRange(value, of *schema.Node) bool {
	beyond := func(keyword string, sign float64) bool {
		bound := of.Get(keyword)
		return bound.Is(schema.Number) && !bound.Maybe && sign*(value.Float()-bound.Float()) > 0
	}
	return value.Kind == schema.Number && (beyond("minimum", -1) || beyond("maximum", 1))
}
