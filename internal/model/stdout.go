package model

import "github.com/mcplint/mcplint/internal/summary"

// PrintKind tells what writes to stdout.
type PrintKind uint8

// The kinds of write.
const (
	DirectPrint PrintKind = iota
	LoggerPrint
	ChildPrint
)

// A Print is output that goes to stdout, in a process that serves stdio.
type Print struct {
	Kind   PrintKind
	Pos    summary.Position // of the code to change
	Site   Site             // of the write
	Callee string
	Tool   *Tool            // nil outside handlers, and for a logger
	Served summary.Position // where stdio is
	// LoggingCalls are the calls of logging libraries that start-up code makes in the file of a logger's Pos.
	LoggingCalls []summary.Position
}
