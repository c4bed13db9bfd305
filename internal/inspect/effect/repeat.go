package effect

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

// plainAdd returns an effect that adds a record with no provision for a repeat, or nil. There is none if the run may
// look for the record first, clear the way for it or forgive a conflict, or if a key would refuse a second one.
// It is certain to make a duplicate unless its table is defined out of sight, where it may have a unique index.
func (all Effects) plainAdd(m *surface.Model) (e *Effect, certain bool) {
	e = all.shortest(func(e *Effect) bool {
		if !e.Adds || e.Purpose != "" {
			return false
		}
		prepared := slices.ContainsFunc(all, func(other *Effect) bool { return prepares(other, e) })
		if prepared || forgivesFailure(e) || all.followsTransition(e) {
			return false
		}
		if e.statement == nil {
			return !keyedRecord(m, e.Call)
		}
		return !keyedRow(e, definitions.Of(m, e.Table).unique)
	})
	if e == nil {
		return nil, false
	}
	return e, definitions.Of(m, e.Table).inSight || e.Medium != model.Database || names.AddsToList.In(e.Call.Name)
}

// A definition has the columns of a table's keys, and tells whether own code creates the table.
type definition struct {
	unique  []string
	inSight bool
}

var definitions = surface.NewSurvey("definition of a table", func(m *surface.Model, table string) (found definition) {
	if table == "" {
		return found
	}
	for _, p := range m.Packages {
		for s := range StatementsIn(p, table) {
			found.unique, found.inSight = append(found.unique, s.Unique...), found.inSight || s.Defines
		}
	}
	return found
})

// prepares reports whether an earlier effect may be what makes an insert safe to repeat.
func prepares(earlier, insert *Effect) bool {
	touchesRows := earlier.Call != nil && earlier.Purpose == "" && !strings.Contains(earlier.Call.Name, "Begin")
	if earlier.Time >= insert.Time || earlier.Adds || !touchesRows {
		return false
	}
	return earlier.Table == insert.Table || earlier.Table == "" || insert.Table == ""
}

// followsTransition reports whether the run reads a table and changes it before
// an insert, which may then only record that the state has changed.
func (all Effects) followsTransition(insert *Effect) bool {
	return slices.ContainsFunc(all, func(change *Effect) bool {
		return change.Kind&model.Changes != 0 && !change.Adds && change.Table != "" && change.Time < insert.Time &&
			slices.ContainsFunc(all, func(read *Effect) bool {
				return read.Kind&model.Changes == 0 && read.Table == change.Table && read.Time < change.Time
			})
	})
}

// keyedRecord reports whether an ORM is given a record with a unique field or a key
// of the caller's choosing, or is told what to do about a conflict.
func keyedRecord(m *surface.Model, c *flow.Call) bool {
	return slices.ContainsFunc(c.Params(), func(record *flow.Value) bool {
		fields, _ := m.JSONFields(flow.DynamicType(record))
		return slices.ContainsFunc(fields, func(f *schema.Field) bool { return strings.Contains(string(f.Tag), "unique") }) ||
			slices.ContainsFunc(c.Fields(record), func(field flow.Entry) bool {
				return names.UniqueKey.Is(field.Key.Text) && field.Value.Has(flow.FromInput)
			})
	}) || slices.ContainsFunc(chain(c.Receiver()), func(link *flow.Call) bool {
		return link.Name == "Clauses" || link.Name == "On" || link.Name == "Ignore" || link.Name == "Suffix"
	})
}

// keyedRow reports whether an INSERT may give a key the same value on each call, so that the database refuses the second.
func keyedRow(e *Effect, unique []string) bool {
	columns, values := e.statement.Columns, e.Items(e.Call.Args[len(e.Call.Args)-1])
	// A row of nothing but references links records, and its key is the pair.
	if len(columns) > 1 && !slices.ContainsFunc(columns, func(column string) bool { return !names.UniqueKey.In(column) }) {
		return true
	}
	for i, column := range columns {
		isKey := slices.Contains(unique, column) || names.UniqueKey[column] || names.RequestKey.In(column)
		if isKey && (len(values) != len(columns) || values[i].Value.Has(flow.FromInput|flow.FromViewer|flow.FromCredential)) {
			return true
		}
	}
	return len(columns) == 0 && len(unique) > 0
}

// forgivesFailure reports whether the function that makes a call looks into its error, as for a duplicate key.
func forgivesFailure(e *Effect) bool {
	return e.Frame.Func.Names(func(callee *summary.Callee) bool {
		return callee.Pkg == "errors" && callee.Name != "New" && callee.Name != "Join" || names.Conflict.In(callee.Name) ||
			callee.ID == "strings.Contains"
	})
}
