// Package unguardedroute finds MCP endpoints that anyone can call.
package unguardedroute

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	secondRoute = &rule.Check{
		Name: "second-route", Severity: finding.Error, Scope: model.ProgramScope, Wiring: true, CWE: 288,
		Summary: "an endpoint has no guard, although another route to the same server has one",
	}
	everyInterface = &rule.Check{
		Name: "every-interface", Severity: finding.Error, Scope: model.ProgramScope, Wiring: true, CWE: 306,
		Summary: "an endpoint has no guard and listens on every interface by default",
	}
	webPage = &rule.Check{
		Name: "web-page", Severity: finding.Error, Scope: model.ProgramScope, Wiring: true, CWE: 346,
		Summary: "an endpoint that can run with no guard checks neither Host nor Origin, so a web page can reach it",
	}
	fallsThrough = &rule.Check{
		Name: "falls-through", Severity: finding.Error, Scope: model.ProgramScope, Wiring: true, CWE: 306,
		Summary: "a guard writes its refusal and then lets the request go on",
	}
	otherSpelling = &rule.Check{
		Name: "other-spelling", Severity: finding.Error, Scope: model.ProgramScope, Wiring: true, CWE: 289,
		Summary: "a guard goes by the path, and a request that spells it otherwise gets to the endpoint unchecked",
	}
	toolsOnly = &rule.Check{
		Name: "tools-only", Severity: finding.Error, Scope: model.ProgramScope, Wiring: true, CWE: 306,
		Summary: "a guard covers tool calls, but not a task tool, or a resource or prompt that does some work",
	}
	deadMount = &rule.Check{
		Name: "dead-mount", Severity: finding.Warning, Scope: model.ProgramScope, Wiring: true,
		Summary: "an SSE server is mounted where no request for its own paths gets to it",
	}
	noGuard = &rule.Check{
		Name: "no-guard", Severity: finding.Error, Scope: model.ProgramScope, Wiring: true, House: true, CWE: 306,
		Summary: "any other HTTP endpoint, resource or prompt has no guard",
	}
)

// Rule finds MCP endpoints that anyone can call.
var Rule = &rule.Rule{
	Name: "unguardedroute", Summary: "every HTTP route to an MCP server has a guard", Doc: doc,
	Checks: []*rule.Check{secondRoute, everyInterface, webPage, fallsThrough, otherSpelling, toolsOnly, deadMount, noGuard, otherRoute, namedViewer, skipsCapability}, Run: run,
}

// Analyzer runs the rule.
var Analyzer = analyzer.New(Rule)

const addGuard = "wrap the handler in middleware that refuses a request with no valid credential"

func run(pass *rule.Pass) {
	reportWebRoutes(pass)
	for _, e := range pass.Model.Endpoints {
		if e.UpToImporter {
			continue
		}
		for _, lapse := range e.Guard.Lapses {
			if lapse.Kind == model.FallsThrough {
				reportFallThrough(pass, lapse)
			}
		}
		reportOffers(pass, e)
		if !slices.ContainsFunc(pass.Model.Endpoints, func(first *model.Endpoint) bool { return isPartOf(first, e) }) {
			checkEndpoint(pass, e)
		}
	}
}

// checkEndpoint leaves a guard that is there but fails to failclosed.
func checkEndpoint(pass *rule.Pass, e *model.Endpoint) {
	switch returnedBare := e.LeftToImporter; {
	case e.AnswersOnly != nil && pass.Enabled(deadMount):
		reportDeadMount(pass, e)
	case e.Spelling != "" && (e.Guard.IsBare() || returnedBare) && pass.Enabled(otherSpelling):
		pass.Report(otherSpelling, about(e, "guard the MCP handler itself, whatever the path",
			"also gets a request for %s, which its guard lets by; anyone can call its tools that way", e.Spelling))
	case e.Guard.IsBare():
		reportOpen(pass, e)
	case returnedBare:
		if other := guardedSibling(pass.Model, e); other != nil {
			reportSecondRoute(pass, e, other)
		}
	case e.Guard.State == model.Conditional && slices.ContainsFunc(e.Guard.Lapses, isUnasked) && openToPages(e) && !e.OnlyBackstop:
		reportWebPage(pass, e, "can run with no guard")
	}
}

// isPartOf reports whether two routes are one endpoint to their author: an SSE
// stream and its message route, or a path with and without what follows it.
func isPartOf(first, e *model.Endpoint) bool {
	rest, below := strings.CutPrefix(e.Path, first.Path+"/")
	isMessages := names.MessageRoute.In(e.Path) && !names.MessageRoute.In(first.Path)
	return first.Transport == e.Transport && first.Listener == e.Listener && first.Guard.State == e.Guard.State &&
		len(first.Guard.Lapses) == len(e.Guard.Lapses) && (e.Transport.Kind == model.SSE && isMessages || below && (rest == "" || rest[0] == '*'))
}

// isUnasked reports whether a lapse leaves an endpoint open without anybody asking for that.
func isUnasked(l model.Lapse) bool { return l.Kind == model.Unset || l.Kind == model.SideDoor }

func reportOpen(pass *rule.Pass, e *model.Endpoint) {
	reported := false
	if other := guardedSibling(pass.Model, e); other != nil {
		reported = pass.Enabled(secondRoute)
		reportSecondRoute(pass, e, other)
	}
	if !reported && e.Listener.Is(model.EveryInterface) && !e.OnlyBackstop {
		reported = pass.Enabled(everyInterface)
		pass.Report(everyInterface, about(e, addGuard+", or listen on 127.0.0.1 by default",
			"has no guard and listens on every interface (%s) by default; anyone who can connect can call its tools", e.Listener.Label()))
	}
	// Binding to loopback would not cure this one, so it stands beside the last.
	if openToPages(e) && guardedSibling(pass.Model, e) == nil && !e.OnlyBackstop {
		reported = reported || pass.Enabled(webPage)
		reportWebPage(pass, e, "has no guard")
	}
	if !reported {
		pass.Report(noGuard, about(e, addGuard, "has no guard; anyone who can connect can call its tools"))
	}
}

func reportSecondRoute(pass *rule.Pass, e, other *model.Endpoint) {
	f := about(e, addGuard, "has no guard, although %s leads to the same server and has one; a caller can simply use this route", spell(other))
	f.Notes = []finding.Note{{Pos: other.Pos, Message: "guarded here by " + other.GuardLabel}}
	pass.Report(secondRoute, f)
}

func reportDeadMount(pass *rule.Pass, e *model.Endpoint) {
	mended := ""
	if e.Guard.IsBare() {
		mended = "; once that is mended, it has no guard"
	}
	pass.Report(deadMount, about(e, "give the SSE server the mount's prefix as its base path, or mount its two handlers by themselves",
		"leads to an SSE server that answers only %s, so every request gets 404%s", model.Show(strings.Join(e.AnswersOnly, " and ")), mended))
}

// reportOffers reports what the guard of an endpoint's tools does not cover.
func reportOffers(pass *rule.Pass, e *model.Endpoint) {
	for _, t := range e.Unguarded {
		check, label := toolsOnly, t.Label()
		if t.Kind == model.KindTool {
			label = "task " + label
		} else if len(t.Effects) == 0 {
			check = noGuard
		}
		pass.Report(check, finding.Finding{
			Pos: t.Pos, Tool: t.Name, Subject: t.Pattern(),
			Message: label + " runs for a caller with no credential, since its server's guard covers plain tool calls only",
			Help:    "move the guard into HTTP middleware around the MCP handler",
		})
	}
}

func guardedSibling(m *model.Program, e *model.Endpoint) *model.Endpoint {
	for _, other := range m.Endpoints {
		guarded := other.Guard.State == model.Guarded || other.Guard.State == model.Conditional
		// A private way in beside a public one is a design.
		private := e.Listener.IsLocal() && other.Listener.Label() != e.Listener.Label()
		// A library may offer its handler both with a guard and without.
		apart := e.Listener == nil && (!e.Returned.IsValid() || e.Returned != other.Returned)
		if guarded && !private && !apart && e.SharesServer(other) {
			return other
		}
	}
	return nil
}

func openToPages(e *model.Endpoint) bool {
	return !e.ChecksHost && !e.Guard.ChecksOrigin && e.Listener != nil && !e.Listener.Is(model.Socket) && !e.Unseen
}

func reportWebPage(pass *rule.Pass, e *model.Endpoint, state string) {
	sdk := e.Transport.SDK
	why, help := "the SDK's Host check is switched off", "leave the SDK's Host check on, or refuse a Host or Origin that is not yours"
	if since := e.HostCheckedSince; !sdk.Since(since) {
		why = fmt.Sprintf("%s %s does not check Host", sdk.Name, sdk.Version)
		help = fmt.Sprintf("upgrade to %s %s or later, or refuse a Host or Origin that is not yours", sdk.Name, since)
	}
	pass.Report(webPage, about(e, help, "%s, %s and nothing checks Origin; a web page can reach it on the user's machine by DNS rebinding", state, why))
}

func reportFallThrough(pass *rule.Pass, lapse model.Lapse) {
	name := lapse.Test.Name
	pass.Report(fallsThrough, finding.Finding{
		Pos: lapse.Test.Pos, Subject: name,
		Message: name + " writes its refusal and then lets the request go on to the MCP handler, which runs the call all the same",
		Help:    "return after writing the refusal; with gin, call Abort too",
	})
}

func about(e *model.Endpoint, help, format string, args ...any) finding.Finding {
	f := finding.Finding{Pos: e.Pos, Subject: spell(e), Message: "MCP endpoint " + spell(e) + " " + fmt.Sprintf(format, args...), Help: help}
	if e.Listener != nil && e.Listener.Pos != e.Pos {
		f.Notes = []finding.Note{{Pos: e.Listener.Pos, Message: "it is served here"}}
		if address := e.Listener.Label(); strings.Trim(address, "{?}:") != "" {
			f.Notes[0].Message = "served on " + address
		}
	}
	return f
}

func spell(e *model.Endpoint) string {
	if len(e.Methods) == 1 {
		return e.Methods[0] + " " + e.Label()
	}
	return e.Label()
}
