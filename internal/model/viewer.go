package model

import "github.com/mcplint/mcplint/internal/summary"

// A ViewerFault is a place where a use-case or a module loses hold of who is calling.
type ViewerFault struct {
	Kind ViewerFaultKind
	Pos  summary.Position
	// Call leads from the use-case into the module. It is zero for a fault of the use-case's own check.
	Call Site
	// UseCase is the contract's name, if that is known.
	UseCase string
	// Callee is the method as the use-case calls it, or empty. Func is the function at Pos.
	Callee, Func string
	// What is the viewer that is given, the records that are reached, or the function that checks.
	What string
}

// ViewerFaultKind tells how the viewer is lost.
type ViewerFaultKind uint8

// The kinds of fault.
const (
	WrongViewer      ViewerFaultKind = iota // a module is given someone else
	WrongInnerViewer                        // another capability is
	DroppedViewer                           // users' records are reached without it
	UnusedViewer                            // a method lets it decide nothing
	RecordedViewer                          // a method only stores it while it changes a record
	IgnoredRefusal                          // the work goes on after a check has said no
	DroppedRefusal                          // a check's error is thrown away
)
