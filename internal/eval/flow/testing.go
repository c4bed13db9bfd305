package flow

import "github.com/mcplint/mcplint/internal/summary"

// Testing makes a machine one that evaluates tests.
type Testing struct {
	// Sought reports whether calls of a function are what the user is after, and whether to follow them all the same.
	Sought func(*summary.Func) (sought, follow bool)
}

// skipsInTest reports whether the call of a function is all that matters of it.
func (m *Machine) skipsInTest(fn *summary.Func) bool {
	if m.config.Testing == nil {
		return false
	}
	sought, follow := m.config.Testing.Sought(fn)
	return sought && !follow
}
