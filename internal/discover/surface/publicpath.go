package surface

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/guard"
	"github.com/mcplint/mcplint/internal/summary"
)

// metadataPaths are where OAuth clients look, each perhaps with a resource's path appended.
var metadataPaths = []string{MetadataPath, "/.well-known/oauth-authorization-server", "/.well-known/openid-configuration"}

// IsMetadata reports whether a public path is one of them.
func IsMetadata(p guard.PublicPath) bool {
	return (p.Match == guard.Exact || p.Match == guard.Prefix) && slices.ContainsFunc(metadataPaths, func(known string) bool {
		rest, found := strings.CutPrefix(p.Text, known)
		return found && (rest == "" || rest[0] == '/' || strings.HasPrefix(rest, flow.Hole))
	})
}

// IsStandard reports whether a path is an MCP route or OAuth metadata, and so needs no approval.
func (m *Model) IsStandard(p guard.PublicPath) bool {
	trimmed := func(path string) string { return strings.TrimRight(path, "/*") }
	return IsMetadata(p) || (p.Match == guard.Exact || p.Match == guard.Prefix) && slices.ContainsFunc(m.Endpoints, func(e *Endpoint) bool {
		// SSE's two routes may share a prefix.
		shared := e.Transport.Kind == SSE && p.Match == guard.Prefix && trimmed(p.Text) == path.Dir(e.Path)
		return e.Path != "" && (trimmed(e.Path) == trimmed(p.Text) || shared) && (trimmed(p.Text) != "" || p.Match == guard.Exact)
	})
}

// findPublicPaths looks, at each point at which the request is past some middleware, for the paths that skip it.
func (t *trip) findPublicPaths() {
	m := t.model
	for _, site := range t.passages {
		found := guard.Exempted(guard.Question{Arrivals: []flow.Site{site}, Runs: []*flow.Run{t.Run}, Method: http.MethodGet, Program: t.program()})
		for _, path := range found.Paths {
			if m.addPublicPath(path) && m.Scope == ModuleScope && !t.hingesOnImporter(site) {
				t.fixedPaths = append(t.fixedPaths, path)
			}
		}
		for _, test := range found.Unread {
			if !slices.ContainsFunc(m.UnreadTests, func(old flow.Site) bool { return old.Pos() == test.Pos() }) {
				m.UnreadTests = append(m.UnreadTests, test)
			}
		}
	}
}

// readNamedLists adds the paths in the variables that the settings name.
func (b *builder) readNamedLists() {
	m := b.model
	for _, name := range m.Settings.PublicPaths {
		if m.Scope == PackageScope || !b.Own(summary.PackageOf(name)) {
			continue
		}
		at := flow.Site{Cond: m.Startup.Cond, Time: b.startedAt}
		list := at.Deref(b.Variable(name).Pointer())
		entries, _ := at.Entries(list)
		if len(entries) == 0 {
			for _, item := range at.Items(list) {
				entries = append(entries, flow.Entry{Key: item.Value})
			}
		}
		read := false
		for _, entry := range entries {
			text := textOf(entry.Key, summary.Position{})
			if read = read || text.Known; text.Known && text.Pos.IsValid() {
				m.addPublicPath(guard.PublicPath{Text: text.Value, Match: guard.Exact, Pos: text.Pos})
			}
		}
		if !read {
			m.UnreadLists = append(m.UnreadLists, name)
		}
	}
}

// addPublicPath reports whether the path is new.
func (r *Routes) addPublicPath(path guard.PublicPath) bool {
	known := slices.ContainsFunc(r.PublicPaths, func(old guard.PublicPath) bool { return old.Pos == path.Pos && old.Text == path.Text })
	if !known {
		r.PublicPaths = append(r.PublicPaths, path)
	}
	return !known
}
