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

// WithPreview returns c with a step that says what a call is about to do, such as "Delete ticket
// 'Printer on fire' and its 3 comments". It must check the viewer's access, and must change nothing.
//
// It runs after the grant, and its text goes to the approval; if it fails, nobody is asked. After an approval
// it runs again, and a call whose text has changed is refused. Give adapters the Contract of the result.
//
// It panics if the contract needs no approval.
func (c Capability[V, In, Out]) WithPreview(describe func(ctx context.Context, viewer V, in In) (string, error)) Capability[V, In, Out] {
	if describe == nil || !c.contract.spec.NeedsApproval {
		panic(fmt.Errorf("capability: a preview of %q needs a function, and a contract that needs approval", c.contract.name))
	}
	c.contract.preview = new(preview[In](func(ctx context.Context, viewer any, in In) (string, error) {
		typed, ok := viewer.(V)
		if !ok && viewer != nil {
			return "", fmt.Errorf("capability: the preview of %q takes no viewer of type %T", c.contract.name, viewer)
		}
		return describe(ctx, typed, in)
	}))
	return c
}

// A preview takes any viewer, since a contract does not know that type.
type preview[In any] func(ctx context.Context, viewer any, in In) (string, error)

// Contract returns the contract that c implements, with its preview.
func (c Capability[V, In, Out]) Contract() Contract[In, Out] { return c.contract }

// Run asks the grant, then the approval if the contract needs it, then calls
// the handler. A refusal wraps [ErrForbidden] or [ErrApprovalDenied].
func (c Capability[V, In, Out]) Run(ctx context.Context, caller Caller[V], in In) (Out, error) {
	if err := check(ctx, c.contract, caller, in); err != nil {
		var none Out
		return none, err
	}
	return c.handler(ctx, caller.Viewer, in)
}
