package model

import "github.com/mcplint/mcplint/internal/summary"

// CheckForm tells how an access check is written.
type CheckForm uint8

// The forms.
const (
	Branch    CheckForm = iota // a condition in Go; Site is its branch instruction
	Predicate                  // the result of a function that a library filters by; Site is its return
	Where                      // a condition of Query
	Keyed                      // a field or map entry that a query builder is given; Site is that call
	Built                      // a predicate that a generated function builds; Site is its call
	Opaque                     // a query that is given the viewer, but whose text is not known
)

// An AccessCheck is one place where a run keeps the viewer from what is not theirs.
type AccessCheck struct {
	Form  CheckForm
	Pos   summary.Position
	Func  *summary.Func
	Instr *summary.Instr
	// Admits is the value of a Branch or Predicate that lets everyone through.
	Admits bool
	// Key is the field or the column of a Keyed.
	Key string
	// Query holds a Where from Start to End. Written is the constant that spells that, or nil.
	Query      string
	Start, End int
	Written    *summary.Const
	WrittenIn  *summary.Package
}
