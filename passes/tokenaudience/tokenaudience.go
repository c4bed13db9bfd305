// Package tokenaudience finds tokens that are accepted without proof that they were issued for this server.
package tokenaudience

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/guard"
	"github.com/mcplint/mcplint/internal/inspect/token"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	missing = &rule.Check{
		Name: "missing", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "a token is accepted, and nothing compares its audience",
	}
	switchedOff = &rule.Check{
		Name: "switched-off", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "the library's audience check is switched off, and none by hand follows",
	}
	skipped = &rule.Check{
		Name: "skipped", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "the audience is checked only once a setting is set",
	}
	unverified = &rule.Check{
		Name: "unverified", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "a token's claims are trusted, but its signature is not verified",
	}
	viewerFirst = &rule.Check{
		Name: "viewer-first", Severity: finding.Warning, Scope: surface.ProgramScope,
		Summary: "a viewer is built or stored before the audience is checked",
	}
	optOut = &rule.Check{
		Name: "opt-out", Severity: finding.Error, House: true, Scope: surface.ProgramScope,
		Summary: "a switch that is off by default turns off the audience or signature check",
	}
)

// Rule finds tokens that are accepted without proof that they were issued for this server.
var Rule = &rule.Rule{
	Name: "tokenaudience", Summary: "a token is verified, and its audience checked, before anything else", Doc: doc,
	Checks: []*rule.Check{missing, switchedOff, skipped, unverified, viewerFirst, optOut}, Run: run,
}

// Analyzer runs the rule.
var Analyzer = analyzer.New(Rule)

const otherServices = "a token issued for another service gets in"

func run(pass *rule.Pass) {
	var tally rule.Tally
	for _, scene := range token.Track(pass.Model).Scenes {
		// Behind a guard, a tool may read tokens for any purpose.
		if scene.Tool != nil && !scene.Endpoints[0].InTools {
			continue
		}
		j := judge{scene, pass, &tally}
		for i, use := range scene.Uses() {
			// JWT code by hand decodes the header too; the claims come last.
			again := slices.ContainsFunc(scene.Uses()[i+1:], func(next *token.Use) bool { return next.Pkg == "encoding/json" && next.ID == use.ID })
			if !again && j.isTrusted(use) && !j.reportUnverified(use) && len(use.Proof) > 0 && !j.reportAudience(use) {
				j.reportViewer(use)
			}
		}
	}
	tally.Report(pass)
}

type judge struct {
	*token.Scene
	pass  *rule.Pass
	tally *rule.Tally
}

func (j judge) report(check *rule.Check, site flow.Site, last, help string, notes []finding.Note, format string, args ...any) {
	j.tally.Add(check, nil, site.Pos(), site.Stack()[len(site.Stack())-1].Func.Name, func(string) finding.Finding {
		message := j.Who("") + " " + fmt.Sprintf(format, args...)
		return finding.Finding{Message: message, Help: help, Path: rule.Path(site, last), Notes: notes}
	})
}

// isTrusted reports whether anything rests on a use, as nothing does on claims that are only logged.
func (j judge) isTrusted(use *token.Use) bool {
	return j.Decides(use.Call) || j.Request != nil && slices.ContainsFunc(j.Request.Stores, func(s guard.Store) bool { return j.Derives(s.Value, use.Call) }) ||
		j.IsAdapted() && len(use.Proof) == 0
}

func (j judge) reportUnverified(use *token.Use) bool {
	evasion := j.Unverified(use)
	if evasion == nil {
		return false
	}
	check := unverified
	if evasion.OptOut {
		check = optOut
	}
	j.report(check, use.Site, use.Short(), "verify the signature with the issuer's keys before reading any claim", settingNote(evasion),
		"trusts the claims of a token whose signature is not verified%s; anyone can write such a token", when(evasion))
	return true
}

func (j judge) reportAudience(use *token.Use) bool {
	if j.IsAdapted() && j.HandsAudienceOn() {
		return false
	}
	evasion := j.Unchecked(use)
	const compare = "require that the token's aud claim holds this server's URL"
	switch {
	case evasion == nil:
		return false
	case evasion.OptOut:
		j.report(optOut, use.Site, use.Short(), "remove the way out; have a development issuer set the audience instead", settingNote(evasion),
			"does not check the token's audience%s; %s", when(evasion), otherServices)
	case evasion.Setting != "":
		j.report(skipped, use.Site, use.Short(), "refuse to start without an audience, or default it to this server's URL", settingNote(evasion),
			"does not check the token's audience%s; %s", when(evasion), otherServices)
	case use.Off != "":
		j.report(switchedOff, use.OffAt.Site, use.Off, "remove "+use.Off+", or compare the audience right after verifying",
			[]finding.Note{{Pos: use.Pos(), Message: "the token is verified here"}}, "has the audience check switched off by %s; %s", use.Off, otherServices)
	case j.IsAdapted():
		j.report(missing, use.Site, use.Short(), "return the token's own aud claim as the Audience of the claims", nil,
			"gives the adapter an audience that is not the token's, so its check always passes; %s", otherServices)
	default:
		j.report(missing, use.Site, use.Short(), compare, nil, "accepts a token by %s and never checks its audience; %s", use.What, otherServices)
	}
	return true
}

func when(e *guard.Evasion) string {
	if e.Setting == "" {
		return ""
	}
	return " when " + e.String()
}

func settingNote(e *guard.Evasion) []finding.Note {
	if pos := e.Site.Pos(); pos.IsValid() {
		return []finding.Note{{Pos: pos, Message: e.Setting + " is tested here"}}
	}
	return nil
}
