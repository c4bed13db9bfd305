// Package authchallenge finds OAuth routes on which a client cannot learn where to sign in.
package authchallenge

import (
	_ "embed"
	"slices"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	noChallenge = &rule.Check{
		Name: "no-challenge", Severity: finding.Warning, Scope: model.ProgramScope,
		Summary: "a 401 has no WWW-Authenticate header",
	}
	noRefusal = &rule.Check{
		Name: "no-refusal", Severity: finding.Warning, Scope: model.ProgramScope,
		Summary: "metadata is served, but a request with no token gets a tool error and never a 401",
	}
	noMetadataURL = &rule.Check{
		Name: "no-metadata-url", Severity: finding.Warning, Scope: model.ProgramScope,
		Summary: "a challenge does not name resource_metadata",
	}
	noMetadata = &rule.Check{
		Name: "no-metadata", Severity: finding.Warning, Scope: model.ProgramScope,
		Summary: "no protected-resource metadata is served",
	}
	unrouted = &rule.Check{
		Name: "metadata-unrouted", Severity: finding.Warning, Scope: model.ProgramScope,
		Summary: "the SDK's handler has the metadata, but no request for it gets there",
	}
	metadataGuarded = &rule.Check{
		Name: "metadata-guarded", Severity: finding.Warning, Scope: model.ProgramScope,
		Summary: "the metadata is behind the guard",
	}
)

// Rule finds OAuth routes on which a client cannot learn where to sign in.
var Rule = &rule.Rule{
	Name: "authchallenge", Summary: "an OAuth route tells a client with no token where to get one", Doc: doc,
	Checks: []*rule.Check{noChallenge, noRefusal, noMetadataURL, noMetadata, unrouted, metadataGuarded}, Run: run,
}

// Analyzer runs the rule.
var Analyzer = analyzer.New(Rule)

const (
	cannotSignIn = "; a client is not told where to sign in"
	setHeader    = `set WWW-Authenticate to Bearer resource_metadata="<base URL>` + model.MetadataPath + `" before answering`
)

func run(pass *rule.Pass) {
	var tally rule.Tally
	routed := false
	for _, e := range pass.Model.Endpoints {
		if e.OAuth == nil {
			continue
		}
		for _, refusals := range e.OAuth.Refusals {
			checkRefusals(&tally, e, refusals)
		}
		if e.OAuth.NeverChallenges {
			pass.Report(noRefusal, finding.Finding{
				Pos: e.Pos, Subject: e.Label(), Help: "answer 401 before the SDK's handler, and " + setHeader,
				Message: "MCP endpoint " + e.Label() + " has OAuth metadata, but only its tools refuse a caller with no token; a client that waits for a 401 never signs in",
			})
		}
		checkGuards(&tally, e)
		checkMetadata(&tally, pass.Model, e)
		routed = true
	}
	if !routed && pass.Model.Started != nil {
		checkProxy(pass.Model, &tally)
	}
	tally.Report(pass)
}

// checkRefusals reports each guard of one request once, at the first of its refusals.
func checkRefusals(tally *rule.Tally, e *model.Endpoint, refusals []model.Refusal) {
	for i, first := range refusals {
		alike := func(other model.Refusal) bool {
			return other.HasHeader == first.HasHeader && other.Guard == first.Guard
		}
		if slices.ContainsFunc(refusals[:i], alike) {
			continue
		}
		var notes []finding.Note
		for _, other := range refusals[i+1:] {
			note := finding.Note{Pos: other.Pos, Message: "so does this 401"}
			if alike(other) && note.Pos != first.Pos && !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
		check, lack := noChallenge, "no WWW-Authenticate header"
		if first.HasHeader {
			check, lack = noMetadataURL, "a WWW-Authenticate header that does not name "+model.MetadataParameter
		}
		tally.Add(check, nil, first.Pos, first.Guard, func(string) finding.Finding {
			return finding.Finding{
				Message: "MCP endpoint " + e.Label() + " takes OAuth tokens, but answers 401 with " + lack + cannotSignIn,
				Help:    setHeader, Path: rule.Path(first.Site, "401"), Notes: notes,
			}
		})
	}
}

func checkGuards(tally *rule.Tally, e *model.Endpoint) {
	for _, guard := range e.OAuth.BareGuards {
		tally.Add(noMetadataURL, nil, guard.Pos, guard.Name, func(string) finding.Finding {
			return finding.Finding{
				Message: "MCP endpoint " + e.Label() + " takes OAuth tokens, but " + guard.Name + " has no metadata URL to put in its 401" + cannotSignIn,
				Help:    "set " + e.OAuth.URLOption + " in its options",
			}
		})
	}
}
