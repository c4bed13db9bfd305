package capability

import (
	"context"
	"slices"
	"time"
)

// A Hook is told of each call that reaches an adapter, before any gate but that of the token. It may
// return a context for the call to go on with, a function to be told the outcome, and an error that refuses
// the call. Each may be nil. The error is mapped like a handler's, and done is called after it too.
type Hook func(ctx context.Context, call Call) (_ context.Context, done func(Outcome), _ error)

// A Call is what a [Hook] is told beforehand.
type Call struct {
	Surface string // "mcp", "rest", "grpc" or "webmcp"
	// User is the token's subject. It is empty on stdio, and if the token was refused.
	User string
	// Name is that of the contract or tool. It is empty if the server has no such thing, or did not read that far.
	Name string
	// Arguments are in JSON, as yet unchecked. They may be nil.
	Arguments []byte
}

// CodeApprovalAsked is the outcome of a call that has ended with a question for the user. The client repeats it with the answer.
const CodeApprovalAsked = "approval_asked"

// An Outcome is how a call has ended.
type Outcome struct {
	// Code is that of the [Error] which the client got, or is empty for a success.
	Code string
	// Err is its cause, which the client may not have seen.
	Err      error
	Duration time.Duration
}

// Chain returns a hook that calls several in order, until one refuses. They are told the outcome in reverse.
// A nil hook is left out, as it is by an adapter.
func Chain(hooks ...Hook) Hook {
	hooks = slices.DeleteFunc(slices.Clone(hooks), func(h Hook) bool { return h == nil })
	return func(ctx context.Context, call Call) (_ context.Context, _ func(Outcome), err error) {
		var waiting []func(Outcome)
		for i := 0; i < len(hooks) && err == nil; i++ {
			var next context.Context
			var done func(Outcome)
			if next, done, err = hooks[i](ctx, call); next != nil {
				ctx = next
			}
			if done != nil {
				waiting = append(waiting, done)
			}
		}
		return ctx, func(outcome Outcome) {
			for _, done := range slices.Backward(waiting) {
				done(outcome)
			}
		}, err
	}
}
