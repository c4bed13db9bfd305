// Package authchallenge finds OAuth routes on which a client cannot learn where to sign in.
package authchallenge

import (
	_ "embed"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/inspect/token"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	noChallenge = &rule.Check{
		Name: "no-challenge", Severity: finding.Warning, Scope: surface.ProgramScope,
		Summary: "a 401 has no WWW-Authenticate header",
	}
	noMetadataURL = &rule.Check{
		Name: "no-metadata-url", Severity: finding.Warning, Scope: surface.ProgramScope,
		Summary: "a challenge does not name resource_metadata",
	}
	noMetadata = &rule.Check{
		Name: "no-metadata", Severity: finding.Warning, Scope: surface.ProgramScope,
		Summary: "no protected-resource metadata is served",
	}
	unrouted = &rule.Check{
		Name: "metadata-unrouted", Severity: finding.Warning, Scope: surface.ProgramScope,
		Summary: "the SDK's handler has the metadata, but no request for it gets there",
	}
	metadataGuarded = &rule.Check{
		Name: "metadata-guarded", Severity: finding.Warning, Scope: surface.ProgramScope,
		Summary: "the metadata is behind the guard",
	}
)

// Rule finds OAuth routes on which a client cannot learn where to sign in.
var Rule = &rule.Rule{
	Name: "authchallenge", Summary: "an OAuth route tells a client with no token where to get one", Doc: doc,
	Checks: []*rule.Check{noChallenge, noMetadataURL, noMetadata, unrouted, metadataGuarded}, Run: run,
}

// Analyzer runs the rule.
var Analyzer = analyzer.New(Rule)

// A route is an endpoint that takes OAuth tokens.
type route struct {
	*surface.Endpoint
	model *surface.Model
	tally *rule.Tally
}

func run(pass *rule.Pass) {
	if pass.Model.Machine == nil {
		return
	}
	var tally rule.Tally
	tracker := token.Track(pass.Model)
	routed := false
	for _, e := range pass.Model.Endpoints {
		if r := (route{e, pass.Model, &tally}); r.takesOAuth(tracker.Before(e)) {
			r.checkChallenges()
			r.checkMetadata()
			routed = true
		}
	}
	if !routed {
		checkProxy(pass.Model, &tally)
	}
	tally.Report(pass)
}

// takesOAuth tells a route for an authorization server's tokens from one for a static key or the program's own login.
func (r route) takesOAuth(scenes []*token.Scene) bool {
	if r.ServesMetadata && len(scenes) > 0 {
		return true
	}
	advertised := len(r.model.Metadata) > 0 || len(r.metadataURLs()) > 0
	return slices.ContainsFunc(scenes, func(s *token.Scene) bool {
		if slices.ContainsFunc(s.Uses(), func(use *token.Use) bool { return use.OAuth }) {
			return true
		}
		readsBearer := slices.ContainsFunc(s.Request.Credentials, func(c surface.Credential) bool { return c.Kind == surface.Authorization })
		return advertised && readsBearer && (len(s.Uses()) > 0 || !s.ComparesWithSecret())
	})
}
