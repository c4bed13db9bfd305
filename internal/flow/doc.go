// Package flow is the one evaluator of values and calls.
//
// A [Machine] runs summaries forward, as the program would run, but takes both
// sides of each branch that constants do not decide. Calls into own code are
// followed with their arguments, so a helper that reads for one caller and
// deletes for another is seen doing just that. Calls into other code are
// recorded, and yield a symbolic [Value] that remembers where it came from.
//
// What a [Run] leaves behind is a trace: frames, library calls, stores and type
// assertions, each with the [Cond] under which it happens. The surface model and
// the effect table are readings of that trace.
//
// A loop over a known list is unrolled, which keeps each tool of a table paired
// with its own handler; any other loop runs once. A costly function is not run
// again for arguments that look the same, which keeps diamonds and recursion
// linear. Past a budget, loops, recursion and data go on with more taken for
// unknown. Where a limit cuts a run short, the run says so in [Run.Gaps].
package flow
