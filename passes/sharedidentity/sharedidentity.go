// Package sharedidentity finds one caller's identity where another inherits it.
package sharedidentity

import (
	_ "embed"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/token"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	variable = &rule.Check{
		Name: "variable", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "it is kept in a package variable or the environment",
	}
	field = &rule.Check{
		Name: "field", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "it is kept in a server or client that all callers share",
	}
	cacheKey = &rule.Check{
		Name: "cache-key", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "it is cached under a key that does not name the caller",
	}
	firstContext = &rule.Check{
		Name: "first-context", Severity: finding.Warning, Scope: surface.ProgramScope,
		Summary: "it is read from a context that the SDK keeps from the session's first request",
	}
)

// Rule finds one caller's identity where another inherits it.
var Rule = &rule.Rule{
	Name: "sharedidentity", Summary: "no caller inherits another's identity, token or client", Doc: doc,
	Checks: []*rule.Check{variable, field, cacheKey, firstContext}, Run: run,
}

// Analyzer runs the rule.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	var tally rule.Tally
	for _, scene := range token.Track(pass.Model).Scenes {
		j := judge{scene, pass.Model, &tally}
		for _, store := range scene.Run.Stores {
			j.store(store)
		}
		for _, c := range scene.Run.Calls {
			j.setter(c)
		}
		j.contexts()
	}
	tally.Report(pass)
}

type judge struct {
	*token.Scene
	model *surface.Model
	tally *rule.Tally
}

// report takes a message that goes on from the name of the tool or endpoint.
func (j judge) report(check *rule.Check, site flow.Site, subject, message, help string) {
	if pos := site.Pos(); pos.IsValid() {
		j.tally.Add(check, j.Tool, pos, subject, func(tools string) finding.Finding {
			return finding.Finding{Message: j.Who(tools) + " " + message, Help: help, Path: rule.Path(site, subject)}
		})
	}
}
