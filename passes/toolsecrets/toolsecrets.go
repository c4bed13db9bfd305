// Package toolsecrets finds secrets in what a tool returns.
package toolsecrets

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	stored = &rule.Check{
		Name: "stored", Severity: finding.Error, Scope: model.ProgramScope, CWE: 200,
		Summary: "a result has a stored password, hash, key or token",
	}
	own = &rule.Check{
		Name: "own", Severity: finding.Error, Scope: model.ProgramScope, CWE: 497,
		Summary: "a result or an error has the server's own credential, or its whole environment",
	}
)

// Rule declares the rule.
var Rule = &rule.Rule{Name: "toolsecrets", Summary: "results and errors hold no secret", Doc: doc, Checks: []*rule.Check{stored, own}, Run: run}

// Analyzer runs the rule under go/analysis.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	var tally rule.Tally
	for _, t := range slices.Concat(pass.Model.Tools, pass.Model.Others) {
		if t.Call == nil {
			continue
		}
		for _, d := range t.Call.Disclosures {
			check, what, help := stored, "the stored "+d.What, `return a view without it, clear it first, or tag the field json:"-"`
			if d.Own {
				check, what, help = own, "the server's "+d.What, "leave it out, or say only whether it is set"
			}
			if d.InError {
				what += ", in an error"
			}
			tally.Add(check, t, d.Pos, d.What, func(who string) finding.Finding {
				f := finding.Finding{Message: fmt.Sprintf("%s returns %s; it ends up in the model's context and the client's history", who, what), Help: help}
				if d.Put != d.Pos {
					f.Notes = []finding.Note{{Pos: d.Put, Message: "it goes into the result here"}}
				}
				return f
			})
		}
	}
	tally.Report(pass)
}
