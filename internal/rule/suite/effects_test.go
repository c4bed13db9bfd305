package suite_test

import (
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var does = &rule.Check{Name: "does", Severity: finding.Warning, Scope: model.ProgramScope}

// effects reports what each tool of a program does, so that a case can tell a read from what is unknown.
var effects = &rule.Rule{Name: "effects", Checks: []*rule.Check{does}, Run: func(pass *rule.Pass) {
	for _, tool := range pass.Model.Tools {
		kind := tool.Effects.Kind() &^ model.Network
		pass.Report(does, finding.Finding{Pos: tool.Pos, Tool: tool.Name, Message: tool.Name + ": " + kind.String()})
	}
}}
