// Package data reads the statements of a run: which rows of which table each reads or changes, and by what it selects them.
//
// SQL, query builders, ORMs and maps all come out as a [Statement], so that access is judged once for them all.
package data

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
)

// A Verb tells what a statement does with its rows.
type Verb uint8

// The verbs.
const (
	Reads Verb = iota
	Adds
	Changes
	Deletes
)

// A Statement is one access to stored records.
type Statement struct {
	flow.Site
	// Written is the call in the function that spells it, past any helper that runs every statement.
	Written flow.Site
	Verb    Verb
	Table   string // empty if it is not known
	// Filter is nil if it is in a form that is not read.
	Filter *Filter
	// Sets are the columns that it gives values.
	Sets []*Filter
	// Asks are the values that it compares for a column of its answer, and not to select rows: in an outer join, or before FROM.
	Asks []*flow.Value
	// Variants is the value whose alternatives are the forms that it can take, or nil.
	Variants *flow.Value
	// Handle is the connection that it runs on, or nil.
	Handle *flow.Value
	// FailsIfEmpty says that finding no row is an error.
	FailsIfEmpty bool
	// IsBuilt says that a query builder spells it.
	IsBuilt bool
	// Aggregates says that it gives only a count or a maximum.
	Aggregates bool

	// Generated is the call of generated code that runs it and returns what it finds, or nil.
	Generated *flow.Frame
	// Calls are the library calls that give its results. A statement on a map has the Map in their place, and the Key unless it ranges over that.
	Calls    []*flow.Call
	Map, Key *flow.Value
	// HasOwnerField says that the records in the Map name users or a tenant.
	HasOwnerField bool
}

// A Form tells how a filter is made.
type Form uint8

// The forms.
const (
	All     Form = iota // each of its parts holds; with none, it takes every row
	Any                 // at least one does
	Variant             // the code picks one of its parts
	Term                // one comparison
	Unread              // text that is not known
)

// A Filter selects rows.
type Filter struct {
	Form  Form
	Parts []*Filter
	// When is the condition under which the code picks the first variant, if it is known.
	When *flow.Cond

	// The rest describes a term. Table is empty for the statement's own.
	Table, Column string
	// Values are what the column is compared with or, in a subquery, what any column is.
	Values []*flow.Value
	// Loose says that only one of the Values is, and that it is not known which.
	Loose bool
	// IfSet says that the library leaves it out if its value is zero.
	IfSet bool
	// Equates says that it holds only for rows that have one of the values.
	Equates bool
	// Text is the term as it is written, or else its column and constant.
	Text string
	// Maker is the call that is given a term which is not written as SQL, and Entry its key there.
	Maker *flow.Call
	Entry string
	// Literal is where the map or record with that entry is made, if that is known.
	Literal flow.Site
}

func all(parts ...*Filter) *Filter { return &Filter{Form: All, Parts: parts} }

func equals(column string, v *flow.Value) *Filter {
	text, _ := v.Str()
	return &Filter{Form: Term, Column: column, Values: []*flow.Value{v}, Equates: true, Text: column + " = " + text}
}

// Terms yields each term of f once, and what is unread. It accepts nil.
func (f *Filter) Terms() iter.Seq[*Filter] {
	return func(yield func(*Filter) bool) {
		for part := range f.nodes() {
			if part.Form >= Term && !yield(part) {
				return
			}
		}
	}
}

func (f *Filter) nodes() iter.Seq[*Filter] {
	return func(yield func(*Filter) bool) {
		var seen flow.Set[*Filter]
		for work := []*Filter{f}; len(work) > 0; work = work[1:] {
			if next := work[0]; next != nil && seen.Add(next) {
				if work = append(work, next.Parts...); !yield(next) {
					return
				}
			}
		}
	}
}

// Conditions returns those under which the code picks variants of f, as far as it has them. It accepts nil.
func (f *Filter) Conditions() (conds []*flow.Cond) {
	for part := range f.nodes() {
		if part.When != nil {
			conds = append(conds, part.When)
		}
	}
	return conds
}

// Of returns the statements of a run that has some effects, in order. Bookkeeping is left out.
func Of(m *surface.Model, run *flow.Run, effects effect.Effects) []*Statement {
	r := &reader{model: m, run: run, library: effect.For(m), built: map[*flow.Value]*builder{}}
	statements := slices.Concat(r.onMaps(), r.ofEnt())
	for _, e := range effects {
		if e.Call == nil || e.Medium != model.Database || e.Purpose != "" && e.Purpose != effect.Unproven || r.isOfEnt(e.Site) {
			continue
		}
		for _, s := range r.ofCall(e) {
			s.Site, s.Calls = e.Site, append(s.Calls, e.Call)
			s.Written = cmp.Or(s.Written, e.Site)
			statements = append(statements, s)
		}
	}
	slices.SortStableFunc(statements, func(a, b *Statement) int { return cmp.Compare(a.Time, b.Time) })
	return statements
}

type reader struct {
	model   *surface.Model
	run     *flow.Run
	library *effect.Library
	built   map[*flow.Value]*builder
}

func (r *reader) ofCall(e *effect.Effect) []*Statement {
	c := e.Call
	switch {
	case r.library.SQL(c) != nil:
		return r.ofSQL(c)
	case isGorm(c):
		return r.ofGorm(c, verbOf(e))
	case isMongo(c):
		return []*Statement{r.ofMongo(c, verbOf(e))}
	case c.Pkg == squirrelPackage:
		s := r.builderOf(c.Receiver(), c.Site).statement(verbOf(e))
		s.FailsIfEmpty, s.Variants = !s.Aggregates && !strings.HasPrefix(c.Name, "Exec") && fetchesOneRow(c), c.Receiver()
		return []*Statement{s}
	case sessionCalls.Is(words.First(c.Name)):
		return nil
	}
	return []*Statement{{Verb: verbOf(e), Table: e.Table}}
}

func verbOf(e *effect.Effect) Verb {
	switch {
	case e.Kind&model.Delete != 0:
		return Deletes
	case e.Adds:
		return Adds
	case e.Kind&model.Write != 0:
		return Changes
	}
	return Reads
}

// Plain returns what is left of the name of a table or column in all its spellings: "line_items" and "LineItem" give the same.
func Plain(name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	if stem, plural := strings.CutSuffix(name, "ies"); plural {
		return stem + "y"
	}
	return strings.TrimRight(name, "es")
}

// OutsideGenerated returns the call that leads into generated code, which nobody is to edit.
func OutsideGenerated(site flow.Site) flow.Site {
	for at := site; at.Frame != nil; at = at.Frame.Site {
		if fn := at.Frame.Func; !fn.Package().Files[fn.Pos.File].Generated && !fn.Wrapper {
			return at
		}
	}
	return site
}
