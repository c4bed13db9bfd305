// Package toolschema finds schemas that clients refuse, or that stop a server from starting.
package toolschema

import (
	_ "embed"

	"github.com/mcplint/mcplint/internal/analyzer"
	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/schema"
)

//go:embed doc.md
var doc string

var (
	arrayItems         = &rule.Check{Name: "array-items", Summary: "An array argument does not say what it holds.", Severity: finding.Error}
	booleanSchema      = &rule.Check{Name: "boolean-schema", Summary: "A property's schema is the bare value true.", Severity: finding.Warning}
	rootType           = &rule.Check{Name: "root-type", Summary: "A schema is missing, or is not of an object.", Severity: finding.Error}
	rootCombinator     = &rule.Check{Name: "root-combinator", Summary: "An input schema has anyOf, oneOf or allOf at its root.", Severity: finding.Error}
	invalidJSON        = &rule.Check{Name: "invalid-json", Summary: "Raw JSON does not parse, or the SDK cannot marshal or resolve a schema value.", Severity: finding.Error}
	invalidKeyword     = &rule.Check{Name: "invalid-keyword", Summary: "A keyword has a value that JSON Schema does not allow.", Severity: finding.Error}
	valueType          = &rule.Check{Name: "value-type", Summary: "A default, const or enum value does not suit its schema.", Severity: finding.Error}
	requiredUndeclared = &rule.Check{Name: "required-undeclared", Summary: "A required name is not a property.", Severity: finding.Error}
	optionalRequired   = &rule.Check{Name: "optional-required", Summary: "An argument is described as optional, but is required.", Severity: finding.Warning}
	tagRefused         = &rule.Check{Name: "tag-refused", Summary: "The SDK refuses a jsonschema tag.", Severity: finding.Error}
	tagMisread         = &rule.Check{Name: "tag-misread", Summary: "A jsonschema tag does not mean what it says in this dialect.", Severity: finding.Warning}
	typeRefused        = &rule.Check{Name: "type-refused", Summary: "No schema can be inferred for a Go type.", Severity: finding.Error}
	typeMisread        = &rule.Check{Name: "type-misread", Summary: "A Go type's real JSON fails the schema inferred for it.", Severity: finding.Error}
	noProperties       = &rule.Check{Name: "no-properties", Summary: "An object schema has no properties keyword.", Severity: finding.Warning, House: true}
	unvalidated        = &rule.Check{Name: "unvalidated", Summary: "Nothing checks a tool's arguments against its schema.", Severity: finding.Warning, House: true}
)

// Rule is the rule toolschema.
var Rule = &rule.Rule{
	Name: "toolschema", Summary: "Tool schemas are valid, and say what their authors meant.", Doc: doc, Run: run,
	Checks: []*rule.Check{
		arrayItems, booleanSchema, rootType, rootCombinator, invalidJSON, invalidKeyword, valueType, requiredUndeclared,
		optionalRequired, tagRefused, tagMisread, typeRefused, typeMisread, noProperties, unvalidated,
	},
}

// Analyzer runs [Rule].
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	var found faults
	for _, tool := range pass.Model.Tools {
		for _, c := range []*checker{
			{faults: &found, tool: tool, root: tool.InputSchema()},
			{faults: &found, tool: tool, root: tool.OutputSchema(), output: true},
		} {
			c.check()
		}
		checkValidation(&found, tool)
	}
	found.report(pass)
}

func (c *checker) check() {
	c.checkSource()
	c.checkRoot()
	c.root.Walk(func(p *schema.Place) {
		c.checkKeywords(p)
		c.checkValues(p)
		c.checkRequired(p)
		c.checkClients(p)
	})
}
