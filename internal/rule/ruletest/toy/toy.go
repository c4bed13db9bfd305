// Package toy has rules for testing the engine and the drivers apart from any analysis.
// Each reports the exported declarations whose names start with a given word.
package toy

import (
	"bytes"
	"os"
	"strings"

	"github.com/mcplint/mcplint/internal/engine/ignore"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

var (
	bad      = &rule.Check{Name: "bad", Summary: "Bad*, with a fix that renames it", Severity: finding.Error}
	policy   = &rule.Check{Name: "policy", Summary: "Policy*", Severity: finding.Warning, House: true}
	secret   = &rule.Check{Name: "secret", Summary: "Secret*", Severity: finding.Error}
	imported = &rule.Check{Name: "imported", Summary: "Imported*, which only an importer sees", Severity: finding.Error}
	wired    = &rule.Check{Name: "wired", Summary: "Wired*", Severity: finding.Error, Scope: model.ProgramScope}
	absent   = &rule.Check{Name: "absent", Summary: "Absent*", Severity: finding.Error, Scope: model.ModuleScope}
	owned    = &rule.Check{Name: "owned", Summary: "Owned*, unless the lock approves it as a path", Severity: finding.Error}
	crash    = &rule.Check{Name: "crash", Summary: "Crash*, by panicking", Severity: finding.Error}
)

var others = rule.Set{
	newRule("boom", false, crash),
	newRule("owner", true, owned),
	newRule("toy", false, bad, policy, secret, imported, wired, absent),
}

// Rules are boom, owner, toy and ignore.
var Rules = append(others, ignore.NewRule(others))

func newRule(name string, binding bool, checks ...*rule.Check) *rule.Rule {
	run := func(pass *rule.Pass) {
		for _, pkg := range pass.Model.Packages {
			for _, decl := range pkg.Decls {
				for _, check := range checks {
					if strings.HasPrefix(strings.ToLower(decl.Name), check.Name) {
						report(pass, check, pkg, decl)
					}
				}
			}
		}
	}
	return &rule.Rule{Name: name, Summary: "a rule for tests", Doc: "It reads names.", Checks: checks, Binding: binding, Run: run}
}

func report(pass *rule.Pass, check *rule.Check, pkg *summary.Package, decl summary.Decl) {
	at := pkg.Position(decl.Pos)
	f := finding.Finding{Pos: at, Tool: decl.Value, Message: decl.Name + " is " + check.Name + " for " + decl.Value}
	switch check {
	case crash:
		panic("a toy crash")
	case secret:
		f = finding.Finding{Pos: at, Message: decl.Name + " is secret", Secret: true}
	case imported:
		if pkg == pass.Model.Root {
			return
		}
	case owned:
		if pass.Lock.ApprovesPath("/" + decl.Name) {
			return
		}
	case bad:
		f.Help = "rename it"
		f.Path = []finding.Note{{Message: pkg.Name}, {Pos: at, Message: decl.Name}}
		f.Notes = []finding.Note{{Pos: summary.Position{File: at.File, Line: 1, Col: 1}, Message: "its file"}}
		if text, err := os.ReadFile(at.File); err == nil {
			start := bytes.Index(text, []byte(decl.Name))
			f.Fix = &finding.Fix{Message: "call it good", Edits: []finding.Edit{{File: at.File, Start: start, End: start + len("Bad"), Text: "   Good"}}}
		}
	}
	pass.Report(check, f)
}
