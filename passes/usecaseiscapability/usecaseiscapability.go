// Package usecaseiscapability checks that each file of a use-case package exports one capability.
package usecaseiscapability

import (
	_ "embed"
	"fmt"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

//go:embed doc.md
var doc string

var (
	noCapability = &rule.Check{
		Name: "no-capability", Severity: finding.Error, House: true,
		Summary: "a file exports a function, variable or contract, but no capability",
	}
	strayExport = &rule.Check{
		Name: "stray-export", Severity: finding.Error, House: true,
		Summary: "a file exports another function or variable beside its capability",
	}
	secondCapability = &rule.Check{
		Name: "second-capability", Severity: finding.Error, House: true,
		Summary: "a file exports more than one capability",
	}
	secondContract = &rule.Check{
		Name: "second-contract", Severity: finding.Error, House: true,
		Summary: "a file exports more than one contract",
	}
)

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name:    "usecaseiscapability",
	Summary: "each file of a use-case package exports exactly one capability",
	Doc:     doc,
	Checks:  []*rule.Check{noCapability, strayExport, secondCapability, secondContract},
	Run:     run,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	pkg := pass.Model.Root
	if !pass.Model.IsUseCase {
		return
	}
	for i, file := range exportsByFile(pass.Model, pkg) {
		if !pkg.Files[i].Generated && !pkg.Files[i].Test {
			check(pass, file)
		}
	}
}

func check(pass *rule.Pass, file exports) {
	report := func(c *rule.Check, decl summary.Decl, help, format string, args ...any) {
		pass.Report(c, finding.Finding{Pos: pass.Model.Root.Position(decl.Pos), Subject: decl.Name, Message: fmt.Sprintf(format, args...), Help: help})
	}
	if len(file.capabilities) == 0 {
		for _, decl := range file.others {
			report(noCapability, decl, "make it a capability with Implement, or unexport it",
				"use-case file exports %s, which is no capability; an adapter could use it with no grant or approval", describe(decl))
		}
		for _, decl := range file.contracts {
			report(noCapability, decl, "keep a contract in the file of the capability that implements it",
				"use-case file exports the contract %s but no capability; the two are reviewed together", decl.Name)
		}
		return
	}
	capability := file.capabilities[0].Name
	for _, decl := range file.others {
		report(strayExport, decl, "unexport it, or move it to a module",
			"use-case file exports %s beside the capability %s; an adapter could use it with no grant or approval", describe(decl), capability)
	}
	for _, decl := range file.capabilities[1:] {
		report(secondCapability, decl, "move it to a file of its own, with its contract",
			"use-case file exports a second capability, %s, beside %s; a file holds one use-case", decl.Name, capability)
	}
	// Contracts that will move out with their capabilities are not reported as well.
	for _, decl := range file.contracts[min(len(file.contracts), len(file.capabilities)):] {
		report(secondContract, decl, "move it to the file of the capability that implements it",
			"use-case file exports a second contract, %s, beside %s; a file holds one use-case", decl.Name, file.contracts[0].Name)
	}
}

func describe(decl summary.Decl) string {
	if decl.Kind == summary.DeclFunc {
		return "the function " + decl.Name
	}
	return "the variable " + decl.Name
}
