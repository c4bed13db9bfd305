// Package toolaccess finds the tool that gives an agent more access than its user has.
package toolaccess

import (
	_ "embed"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
)

//go:embed doc.md
var doc string

var checks = rule.NewAccessChecks(model.UncheckedRecord, model.TenantFilter, model.SkippedPermission, model.IdentityFromArgument)

// Rule declares the rule.
var Rule = &rule.Rule{Name: "toolaccess", Summary: "a tool ties data to the caller as the rest of the app does", Doc: doc, Checks: checks, Run: run}

// Analyzer runs the rule under go/analysis.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	checks.Report(pass, func(e model.Entry) bool { return e.Tool != nil })
}
