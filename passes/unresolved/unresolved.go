// Package unresolved reports what the other rules could not see, so that a refactoring cannot blind them.
package unresolved

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

// A package alone cannot tell: its importers may supply what it lacks.
var (
	contract = &rule.Check{
		Name: "contract", Severity: finding.Warning, House: true, Scope: model.ProgramScope,
		Summary: "a field of a contract, or a tool's contract or options, cannot be worked out",
	}
	handler = &rule.Check{
		Name: "handler", Severity: finding.Warning, House: true, Scope: model.ProgramScope,
		Summary: "a handler, or code that it calls, cannot be found",
	}
	approval = &rule.Check{
		Name: "approval", Severity: finding.Warning, House: true, Scope: model.ProgramScope,
		Summary: "the approval that an MCP route provides cannot be worked out",
	}
	test = &rule.Check{
		Name: "test", Severity: finding.Warning, House: true, Scope: model.ModuleScope,
		Summary: "whether a test exercises a tool cannot be worked out",
	}
	setting = &rule.Check{
		Name: "setting", Severity: finding.Error, Scope: model.ModuleScope,
		Summary: "the settings name a package, function or field that the code does not have",
	}
)

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name:    "unresolved",
	Summary: "what the other rules rely on can be worked out from the source",
	Doc:     doc,
	Checks:  slices.Concat([]*rule.Check{contract, handler, unknownEffect, validator, approval}, routeChecks, limitChecks, []*rule.Check{test, setting}),
	Run:     run,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	if len(pass.Model.Parts) > 0 && pass.Enabled(setting) {
		checkSettings(pass)
	}
	if pass.Tested != nil {
		checkTests(pass)
	}
	if len(pass.Model.Parts) == 0 {
		checkContracts(pass)
		checkHandlers(pass)
		checkEffects(pass)
		checkValidators(pass)
		checkApprovals(pass)
		checkGuards(pass)
		checkAudiences(pass)
	}
}

// missing collects the names of what is not known.
type missing []string

func (m *missing) unless(known bool, name string) {
	if !known {
		*m = append(*m, name)
	}
}

func (m *missing) String() string { return strings.Join(*m, ", ") }

func checkContracts(pass *rule.Pass) {
	const help = "write it as a constant, or pass constants to the helper that builds it"
	field := pass.Model.Layer.Field
	for _, c := range pass.Model.Contracts {
		var fields missing
		fields.unless(c.Name != "", "name")
		fields.unless(c.Description.Known, field("Description"))
		fields.unless(!slices.ContainsFunc(c.Permissions, func(p model.Permission) bool { return !p.Known }), field("Permission"))
		fields.unless(c.ReadOnly.Known, field("ReadOnly"))
		fields.unless(c.Destructive.Known, field("Destructive"))
		fields.unless(c.NeedsApproval.Known, field("NeedsApproval"))
		if fields != nil {
			pass.Report(contract, finding.Finding{
				Pos: c.Pos, Tool: c.Name, Help: help,
				Message: "cannot work out the " + fields.String() + " of " + c.Label() + ", so the rules cannot check it",
			})
		}
	}
	for _, t := range offers(pass.Model) {
		if t.SDK.Name != model.Adapter {
			continue
		}
		var fields missing
		fields.unless(t.Contract != nil, "contract")
		fields.unless(t.Contract == nil || t.Idempotent.Known, field("Idempotent"))
		fields.unless(t.Contract == nil || t.OpenWorld.Known, field("OpenWorld"))
		if fields != nil {
			pass.Report(contract, finding.Finding{
				Pos: t.Pos, Tool: t.Name, Subject: "tool", Help: help,
				Message: "cannot work out the " + fields.String() + " of " + t.Label() + ", so the rules cannot check it",
			})
		}
	}
}

func checkApprovals(pass *rule.Pass) {
	for _, a := range pass.Model.Approvals {
		if a.Unseen {
			pass.Report(approval, finding.Finding{
				Pos:     a.Pos,
				Message: "cannot work out the approval that this MCP route provides, so it may be one that always says yes",
				Help:    "name the approval in the Caller; if a dependency supplies it, list that module under analyze in the settings",
			})
		}
	}
}

func checkTests(pass *rule.Pass) {
	if !pass.Enabled(test) || !pass.Settings.Enables("tooltested", "untested", true) {
		return
	}
	for _, t := range pass.Model.Tools {
		if doubt := pass.Tested(t).Doubt; doubt != nil {
			pass.Report(test, finding.Finding{
				Pos: t.Pos, Tool: t.Name, Subject: t.Pattern(),
				Message: "cannot work out whether a test exercises " + t.Label() + ": " + doubt.Reason,
				Help:    "call it by its name in a test that mcplint reads; -tags sets build tags",
				Notes:   []finding.Note{{Pos: doubt.Pos, Message: doubt.Reason}},
			})
		}
	}
}
