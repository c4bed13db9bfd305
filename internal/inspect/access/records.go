package access

import (
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/inspect/data"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

func framesIn(run *flow.Run, entry *flow.Frame) []*flow.Frame {
	return slices.DeleteFunc(slices.Clone(run.Frames), func(f *flow.Frame) bool { return f != entry && !f.Site.Within(entry) })
}

// EffectsIn returns the effects of one call of a run.
func EffectsIn(m *surface.Model, run *flow.Run, entry *flow.Frame) effect.Effects {
	return slices.DeleteFunc(effect.Of(m, run), func(e *effect.Effect) bool { return !e.Within(entry) })
}

// TouchesData reports whether a call does I/O, or uses what the server keeps in memory.
func TouchesData(m *surface.Model, run *flow.Run, entry *flow.Frame) bool {
	return EffectsIn(m, run, entry).Kind() != 0 || slices.ContainsFunc(framesIn(run, entry), func(f *flow.Frame) bool {
		for _, t := range stateOf(f.Func) {
			holdsRecords := isCollection(t) && m.Machine.Declaration(elementOf(t)) != nil && elementOf(t).Kind == summary.Struct
			if holdsRecords || t.ID == "sync.Map" || t.Kind == summary.Map && slices.Contains(f.Func.Package().Mutated, t.ID) {
				return true
			}
		}
		return false
	})
}

// stateOf yields the name and type of each field and package variable that fn itself uses.
func stateOf(fn *summary.Func) iter.Seq2[string, *summary.Type] {
	p := fn.Package()
	return func(yield func(string, *summary.Type) bool) {
		for _, in := range fn.Code {
			if (in.Op == summary.OpFieldAddr || in.Op == summary.OpField) && !yield(p.Fields[in.Aux].Name, p.Type(in.Type).Deref()) {
				return
			}
		}
		for _, c := range fn.Consts {
			if c.Kind == summary.ConstGlobal && !yield(path.Ext(c.Text), p.Type(c.Type).Deref()) {
				return
			}
		}
	}
}

func isCollection(t *summary.Type) bool { return t.Kind == summary.Map || t.Kind == summary.Slice }

// elementOf returns what is at the bottom of maps, slices and pointers.
func elementOf(t *summary.Type) *summary.Type {
	// A named type may be its own element.
	for depth := 0; depth < 8 && (isCollection(t) || t.Kind == summary.Pointer); depth++ {
		t = t.Elem()
	}
	return t
}

var identifiers = regexp.MustCompile(`\w+`)

// OwnedRecords names something with an owner that a call reaches, unless the call speaks of public data.
func OwnedRecords(m *surface.Model, run *flow.Run, entry *flow.Frame, isViewer func(*summary.Type) bool) string {
	records, shared := "", names.Shared.In(entry.Func.Name)
	for _, frame := range framesIn(run, entry) {
		for name, t := range stateOf(frame.Func) {
			shared = shared || names.Shared.In(name)
			if record := m.Machine.Declaration(elementOf(t)); isCollection(t) && record != nil && hasOwner(record, isViewer) {
				records = "the stored " + record.Name + " records, which have an owner"
			}
		}
	}
	library := effect.For(m)
	for _, e := range EffectsIn(m, run, entry) {
		if e.Table == "" || e.Purpose != "" {
			continue
		}
		shared = shared || slices.ContainsFunc(library.SQL(e.Call), func(s effect.Statement) bool {
			_, conditions, _ := strings.Cut(strings.ToLower(s.Text), "where")
			return names.Shared.In(strings.ReplaceAll(conditions, "public.", ""))
		})
		if hasOwnerColumn(m, e.Frame.Func.Package(), e.Table) {
			records = "the table " + e.Table + ", whose rows have an owner"
		}
	}
	if shared {
		return ""
	}
	return records
}

func hasOwner(record *summary.Type, isViewer func(*summary.Type) bool) bool {
	return slices.ContainsFunc(record.Members, func(field summary.Member) bool {
		return names.OwnerField.In(field.Name) || isViewer(record.TypeOf(field))
	})
}

// hasOwnerColumn reports whether the schema of a table names an owner, or any statement of the package on just that table does.
func hasOwnerColumn(m *surface.Model, p *summary.Package, table string) bool {
	for column := range data.SchemaOf(m).Table(table).Columns {
		if names.OwnerField.In(column) {
			return true
		}
	}
	for s := range effect.StatementsIn(p, table) {
		if !s.Defines && !strings.Contains(strings.ToLower(s.Text), "join") && slices.ContainsFunc(identifiers.FindAllString(s.Text, -1), names.OwnerField.In) {
			return true
		}
	}
	return false
}

// ChangesChosenRecord reports whether a run changes or deletes a record that the caller picks, as a create does not.
func ChangesChosenRecord(m *surface.Model, run *flow.Run) bool {
	picked := func(c data.Condition) bool { return c.Arg.Has(flow.FromInput) }
	if slices.ContainsFunc(effect.Of(m, run), func(e *effect.Effect) bool {
		return e.Call != nil && e.Counts()&model.Changes != 0 && !e.Adds &&
			slices.ContainsFunc(data.QueriesOf(e.Call), func(q data.Query) bool { return slices.ContainsFunc(q.Conditions, picked) })
	}) {
		return true
	}
	// In memory, the viewer goes into a field of a record that was there before.
	return slices.ContainsFunc(run.Lookups, func(a *flow.Access) bool { return a.Key.Has(flow.FromInput) }) &&
		slices.ContainsFunc(run.Stores, func(s *flow.Store) bool { return s.Object.Key == nil && IsViewer(s.Value) })
}
