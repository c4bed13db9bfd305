// Package toolschema finds schemas that clients refuse, or that stop a server from starting.
package toolschema

import (
	_ "embed"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	arrayItems = &rule.Check{
		Name: "array-items", Severity: finding.Error,
		Summary: "an array argument does not say what it holds",
	}
	booleanSchema = &rule.Check{
		Name: "boolean-schema", Severity: finding.Warning,
		Summary: "a property's schema is the bare value true",
	}
	rootType = &rule.Check{
		Name: "root-type", Severity: finding.Error,
		Summary: "a schema is missing, or is not of an object",
	}
	rootCombinator = &rule.Check{
		Name: "root-combinator", Severity: finding.Error,
		Summary: "an input schema has anyOf, oneOf or allOf at its root",
	}
	invalidJSON = &rule.Check{
		Name: "invalid-json", Severity: finding.Error,
		Summary: "raw JSON does not parse, or the SDK cannot marshal or resolve a schema value",
	}
	invalidKeyword = &rule.Check{
		Name: "invalid-keyword", Severity: finding.Error,
		Summary: "a keyword has a value that JSON Schema does not allow",
	}
	valueType = &rule.Check{
		Name: "value-type", Severity: finding.Error,
		Summary: "a default, const or enum value does not suit its schema",
	}
	requiredUndeclared = &rule.Check{
		Name: "required-undeclared", Severity: finding.Error,
		Summary: "a required name is not a property",
	}
	optionalRequired = &rule.Check{
		Name: "optional-required", Severity: finding.Warning,
		Summary: "an argument is described as optional, but is required",
	}
	tagRefused = &rule.Check{
		Name: "tag-refused", Severity: finding.Error,
		Summary: "the SDK refuses a jsonschema tag",
	}
	tagMisread = &rule.Check{
		Name: "tag-misread", Severity: finding.Warning,
		Summary: "a jsonschema tag does not mean what it says in this dialect",
	}
	typeRefused = &rule.Check{
		Name: "type-refused", Severity: finding.Error,
		Summary: "no schema can be inferred for a Go type",
	}
	typeMisread = &rule.Check{
		Name: "type-misread", Severity: finding.Error,
		Summary: "a Go type's real JSON fails the schema inferred for it",
	}
	noProperties = &rule.Check{
		Name: "no-properties", Severity: finding.Warning, House: true,
		Summary: "an object schema has no properties keyword",
	}
	unvalidated = &rule.Check{
		Name: "unvalidated", Severity: finding.Warning, House: true,
		Summary: "nothing checks a tool's arguments against its schema",
	}
)

// Rule is the rule toolschema.
var Rule = &rule.Rule{
	Name: "toolschema", Summary: "tool schemas are valid, and say what their authors meant", Doc: doc, Run: run,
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
			{faults: &found, tool: tool, final: tool.Final(), root: tool.Input},
			{faults: &found, tool: tool, final: tool.Final(), root: tool.Output, output: true},
		} {
			c.check()
		}
	}
	if pass.Enabled(unvalidated) {
		checkValidation(&found, pass.Model)
	}
	found.report(pass)
}

func (c *checker) check() {
	c.checkSource()
	c.checkRoot()
	c.root.Walk(func(p *schema.Place) {
		c.checkKeywords(p)
		c.checkRequired(p)
		c.checkClients(p)
	})
}

var sourceChecks = map[schema.FaultKind]*rule.Check{
	schema.BadJSON: invalidJSON, schema.Unmarshalable: invalidJSON,
	schema.TagRejected: tagRefused, schema.TagMisread: tagMisread,
	schema.TypeRejected: typeRefused, schema.TypeMisread: typeMisread,
}

// checkSource reports what goes wrong on the way from Go to JSON.
func (c *checker) checkSource() {
	for _, source := range c.root.Faults() {
		f := fault{check: sourceChecks[source.Kind], pos: source.Pos, problem: source.Problem, help: source.Remedy}
		if field := source.Field; field != nil {
			f.pos, f.subject, f.problem = field.Pos, field.String(), "in field "+field.String()+", "+f.problem
			if source.Tag != nil {
				f.fix = c.retag(field, *source.Tag, "Rewrite the tag for this dialect")
			}
		}
		c.add(f)
	}
}
