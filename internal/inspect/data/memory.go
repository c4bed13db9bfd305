package data

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/summary"
)

// onMaps returns the statements on maps of records that the server keeps. Their table is the type of the records.
func (r *reader) onMaps() (statements []*Statement) {
	for _, access := range slices.Concat(r.run.Lookups, r.run.Ranges) {
		record := r.recordIn(access.Map)
		if record == nil || access.Frame == nil {
			continue
		}
		s := &Statement{Site: access.Site, Written: access.Site, Table: record.Name, Map: access.Map, Key: access.Key, Filter: keysOf(access.Map)}
		s.HasOwnerField = r.hasField(record, namesUsers)
		if access.Key != nil {
			s.Filter.Parts = append(s.Filter.Parts, equals("id", access.Key))
		}
		statements = append(statements, s)
	}
	for _, store := range r.run.Stores {
		entry := store.Object
		if entry.Key == nil || store.Frame == nil || store.Instr == nil || store.Instr.Op == summary.OpStore {
			continue
		}
		record := r.ownRecord(entry.Parent.Type)
		if record == nil {
			continue
		}
		s := &Statement{Site: store.Site, Written: store.Site, Table: record.Name, Verb: Changes, Filter: all(equals("id", entry.Key))}
		if base := entry.Base(); base != nil {
			s.Filter.Parts = append(s.Filter.Parts, keysOf(base))
		}
		if store.Value.Kind == flow.Zero {
			s.Verb = Deletes
		} else if len(store.Fields(store.Value)) > 0 && !store.Whole(store.Value).Symbolic() {
			s.Verb = Adds
		}
		for _, field := range store.Fields(store.Value) {
			s.Sets = append(s.Sets, equals(field.Key.Text, field.Value))
		}
		statements = append(statements, s)
	}
	return statements
}

// recordIn returns the type of the records in a map that outlives the run, or nil.
func (r *reader) recordIn(table *flow.Value) *summary.Type {
	if table.Kind == flow.Map && table.Obj.Made != nil && table.Obj.Made.Cond.InRequest() || table.Has(flow.FromLibrary) {
		return nil
	}
	if table.Type == nil && table.Kind == flow.Map {
		return r.ownRecord(table.Obj.Type)
	}
	return r.ownRecord(table.Type)
}

// ownRecord leaves out what has neither a key nor an owner, as a connection or a counter.
func (r *reader) ownRecord(table *summary.Type) *summary.Type {
	record := recordOf(table)
	if record == nil || table.Kind != summary.Map || r.model.Package(record.Pkg) == nil {
		return nil
	}
	if isKey := func(field string) bool { return names.Reference.Is(words.Last(field)) }; !r.hasField(record, isKey) && !r.hasField(record, namesUsers) {
		return nil
	}
	return record
}

func namesUsers(field string) bool { return names.IsOwnerColumn(field) || names.Grants.In(field) }

func (r *reader) hasField(record *summary.Type, is func(name string) bool) bool {
	declared := r.model.Machine.Declaration(record)
	return declared != nil && slices.ContainsFunc(declared.Members, func(field summary.Member) bool { return is(field.Name) })
}

// keysOf returns the keys by which a map was taken out of others.
func keysOf(table *flow.Value) *Filter {
	f := all()
	for ; IsEntry(table); table = table.Args[0] {
		f.Parts = append(f.Parts, equals("key", table.Args[1]))
	}
	return f
}

// IsEntry reports whether v is what a map holds under a key, which are its two Args.
func IsEntry(v *flow.Value) bool {
	if len(v.Args) != 2 || v.Kind != flow.Element && v.Kind != flow.Unknown {
		return false
	}
	table := v.Args[0]
	return table.Kind == flow.Map || table.Type != nil && table.Type.Kind == summary.Map
}
