package unresolved

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var (
	mcpGuard = &rule.Check{
		Name: "guard", Severity: finding.Warning, House: true, Scope: model.ProgramScope,
		Summary: "whether an MCP endpoint is behind a guard cannot be worked out",
	}
	publicPath = &rule.Check{
		Name: "public-path", Severity: finding.Warning, House: true, Scope: model.ProgramScope,
		Summary: "which paths skip a guard or session check cannot be worked out",
	}
	audience = &rule.Check{
		Name: "audience", Severity: finding.Warning, House: true, Scope: model.ProgramScope,
		Summary: "whether a token's audience is checked cannot be worked out",
	}
)

var routeChecks = []*rule.Check{mcpGuard, publicPath, audience}

func checkGuards(pass *rule.Pass) {
	for _, e := range pass.Model.Endpoints {
		// Whoever imports a library mounts its handlers.
		if e.Guard.State == model.Unresolved && pass.Model.Scope == model.ProgramScope {
			pass.Report(mcpGuard, finding.Finding{
				Pos: e.Pos, Subject: e.Label(),
				Message: "cannot work out the guard of the MCP endpoint " + e.Label() + ", so it may be open to anyone: " + e.Guard.Reason,
				Help:    "wrap the handler in its guard where it is mounted; if a dependency supplies the guard, list that module under analyze in the settings",
			})
		}
	}
	checkPublicPaths(pass)
	checkSessions(pass)
}

func checkSessions(pass *rule.Pass) {
	for _, check := range pass.Model.SessionChecks {
		// A test of the path that cannot be read has a finding of its own.
		if name := check.Test.Name; check.State == model.Unresolved && len(pass.Model.UnreadTests) == 0 {
			pass.Report(mcpGuard, finding.Finding{
				Pos: check.Test.Pos, Subject: name,
				Message: "cannot work out whether the session check " + name + " refuses every stranger: " + check.Reason,
				Help:    "let a request on only if its path is public, or its session has passed",
			})
		}
	}
}

func checkPublicPaths(pass *rule.Pass) {
	for _, test := range pass.Model.UnreadTests {
		pass.Report(publicPath, finding.Finding{
			Pos: test.Pos, Subject: test.Name,
			Message: "cannot work out which paths " + test.Name + " lets past the auth check, so any may be public",
			Help:    "compare the path with constants: whole, or by a prefix that ends in \"/\"",
		})
	}
}

func checkAudiences(pass *rule.Pass) {
	var reported []*model.Endpoint
	for _, scene := range pass.Model.Scenes {
		e := scene.Endpoint
		if slices.Contains(reported, e) {
			continue
		}
		if doubt := scene.AudienceDoubt; doubt != nil {
			reported = append(reported, e)
			pass.Report(audience, finding.Finding{
				Pos: cmp.Or(doubt.Pos, e.Pos), Subject: e.Label(),
				Message: "cannot work out whether the MCP endpoint " + e.Label() + " checks a token's audience: " + doubt.Reason,
				Help:    "compare the token's aud claim with this server's URL after verifying it, or list the library's module under analyze in the settings",
			})
		}
	}
}
