package capability

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync/atomic"
)

// check is the one place where the gates are asked. A gate's error refuses,
// whatever it answers beside it.
func (c Contract[In, Out]) check(ctx context.Context, grant Grant, approval Approval, in In) error {
	if c.name == "" {
		return errors.New("capability: the contract does not come from DefineContract")
	}
	if grant == nil {
		return fmt.Errorf("%s: %w: the caller has no grant", c.name, ErrForbidden)
	}
	if a, ok := grant.(*admission); ok && a.contract != any(c) {
		return fmt.Errorf("%s: %w: the caller was admitted to %s only", c.name, ErrForbidden, a.request.Name)
	}
	held, err := grant.Holds(ctx, c.spec.Permission)
	if err != nil {
		return fmt.Errorf("%s: asking the grant: %w", c.name, err)
	}
	if !held {
		return fmt.Errorf("%s: %w: needs %s", c.name, ErrForbidden, c.spec.Permission)
	}

	if !c.spec.NeedsApproval {
		return nil
	}
	if approval == nil {
		return fmt.Errorf("%s: %w: the caller has no approval", c.name, ErrApprovalDenied)
	}
	approved, err := approval.Approve(ctx, Request{c.name, in})
	if err != nil {
		return fmt.Errorf("%s: asking for approval: %w", c.name, err)
	}
	if !approved {
		return fmt.Errorf("%s: %w", c.name, ErrApprovalDenied)
	}
	return nil
}

// Admit is for adapters that ask the gates before they call code of the app. It
// asks them as [Capability.Run] does, and returns a caller with which Run asks
// nobody again. That caller runs no other contract, and where the contract needs
// approval, it runs once and with this input.
func Admit[V, In, Out any](ctx context.Context, c Contract[In, Out], caller Caller[V], in In) (Caller[V], error) {
	if err := c.check(ctx, caller.Grant, caller.Approval, in); err != nil {
		return Caller[V]{}, err
	}
	a := &admission{contract: c, permission: c.spec.Permission, request: Request{c.name, in}}
	a.approved.Store(c.spec.NeedsApproval)
	return Caller[V]{Viewer: caller.Viewer, Grant: a, Approval: a}, nil
}

// An admission is the grant and the approval of a caller that passed the gates.
type admission struct {
	contract   any // a Contract, so that comparing it compares the types too
	permission Permission
	request    Request
	approved   atomic.Bool
}

func (a *admission) Holds(_ context.Context, p Permission) (bool, error) {
	return p == a.permission, nil
}

func (a *admission) Approve(_ context.Context, r Request) (bool, error) {
	return reflect.DeepEqual(r, a.request) && a.approved.Swap(false), nil
}
