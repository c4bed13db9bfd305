package effect

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
)

// PlainAdd returns an effect that adds a row however often the call is repeated, or nil.
// There is none if the run may look for the row first, clear the way for it, give
// it a key of the caller's choosing, or forgive a conflict.
func (all Effects) PlainAdd() *Effect {
	return all.Shortest(func(e *Effect) bool {
		return e.Adds && e.Purpose == "" && !keyedByCaller(e) && !forgivesFailure(e) && !all.followsTransition(e) &&
			!slices.ContainsFunc(all, func(other *Effect) bool { return prepares(other, e) })
	})
}

// prepares reports whether an earlier effect may be what makes an insert safe to repeat.
func prepares(earlier, insert *Effect) bool {
	if earlier.Time >= insert.Time || earlier.Purpose != "" || earlier.Adds || earlier.Call == nil || strings.Contains(earlier.Call.Name, "Begin") {
		return false
	}
	return earlier.Table == insert.Table || earlier.Table == "" || insert.Table == ""
}

// followsTransition reports whether the run reads a table and changes it before
// an insert, which may then only record that the state has changed.
func (all Effects) followsTransition(insert *Effect) bool {
	return slices.ContainsFunc(all, func(change *Effect) bool {
		return change.Kind&Changes != 0 && !change.Adds && change.Table != "" && change.Time < insert.Time &&
			slices.ContainsFunc(all, func(read *Effect) bool {
				return read.Kind&Changes == 0 && read.Table == change.Table && read.Time < change.Time
			})
	})
}

var keyWords = setOf("id key uuid slug idempotency")

// keyedByCaller reports whether the new row's key is, or may be, made of the
// caller's arguments, so that the database would refuse a second one.
func keyedByCaller(e *Effect) bool {
	c := e.Call
	if e.statement == nil {
		return slices.ContainsFunc(c.Params(), func(record *flow.Value) bool {
			return slices.ContainsFunc(c.Fields(record), func(field flow.Entry) bool {
				return keyWords[strings.ToLower(field.Key.Text)] && field.Value.Has(flow.FromInput)
			})
		}) || slices.ContainsFunc(chain(c.Receiver()), func(link *flow.Call) bool {
			return link.Name == "Clauses" || link.Name == "On" || link.Name == "Ignore" || link.Name == "Suffix"
		})
	}
	columns, values := e.statement.Columns, c.Items(c.Args[len(c.Args)-1])
	// A row of nothing but references links records, and its key is the pair.
	if len(columns) > 1 && !slices.ContainsFunc(columns, func(column string) bool { return !keyWords.hasAny(words(column)) }) {
		return true
	}
	for i, column := range columns {
		isKey := keyWords[column] || column == "request_id" || slices.Contains(words(column), "idempotency")
		if isKey && (len(values) != len(columns) || values[i].Value.Has(flow.FromInput)) {
			return true
		}
	}
	return false
}

// forgivesFailure reports whether the function that makes a call looks into its error, as for a duplicate key.
func forgivesFailure(e *Effect) bool {
	p := e.Frame.Func.Package()
	for index := range e.Frame.Func.Named() {
		callee := p.Callees[index]
		if callee.Pkg == "errors" && callee.Name != "New" && callee.Name != "Join" || setOf("duplicate unique conflict constraint exists").hasAny(words(callee.Name)) ||
			callee.ID == "strings.Contains" {
			return true
		}
	}
	return false
}
