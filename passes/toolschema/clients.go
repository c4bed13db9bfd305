package toolschema

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// checkRoot holds a schema's root to what the protocol and the model providers ask of it.
func (c *checker) checkRoot() {
	root := &schema.Place{Node: c.root}
	report := func(problem string) {
		f := fault{check: rootType, subject: c.subject(root), help: `give it the type "object"; from Go, use a struct and put other values in its fields`}
		if f.problem = c.name(root) + " " + problem + ", so " + c.badRoot(); c.root != nil {
			f.pos = c.root.Pos
		}
		c.add(f)
	}
	if c.root == nil {
		if !c.output {
			report("is missing")
		}
		return
	}
	switch types, known := c.root.Types(); {
	case c.badRoot() == "" || c.root.Kind == schema.Unknown:
	case c.root.Kind != schema.Object && c.root.Kind != schema.Bool:
		report("is a JSON " + c.root.Kind.String() + " and not an object")
	case !known || c.root.Get("type").Is(schema.String) && types[0] == "object":
	case strings.Join(types, "") != "":
		report("has the type " + c.root.Get("type").String() + ` and not "object"`)
	case c.final:
		report("has no type")
	}
	for _, keyword := range schema.Combinators {
		if list := c.root.Get(keyword); !c.output && list.Is(schema.Array) && len(list.Items) > 0 {
			c.add(fault{
				check: rootCombinator, pos: c.keyPos(list.Items[0].Pos, keyword), subject: keyword,
				problem: "the input schema has " + keyword + " at its root, for which some model providers refuse the whole request",
				help:    "declare each argument as a plain property, state the rule in the description, and check it in the handler",
			})
		}
	}
}

// keyPos returns the place of a keyword in a literal, given that of something in its value.
func (c *checker) keyPos(inner summary.Position, keyword string) summary.Position {
	at := srcedit.Of(c.tool.Model).At(inner)
	for _, node := range at.Path() {
		if entry, ok := node.(*ast.KeyValueExpr); ok && strings.EqualFold(strings.Trim(at.Text(entry.Key), `"`), keyword) {
			return at.Position(entry)
		}
	}
	return inner
}

// checkClients reports schemas that are valid, but that clients are known to refuse.
func (c *checker) checkClients(p *schema.Place) {
	if !c.final || p.Constrains() {
		return
	}
	f := fault{pos: p.Pos, subject: c.subject(p)}
	switch {
	case p.Kind == schema.Bool && p.Text == "true" && c.needsObject(p):
		f.check, f.problem = booleanSchema, c.name(p)+" has the bare schema true, which some clients refuse along with the whole tool list"
		f.help = "give it a concrete type or at least a description, so that its schema is an object"
	case c.output:
		return
	case p.HasType("array") && p.Lacks("items", "prefixItems", "$ref", "anyOf", "oneOf", "allOf") && p.Parent != nil:
		f.check, f.problem = arrayItems, c.name(p)+" is an array with no items, which some clients refuse along with the whole tool list"
		f.help = "give the schema of its elements under items"
	case p.HasType("object") && p.Lacks("properties", "patternProperties", "$ref", "anyOf", "oneOf", "allOf") && !p.IsMap():
		f.check, f.problem = noProperties, c.name(p)+" is an object with no properties keyword, which some clients refuse or strip"
		f.help, f.fix = `send "properties": {} if it has none`, func() *finding.Fix { return c.addProperties(p) }
	default:
		return
	}
	c.add(f)
}

// needsObject reports whether clients want an object in this place. Of output they look only at the first level.
func (c *checker) needsObject(p *schema.Place) bool {
	if c.output {
		return p.Keyword == "properties" && p.Parent.Parent == nil
	}
	return p.Keyword == "properties" || p.Keyword == "items"
}

// addProperties adds an empty map to a Schema literal.
func (c *checker) addProperties(p *schema.Place) *finding.Fix {
	at := srcedit.Of(c.tool.Model).At(p.Pos)
	qualifier, imported := at.Qualifier(schema.Module+"/jsonschema", "jsonschema")
	literal := at.Literal("")
	if !p.Literal || !imported || literal == nil || !c.tool.Model.SendsEmptyProperties {
		return nil
	}
	// Nothing else may have a say in its properties.
	sets := func(field string) bool {
		return slices.ContainsFunc(literal.Elts, func(e ast.Expr) bool { return strings.HasPrefix(at.Text(e), field) })
	}
	if !sets("Type") || sets("Properties") {
		return nil
	}
	return srcedit.Fix(p.Pos, "Add empty properties", at.SetField("", "Properties", "map[string]*"+qualifier+"Schema{}"))
}
