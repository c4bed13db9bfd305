// Package probe is how the cases talk to the test, which has models for it.
package probe

// Is must be reached, with a value that the evaluator describes as want.
func Is[T any](v T, want string) {}

// Never must not be reached.
func Never() {}

// Maybe is true or false.
func Maybe() bool { return false }

// Text is any string.
func Text() string { return "" }
