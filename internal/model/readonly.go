package model

import "github.com/mcplint/mcplint/internal/summary"

// ReadOnlyMode tells what a program can still change with its read-only switch on.
type ReadOnlyMode struct {
	// Switch says how the mode is chosen, as in "-read-only is set". Pos is where that is declared.
	Switch string
	Pos    summary.Position
	Leaks  []Leak
	// Unclear are the tools of which it could not be worked out whether the switch stops them.
	Unclear []*Tool
	// Filter is where the switch takes tools off a listing whose SDK still runs them, or zero.
	Filter summary.Position
	// RefusesSince is the version of that SDK from which it does not.
	RefusesSince string
}

// A Leak is a tool that changes data in that mode.
type Leak struct {
	Site
	Tool *Tool
	// Registered is the call that adds it.
	Registered summary.Position
	// What names the effect. Given is a statement or command of the caller's that gets there, or is empty.
	What, Given string
	// IsUnclear says that it is not shown to, nor to be stopped. Only Tool is then set.
	IsUnclear bool
}
