// Package approvalgate checks that contracts state a permission and an approval, and that routes really ask.
package approvalgate

import (
	_ "embed"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	destructive = &rule.Check{
		Name: "destructive", Severity: finding.Error, House: true,
		Summary: "a destructive contract does not need approval",
	}
	hardToUndo = &rule.Check{
		Name: "hard-to-undo", Severity: finding.Error, House: true,
		Summary: "a contract whose name says that it is hard to undo does not need approval",
	}
	publicPermission = &rule.Check{
		Name: "public-permission", Severity: finding.Error, House: true, CWE: 862,
		Summary: "a contract's permission is the one that everyone holds",
	}
	loosePermission = &rule.Check{
		Name: "loose-permission", Severity: finding.Error, House: true,
		Summary: "a contract's permission is not a constant that a module exports",
	}
	allowAll = &rule.Check{
		Name: "allow-all", Severity: finding.Error, House: true, CWE: 862,
		Summary: "an MCP route provides AllowAll, or an approval of its own that always says yes",
	}
)

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name:    "approvalgate",
	Summary: "permissions belong to modules, and what is hard to undo needs a real approval",
	Doc:     doc,
	Checks:  []*rule.Check{destructive, hardToUndo, publicPermission, loosePermission, allowAll},
	Run:     run,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	for _, contract := range pass.Model.Contracts {
		checkFlags(pass, contract)
		checkPermission(pass, contract)
	}
	checkRoutes(pass)
}
