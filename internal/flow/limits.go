package flow

// Limits that cut a run short. Reaching one is recorded as a [Gap].
const (
	// MaxSteps bounds the instructions of one run.
	MaxSteps = 20_000_000
	// MaxDepth bounds the depth of calls.
	MaxDepth = 10_000
	// MaxContexts bounds how many different sets of arguments one run tries on a costly function.
	MaxContexts = 256
)

// Limits past which the evaluator grows less precise, but misses no code.
const (
	cheapSteps   = 400    // a function that takes fewer is always run afresh
	maxRepeats   = 3      // runs of a costly function for arguments that look the same
	maxRecursion = 12     // frames of one function on the stack
	maxUnroll    = 50_000 // iterations of a loop
	maxAlts      = 48     // alternatives of a value, functions and objects aside
	maxCases     = 64     // keys of a table that are each compared with an unknown key
	maxGuesses   = 8      // types tried for an interface whose value is not known; more are a Gap
	maxLookBack  = 200    // conditions searched for one that decides a test
	maxArray     = 50_000 // elements of an array that are tracked one by one
)
