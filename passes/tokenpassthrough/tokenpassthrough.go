// Package tokenpassthrough finds a caller's token on its way out of the program.
package tokenpassthrough

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/inspect/token"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	forwarded = &rule.Check{
		Name: "forwarded", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "the token that the server accepts goes on in a request, or to a client of another service",
	}
	logged = &rule.Check{
		Name: "logged", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "the caller's token or key is written to a log",
	}
	returned = &rule.Check{
		Name: "returned", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "the caller's token or key is part of a tool's result or error",
	}
	relayed = &rule.Check{
		Name: "relayed", Severity: finding.Error, House: true, Scope: surface.ProgramScope,
		Summary: "a server that verifies no token hands the caller's on",
	}
)

// Rule finds a caller's token on its way out of the program.
var Rule = &rule.Rule{
	Name: "tokenpassthrough", Summary: "the caller's token is never forwarded, logged or returned", Doc: doc,
	Checks: []*rule.Check{forwarded, logged, returned, relayed}, Run: run,
}

// Analyzer runs the rule.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	var tally rule.Tally
	tracker := token.Track(pass.Model)
	for _, scene := range slices.Concat(tracker.Scenes, tracker.RoundTrips()) {
		j := judge{scene, &tally}
		for _, d := range scene.Deliveries() {
			switch {
			case scene.ToIssuer(d):
			case scene.Accepts(d.Credential, d.Cond):
				j.report(forwarded, d.Leak, "passes %s to "+d.What+"; the receiver can replay it here, and cannot tell this server from the caller",
					"call the service with a credential of this server's own, or exchange the token for one issued for that service")
			default:
				j.report(relayed, d.Leak, "passes %s to "+d.What+" and never verifies it; only the receiver checks who is calling",
					"accept tokens issued for this server, and keep the credential for the service on the server")
			}
		}
		for _, leak := range scene.Logged() {
			j.report(logged, leak, "writes %s to a log with "+leak.What+"; whoever reads the log can act as the caller",
				"log the subject, a hash of the token or its first few characters instead")
		}
		for _, leak := range scene.Returned() {
			j.report(returned, leak, "returns %s; it ends up in the model's context and the client's history", "leave the token out of results and errors")
		}
	}
	tally.Report(pass)
}

type judge struct {
	*token.Scene
	tally *rule.Tally
}

// report takes a message that goes on from the name of the tool or endpoint, with %s for the token.
func (j judge) report(check *rule.Check, leak token.Leak, message, help string) {
	stack := leak.Stack()
	if len(stack) == 0 {
		return
	}
	noun := "the caller's bearer token"
	if leak.Credential.Kind == surface.APIKey {
		noun = "the caller's " + leak.Credential.Name
	}
	j.tally.Add(check, j.Tool, leak.Pos(), stack[len(stack)-1].Func.Name, func(tools string) finding.Finding {
		f := finding.Finding{Message: j.Who(tools) + " " + strings.Replace(message, "%s", noun, 1), Help: help, Path: rule.Path(leak.Site, leak.What)}
		if pos := leak.Credential.Value.Nth(0).From().Pos(); pos.IsValid() {
			f.Notes = []finding.Note{{Pos: pos, Message: "it comes in here"}}
		}
		return f
	})
}
