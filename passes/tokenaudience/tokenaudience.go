// Package tokenaudience finds tokens that are accepted without proof that they were issued for this server.
package tokenaudience

import (
	_ "embed"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	missing = &rule.Check{
		Name: "missing", Severity: finding.Error, Scope: model.ProgramScope, CWE: 287,
		Summary: "a token is accepted, and nothing compares its audience",
	}
	switchedOff = &rule.Check{
		Name: "switched-off", Severity: finding.Error, Scope: model.ProgramScope, CWE: 287,
		Summary: "the library's audience check is switched off, and none by hand follows",
	}
	skipped = &rule.Check{
		Name: "skipped", Severity: finding.Error, Scope: model.ProgramScope, CWE: 287,
		Summary: "the audience is checked only once a setting is set",
	}
	optional = &rule.Check{
		Name: "optional", Severity: finding.Warning, Scope: model.ProgramScope, CWE: 287,
		Summary: "the audience is checked only if the token has one",
	}
	unverified = &rule.Check{
		Name: "unverified", Severity: finding.Error, Scope: model.ProgramScope, CWE: 347,
		Summary: "a token's claims are trusted, but its signature is not verified",
	}
	viewerFirst = &rule.Check{
		Name: "viewer-first", Severity: finding.Warning, Scope: model.ProgramScope, CWE: 696,
		Summary: "a viewer is built or stored before the audience is checked",
	}
	optOut = &rule.Check{
		Name: "opt-out", Severity: finding.Error, House: true, Scope: model.ProgramScope, CWE: 287,
		Summary: "a switch that is off by default turns off the audience or signature check",
	}
)

// Rule finds tokens that are accepted without proof that they were issued for this server.
var Rule = &rule.Rule{
	Name: "tokenaudience", Summary: "a token is verified, and its audience checked, before anything else", Doc: doc,
	Checks: []*rule.Check{missing, switchedOff, skipped, optional, unverified, viewerFirst, optOut}, Run: run,
}

// Analyzer runs the rule.
var Analyzer = analyzer.New(Rule)

const otherServices = "; a token issued for another service gets in"

func run(pass *rule.Pass) {
	var tally rule.Tally
	for _, scene := range pass.Model.Scenes {
		for _, flaw := range scene.Flaws {
			check, f := describe(flaw)
			f.Message, f.Path = scene.Who("")+" "+f.Message, rule.Path(flaw.Site, flaw.Call)
			if test := flaw.Cause.Test.Pos; test.IsValid() {
				f.Notes = []finding.Note{{Pos: test, Message: flaw.Cause.Setting + " is tested here"}}
			}
			tally.Add(check, nil, flaw.Pos, flaw.Func(), func(string) finding.Finding { return f })
		}
	}
	tally.Report(pass)
}

// describe returns a message that goes on from the name of the endpoint.
func describe(flaw model.TokenFlaw) (*rule.Check, finding.Finding) {
	switch flaw.Kind {
	case model.Unverified:
		f := finding.Finding{
			Message: "trusts the claims of a token whose signature is not verified" + when(flaw) + "; anyone can write such a token",
			Help:    "verify the signature with the issuer's keys before reading any claim",
		}
		if flaw.OptOut {
			return optOut, f
		}
		return unverified, f
	case model.AudienceOff:
		return switchedOff, finding.Finding{
			Message: "has the audience check switched off by " + flaw.Call + otherServices,
			Help:    "remove " + flaw.Call + ", or compare the audience right after verifying",
			Notes:   []finding.Note{{Pos: flaw.Verified, Message: "the token is verified here"}},
		}
	case model.OptionalAudience:
		return optional, finding.Finding{
			Message: "checks the audience only if the token has one of the form that it expects; any other token of the issuer gets in",
			Help:    "refuse a token whose aud claim is missing, and read that claim both as a text and as a list",
			Notes:   []finding.Note{{Pos: flaw.Verified, Message: "the token is verified here"}},
		}
	case model.EarlyViewer:
		return viewerFirst, tooEarly(flaw, "builds a viewer with "+flaw.Call)
	case model.EarlyWrite:
		return viewerFirst, tooEarly(flaw, "writes a token's claims to the database")
	default:
		return describeUnchecked(flaw)
	}
}

func describeUnchecked(flaw model.TokenFlaw) (*rule.Check, finding.Finding) {
	skips := "does not check the token's audience" + when(flaw) + otherServices
	switch {
	case flaw.OptOut:
		return optOut, finding.Finding{Message: skips, Help: "remove the way out; have a development issuer set the audience instead"}
	case flaw.Cause.Setting != "":
		return skipped, finding.Finding{Message: skips, Help: "refuse to start without an audience, or default it to this server's URL"}
	case flaw.Adapted:
		return missing, finding.Finding{
			Message: "gives the adapter an audience that is not the token's, so its check always passes" + otherServices,
			Help:    "return the token's own aud claim as the Audience of the claims",
		}
	}
	return missing, finding.Finding{
		Message: "accepts a token by " + flaw.How + " and never checks its audience" + otherServices,
		Help:    "require that the token's aud claim holds this server's URL",
	}
}

func tooEarly(flaw model.TokenFlaw, does string) finding.Finding {
	f := finding.Finding{
		Message: does + " before the token's audience is checked, so it also does that for a token issued for another service",
		Help:    "check the audience right after the signature",
	}
	if flaw.Adapted {
		f.Help = "move it from Verify to Caller, which runs after the adapter's checks"
	}
	return f
}

func when(flaw model.TokenFlaw) string {
	if flaw.Cause.Setting == "" {
		return ""
	}
	return " when " + flaw.Cause.When
}
