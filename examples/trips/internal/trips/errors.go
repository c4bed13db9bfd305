package trips

import "errors"

var (
	// ErrNotFound means that a trip or item does not exist, or that the viewer may not know of it.
	ErrNotFound = errors.New("no such trip or item")
	// ErrNotAllowed means that the viewer sees the trip, but their role does not cover the action.
	ErrNotAllowed = errors.New("your role on this trip does not allow that")
	// ErrTripFull means that the trip already has MaxItems items.
	ErrTripFull = errors.New("the trip has no room for another item")
)

// InvalidError says which field is wrong and how. It never repeats the value, so an adapter
// can show it to a person or a model as it is.
type InvalidError struct {
	Field, Problem string
}

func (e *InvalidError) Error() string { return e.Field + " " + e.Problem }
