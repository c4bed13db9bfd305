package capability

import (
	"context"
	"errors"
	"fmt"
)

// A Capability is a contract with its one handler. V is the app's viewer type.
type Capability[V, In, Out any] struct {
	contract Contract[In, Out]
	handler  func(context.Context, V, In) (Out, error)
}

// Implement joins a contract and its handler. It panics if either is missing.
func Implement[V, In, Out any](c Contract[In, Out], handler func(ctx context.Context, viewer V, in In) (Out, error)) Capability[V, In, Out] {
	if c.name == "" {
		panic(errors.New("capability: Implement needs a contract from DefineContract"))
	}
	if handler == nil {
		panic(fmt.Errorf("capability: contract %q has no handler", c.name))
	}
	return Capability[V, In, Out]{c, handler}
}

// Contract returns the contract that c implements.
func (c Capability[V, In, Out]) Contract() Contract[In, Out] { return c.contract }

// Run asks the grant, then the approval if the contract needs it, then calls
// the handler. A refusal wraps [ErrForbidden] or [ErrApprovalDenied].
func (c Capability[V, In, Out]) Run(ctx context.Context, caller Caller[V], in In) (Out, error) {
	if err := c.contract.check(ctx, caller.Grant, caller.Approval, in); err != nil {
		var none Out
		return none, err
	}
	return c.handler(ctx, caller.Viewer, in)
}
