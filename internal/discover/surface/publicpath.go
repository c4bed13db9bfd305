package surface

import (
	"net/http"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/guard"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// findPublicPaths looks, at each point at which the request is past some middleware, for the paths that skip it.
func (t *trip) findPublicPaths() {
	m := t.model
	for _, site := range t.passages {
		found := guard.Exempted(guard.Question{Arrivals: []flow.Site{site}, Runs: []*flow.Run{t.Run}, Method: http.MethodGet, Program: t.program()})
		for _, path := range found.Paths {
			if m.addPublicPath(path.PublicPath) && m.Scope == model.ModuleScope && !t.hingesOnImporter(site) {
				t.fixedPaths = append(t.fixedPaths, path.PublicPath)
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
		if m.Scope == model.PackageScope || !b.Own(summary.PackageOf(name)) {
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
				m.addPublicPath(model.PublicPath{Text: text.Value, Match: model.Exact, Pos: text.Pos})
			}
		}
		if !read {
			m.UnreadLists = append(m.UnreadLists, name)
		}
	}
}

// addPublicPath reports whether the path is new.
func (r *Routes) addPublicPath(path model.PublicPath) bool {
	known := slices.ContainsFunc(r.PublicPaths, path.Same)
	if !known {
		r.PublicPaths = append(r.PublicPaths, path)
	}
	return !known
}
