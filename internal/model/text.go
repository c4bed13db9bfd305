package model

import (
	"github.com/mcplint/mcplint/internal/model/spelling"
	"github.com/mcplint/mcplint/internal/summary"
)

// HintNames are the hints as the catalogue names them.
var HintNames = [4]string{"readOnly", "destructive", "idempotent", "openWorld"}

// A Hint is one of a tool's four annotations, or a flag of a contract.
type Hint struct {
	Known  bool // the rest could be worked out
	Value  bool
	Sent   bool // the server sends Value; else clients assume the protocol's default
	Stated bool // the source gives it, rather than a default of Go or the SDK
	Pos    summary.Position
}

// Is reports whether the hint is certainly sent with this value.
func (h Hint) Is(value bool) bool { return h.Known && h.Sent && h.Value == value }

// A Text is a string that a server sends.
type Text struct {
	// Value is the text, or its default. A part that is not known is a [words.Hole].
	Value string
	Known bool // all of it is
	Pos   summary.Position
	// Varies says that a setting or a variable can make it another.
	Varies bool
	// Spellings are the ways in which it may be put together. A constant has none.
	Spellings []spelling.Text
}
