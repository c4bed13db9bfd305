package serve

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"time"

	"github.com/mcplint/mcplint/capability"
)

// A Service runs calls, the same way on every surface.
type Service[V any] struct {
	Package, Surface string // the adapter's name in the log, and to the hook

	// Caller builds the caller of a call. Its grant is then narrowed by Scopes, which may be nil.
	Caller    func(context.Context, capability.Claims) (capability.Caller[V], error)
	Scopes    *Scopes
	MapError  func(error) *capability.Error
	Hook      capability.Hook
	Questions Questions
	Log       *slog.Logger
}

// A Call is one call of an operation.
type Call struct {
	Claims    capability.Claims
	Arguments []byte
	// Unreadable is why the protocol could not give the arguments, or nil.
	Unreadable error
	// Human reaches the user by the protocol's own means. It may be nil.
	Human Human
	// State comes with a call that is repeated once the user has been asked.
	State string
	// Encode makes the protocol's answer out of a pointer to the view. Its error fails the call.
	Encode func(view any) error

	object map[string]any // the arguments, if they came through [Call.SetObject]
}

// An Outcome is a success, a failure, or a failure with a question for the human.
type Outcome struct {
	Failure  *capability.Error
	Cause    error
	Question *Asked
}

// Run passes a call through the hook, the schema and the gates, to its handler.
func (s *Service[V]) Run(ctx context.Context, op *Operation[V], c Call) Outcome {
	return s.observe(ctx, capability.Call{User: c.Claims.Subject, Name: op.Name, Arguments: c.Arguments}, func(ctx context.Context, veto error) Outcome {
		asker := &Asker{Human: c.Human, questions: s.Questions, user: c.Claims.Subject, state: c.State}
		err := cmp.Or(veto, c.Unreadable)
		if err == nil {
			err = s.attempt(ctx, op, c, asker)
		}
		if err == nil {
			return Outcome{}
		}
		return Outcome{s.Explain(ctx, op.Name, err), err, asker.pending}
	})
}

// Refused tells the hook of a call that has been turned away before it got to [Service.Run].
func (s *Service[V]) Refused(ctx context.Context, user, name string, failure *capability.Error, cause error) {
	s.observe(ctx, capability.Call{User: user, Name: name}, func(context.Context, error) Outcome { return Outcome{Failure: failure, Cause: cause} })
}

func (s *Service[V]) observe(ctx context.Context, call capability.Call, run func(ctx context.Context, veto error) Outcome) (out Outcome) {
	var done func(capability.Outcome)
	var veto error
	began := time.Now()
	defer func() {
		if done != nil {
			defer s.Recover(ctx, call.Name, func(error) {}) // the outcome stands
			done(capability.Outcome{Code: out.code(), Err: out.Cause, Duration: time.Since(began)})
		}
	}()
	defer s.Recover(ctx, call.Name, func(cause error) { out = Outcome{Failure: ErrInternal, Cause: cause} })
	if call.Surface = s.Surface; s.Hook != nil {
		var next context.Context
		if next, done, veto = s.Hook(ctx, call); next != nil {
			return run(next, veto)
		}
	}
	return run(ctx, veto)
}

func (o Outcome) code() string {
	switch {
	case o.Question != nil:
		return capability.CodeApprovalAsked
	case o.Failure != nil:
		return o.Failure.Code
	}
	return ""
}

// Recover logs a panic and calls then. It must be deferred.
func (s *Service[V]) Recover(ctx context.Context, name string, then func(cause error)) {
	if cause := recover(); cause != nil {
		s.Log.ErrorContext(ctx, s.Package+": panic", "name", name, "panic", cause, "stack", string(debug.Stack()))
		then(fmt.Errorf("panic: %v", cause))
	}
}

func (s *Service[V]) attempt(ctx context.Context, op *Operation[V], c Call, asker *Asker) (err error) {
	if asker.arguments, err = op.Input.checkArguments(&c); err != nil {
		return InvalidInput(err)
	}
	bound, err := op.decode(asker.arguments)
	if err != nil {
		return InvalidInput(err)
	}
	held := slices.Clone(c.Claims.Scopes) // the app may change its copy
	caller, err := s.Caller(ctx, c.Claims)
	if err != nil {
		return fmt.Errorf("building the caller: %w", err)
	}
	if caller.Grant != nil && s.Scopes != nil {
		caller.Grant = narrowed{caller.Grant, s.Scopes, held}
	}
	view, err := bound(context.WithValue(ctx, askerKey{}, asker), ctx, caller)
	if err != nil {
		return err
	}
	if err := c.Encode(view); err != nil {
		return fmt.Errorf("encoding the output: %w", err)
	}
	return nil
}

// Listing returns a test of whether a user's grant holds a permission. It goes by the grant alone,
// so that a client can see what a further scope would bring.
func (s *Service[V]) Listing(ctx context.Context, claims capability.Claims) (func(capability.Permission) (bool, error), error) {
	caller, err := s.Caller(ctx, claims)
	if err != nil && s.Explain(ctx, "the listing", err).Code != capability.CodeForbidden {
		return nil, ErrInternal
	}
	known := map[capability.Permission]bool{}
	return func(p capability.Permission) (held bool, failure error) {
		held, asked := known[p]
		if !asked && err == nil && caller.Grant != nil {
			held, failure = caller.Grant.Holds(ctx, p)
			known[p] = held
		}
		return held, failure
	}, nil
}
