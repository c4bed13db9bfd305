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
// Code is left out only for a reason that cannot change. What has no model makes
// the values that it can touch unknown, and so does a budget that runs out. Where
// a limit cuts a run short, the run says so in [Run.Gaps].
package flow
