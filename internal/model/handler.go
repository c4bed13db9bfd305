package model

// A ReachKind is a kind of thing that a handler can get to outside its capability.
type ReachKind uint8

// The targets.
const (
	Service ReachKind = iota // of a module
	IO
	OtherHandler // an HTTP handler, or another tool's
)

// Duties are what a handler does itself, less what its capabilities do.
type Duties struct {
	// Runs are the capabilities that it runs itself, and not from within another.
	Runs []CapabilityRun
	// Reaches are what else it gets to: the nearest of each kind in the handler itself, and in its wrappers.
	Reaches []Reach
	// InSight says that all that it calls could be followed.
	InSight bool
}

// A CapabilityRun is one call of a capability's Run.
type CapabilityRun struct {
	Site
	// Contract is nil if it is not known, or if the call lies in an HTTP handler or in another tool's.
	Contract *Contract
}

// A Reach is one thing that a handler gets to outside its capability.
type Reach struct {
	Site
	Kind ReachKind
	Name string // of the function or call
	What string // completes "the handler ..."
	// InWrapper says that it is a wrapper around the handler which does.
	InWrapper bool
}
