// Package finding defines what rules report.
package finding

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// Severity tells a defect from something that deserves a look.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Finding is one fault, at the code that has to change.
type Finding struct {
	Rule, Check string
	Severity    Severity
	Pos         summary.Position
	// Tool names the tool or contract as clients see it, if the finding is about one.
	Tool string
	// Subject tells apart findings of one check and tool without reference to
	// lines or call paths: an argument's name, a route, a function. With Rule,
	// Check, Tool and the file it identifies the finding in a baseline.
	Subject string
	// Message is one line that stands alone: what was found and why it matters.
	Message string
	// Help is one line that says what to do next.
	Help string
	// Path leads from the handler or route to the evidence. Each step's Message names a function.
	Path []Note
	// Notes point at other code that matters.
	Notes []Note
	Fix   *Fix
	// Secret means that the line at Pos may hold a credential, so no output quotes it.
	Secret bool
}

// ID returns "RULE/CHECK".
func (f Finding) ID() string { return f.Rule + "/" + f.Check }

// Compare orders findings as reports list them.
func Compare(a, b Finding) int {
	if order := a.Pos.Compare(b.Pos); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Tool, b.Tool),
		cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Message, b.Message))
}

// Related returns the path and then the notes, as [Finding.Located] gives them.
func (f Finding) Related() []Note { return f.Located(slices.Concat(f.Path, f.Notes)) }

// Located returns some notes of f, in which one without a position has the one before it.
func (f Finding) Located(notes []Note) []Note {
	notes, at := slices.Clone(notes), f.Pos
	for i := range notes {
		if notes[i].Pos.IsValid() {
			at = notes[i].Pos
		}
		notes[i].Pos = at
	}
	return notes
}

// Secrets returns the positions of the findings that are marked Secret.
func Secrets(findings []Finding) []summary.Position {
	var places []summary.Position
	for _, f := range findings {
		if f.Secret {
			places = append(places, f.Pos)
		}
	}
	return places
}

// A Note is a remark about a place in the source.
type Note struct {
	Pos     summary.Position
	Message string
}

// A Fix is an edit that is certain to be right. Its edits apply together.
type Fix struct {
	Message string
	Edits   []Edit
}

// An Edit replaces the bytes [Start, End) of a file. The result need not be formatted.
type Edit struct {
	File       string
	Start, End int
	Text       string
}
