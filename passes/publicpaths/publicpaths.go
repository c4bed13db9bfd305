// Package publicpaths checks the paths that skip an auth middleware.
package publicpaths

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/analyzer"
	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

//go:embed doc.md
var doc string

var (
	extraPath = &rule.Check{
		Name: "extra-path", Severity: finding.Error, Scope: surface.ProgramScope, House: true,
		Summary: "a path other than the MCP route and the OAuth metadata skips the session check",
	}
	looseMatch = &rule.Check{
		Name: "loose-match", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "a public path is matched by Contains, HasSuffix or a prefix with no boundary",
	}
	unreadList = &rule.Check{
		Name: "unread-list", Severity: finding.Warning, Scope: surface.ProgramScope,
		Summary: "a list that the settings name does not exist, or holds no path that can be read",
	}
)

// Rule checks the paths that skip an auth middleware.
var Rule = &rule.Rule{
	Name: "publicpaths", Summary: "only the MCP route and the OAuth metadata skip the session check", Doc: doc,
	Checks: []*rule.Check{extraPath, looseMatch, unreadList}, Run: run,
}

// Analyzer runs the rule.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	for _, p := range pass.Model.PublicPaths {
		f := finding.Finding{Pos: p.Pos, Subject: p.String()}
		if test := p.Test.Pos(); test.IsValid() && test.Line != p.Pos.Line {
			f.Notes = []finding.Note{{Pos: test, Message: "compared with the request's path here"}}
		}
		text := strings.ReplaceAll(p.Text, flow.Hole, "{?}")
		switch example := unmeant(p); {
		case example != "" && pass.Enabled(looseMatch):
			f.Message = fmt.Sprintf("public path %q is matched loosely, so %s skips the auth check too", text, strings.ReplaceAll(example, flow.Hole, "{?}"))
			f.Help = `compare the whole path, or a prefix that ends in "/"`
			pass.Report(looseMatch, f)
		case !Standard(pass.Model, p) && !pass.Lock.ApprovesPath(p.String()):
			f.Message = fmt.Sprintf("%s skips the auth check, and is neither the MCP route nor OAuth metadata", p)
			f.Help = fmt.Sprintf("take it off the list, or have the owner run: mcplint approve '%s'", p)
			pass.Report(extraPath, f)
		}
	}
	for _, name := range pass.Model.UnreadLists {
		files := pass.Model.Package(name[:strings.LastIndexByte(name, '.')]).Files
		pass.Report(unreadList, finding.Finding{
			Pos: summary.Position{File: files[0].Name, Line: 1, Col: 1}, Subject: name,
			Message: fmt.Sprintf("public-paths names %s, but no path could be read from it, so it is not checked", name),
			Help:    "name a package variable that is a slice of paths, or a map with paths as keys",
		})
	}
}

// metadataPaths are where OAuth clients look, each perhaps with a resource's path appended.
var metadataPaths = []string{surface.MetadataPath, "/.well-known/oauth-authorization-server", "/.well-known/openid-configuration"}

func isMetadata(p guard.PublicPath) bool {
	return (p.Match == guard.Exact || p.Match == guard.Prefix) && slices.ContainsFunc(metadataPaths, func(known string) bool {
		rest, found := strings.CutPrefix(p.Text, known)
		return found && (rest == "" || rest[0] == '/' || strings.HasPrefix(rest, flow.Hole))
	})
}

// Standard reports whether a path is an MCP route or OAuth metadata, and so needs no approval.
func Standard(m *surface.Model, p guard.PublicPath) bool {
	trimmed := func(path string) string { return strings.TrimRight(path, "/*") }
	return isMetadata(p) || (p.Match == guard.Exact || p.Match == guard.Prefix) && slices.ContainsFunc(m.Endpoints, func(e *surface.Endpoint) bool {
		// SSE's two routes may share a prefix.
		shared := e.Transport.Kind == surface.SSE && p.Match == guard.Prefix && trimmed(p.Text) == path.Dir(e.Path)
		return e.Path != "" && (trimmed(e.Path) == trimmed(p.Text) || shared) && (trimmed(p.Text) != "" || p.Match == guard.Exact)
	})
}

// unmeant returns a path that matches although it was hardly meant to, or "".
func unmeant(p guard.PublicPath) string {
	switch {
	case p.Narrowed || isMetadata(p):
	case p.Match == guard.Contains || p.Match == guard.Suffix:
		return "/admin/" + strings.TrimPrefix(p.Text, "/")
	case p.Match == guard.Prefix && p.Text != "" && !strings.ContainsAny(p.Text[len(p.Text)-1:], "/.-_"+flow.Hole):
		return p.Text + "-admin"
	}
	return ""
}
