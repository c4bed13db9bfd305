// Package tooltested checks that some test of the module exercises each tool.
package tooltested

import (
	_ "embed"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var untested = &rule.Check{
	Name: "untested", Severity: finding.Warning, House: true, Scope: model.ModuleScope, ReadsTests: true,
	Summary: "no test calls the tool, by name or through its handler",
}

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name:    "tooltested",
	Summary: "each tool is exercised by a test",
	Doc:     doc,
	Checks:  []*rule.Check{untested},
	Run:     run,
}

// Analyzer reports nothing: only the command sees all of a module's tests.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	if pass.Tested == nil {
		return
	}
	for _, t := range pass.Model.Tools {
		if verdict := pass.Tested(t); !verdict.Tested && verdict.Doubt == nil {
			pass.Report(untested, finding.Finding{
				Pos: t.Pos, Tool: t.Name, Subject: t.Pattern(),
				Message: "no test exercises " + t.Label() + ", so nothing shows that it works or that it refuses other users",
				Help:    "call it by name through mcptest or an MCP client, or call its handler",
			})
		}
	}
}
