package effect

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/inspect/sqltoken"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Use is something that a tool does with a place. The writes of other tools are judged by that.
type Use struct {
	How   useKind
	Place string
}

type useKind uint8

const (
	shown  useKind = iota // it reads the place, and does not fill that itself
	copied                // it fills it with what it has fetched
	kept                  // it puts a caller's own data there
)

// Usage is what all the tools of a model do with each place.
type Usage struct {
	uses map[Use]bool
	// consulted holds the answers since [Usage.Consulted] was last called.
	consulted map[Use]bool
}

// UsageOf returns that of the tools which have been noted so far.
func UsageOf(m *surface.Model) *Usage {
	return surface.Remember(m, nil, func() *Usage { return &Usage{map[Use]bool{}, map[Use]bool{}} })
}

// Note adds the uses of a tool.
func (u *Usage) Note(uses []Use) {
	for _, use := range uses {
		u.uses[use] = true
	}
}

// All returns the uses so far. It is never nil.
func (u *Usage) All() []Use { return slices.AppendSeq([]Use{}, maps.Keys(u.uses)) }

func (u *Usage) has(how useKind, place string) bool {
	use := Use{how, place}
	u.consulted[use] = u.uses[use]
	return u.uses[use]
}

// Consulted returns the answers that effects have been judged by since it was last called.
func (u *Usage) Consulted() map[Use]bool {
	answers := u.consulted
	u.consulted = map[Use]bool{}
	return answers
}

// Confirms reports whether it would give the same answers.
func (u *Usage) Confirms(answers map[Use]bool) bool {
	for use, answer := range answers {
		if u.uses[use] != answer {
			return false
		}
	}
	return true
}

// NeedsOthers reports whether the effects of a tool can only be judged once all tools are noted.
func NeedsOthers(t *surface.Tool) bool {
	u := UsageOf(t.Model)
	u.Consulted()
	all := ofTool(t)
	needs := len(u.Consulted()) > 0
	if !needs {
		surface.Remember(t.Model, t, func() Effects { return all })
	}
	return needs
}

// Uses returns those of a tool that has been called.
func Uses(t *surface.Tool) (uses []Use) {
	note := func(use Use, applies func() bool) {
		if isDefinite(use.Place) && !slices.Contains(uses, use) && applies() {
			uses = append(uses, use)
		}
	}
	r, written := readerOf(t), map[string]bool{}
	for _, e := range r.all {
		if key := r.placeOf(e).key; e.Kind&model.Write != 0 {
			written[key] = true
			note(Use{kept, key}, func() bool { return r.contentsOf(e).freshValue })
			note(Use{copied, key}, func() bool { return r.copies(e, r.contentsOf(e)) })
		}
	}
	for _, e := range r.all {
		for _, key := range r.placesRead(e) {
			note(Use{shown, key}, func() bool { return !written[key] })
		}
	}
	return uses
}

func (r *reader) placesRead(e *Effect) (keys []string) {
	for _, s := range e.statements {
		for _, table := range s.Reads {
			keys = append(keys, tableKey(table))
		}
	}
	if e.statement == nil && looksInto(e) {
		keys = append(keys, r.placeOf(e).key)
	}
	return keys
}

// looksInto reports whether an effect reads what a place holds, and does not only ask whether it exists.
func looksInto(e *Effect) bool {
	return e.Kind&(model.Read|model.Changes) == model.Read && e.Call != nil && !names.ProbesFile.In(e.Call.Name)
}

// readBack reports whether some tool reads the place of an effect or, for a table, any statement in the source does.
// That covers the routes, which are not run.
func (r *reader) readBack(e *Effect) bool {
	return UsageOf(r.model).has(shown, r.placeOf(e).key) || e.Table != "" && queriedTables.Of(r.model, e.Table)
}

var queriedTables = surface.NewSurvey("queried table", func(m *surface.Model, table string) bool {
	return slices.ContainsFunc(m.Packages, func(p *summary.Package) bool { return queries(p, table) })
})

// queries reports whether a statement of a package, or a piece of one, takes rows from a table.
func queries(p *summary.Package, table string) bool {
	for text := range textsWith(p, table) {
		tokens, _ := sqltoken.Split(text)
		isSQL := slices.Contains(tokens, "SELECT") || strings.Contains(text, "FROM") || strings.Contains(text, "JOIN")
		if isSQL && slices.Contains(tablesRead(tokens), table) {
			return true
		}
	}
	return false
}
