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
func check[V, In, Out any](ctx context.Context, c Contract[In, Out], caller Caller[V], in In) error {
	grant := caller.Grant
	if c.name == "" {
		return errors.New("capability: the contract does not come from DefineContract")
	}
	if grant == nil {
		return fmt.Errorf("%s: %w: the caller has no grant", c.name, ErrForbidden)
	}
	if a, ok := grant.(*admission); ok && a.contract != any(c.bare()) {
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
	return approve(ctx, c, caller, in)
}

func approve[V, In, Out any](ctx context.Context, c Contract[In, Out], caller Caller[V], in In) (err error) {
	describe := c.preview
	switch approval := caller.Approval.(type) {
	case nil:
		return fmt.Errorf("%s: %w: the caller has no approval", c.name, ErrApprovalDenied)
	case fixedAnswer:
		describe = nil // nobody would read it
	case *admission:
		if describe != nil && !approval.previewed {
			return fmt.Errorf("capability: %q was approved without its preview; give the adapter the capability's Contract()", c.name)
		}
		describe = nil
	}

	request := Request{Name: c.name, Input: in}
	if describe != nil {
		if request.Preview, err = (*describe)(ctx, caller.Viewer, in); err != nil {
			return err
		}
	}
	if approved, err := caller.Approval.Approve(ctx, request); err != nil {
		return fmt.Errorf("%s: asking for approval: %w", c.name, err)
	} else if !approved {
		return fmt.Errorf("%s: %w", c.name, ErrApprovalDenied)
	}
	if describe != nil {
		if now, err := (*describe)(ctx, caller.Viewer, in); err != nil {
			return err
		} else if now != request.Preview {
			return fmt.Errorf("%s: %w: what it would do has changed since the user was asked", c.name, ErrApprovalDenied)
		}
	}
	return nil
}

// bare returns the contract as it was defined.
func (c Contract[In, Out]) bare() Contract[In, Out] {
	c.preview = nil
	return c
}

// Admit is for adapters that ask the gates before they call code of the app. It
// asks them as [Capability.Run] does, and returns a caller with which Run asks
// nobody again. That caller runs no other contract, and where the contract needs
// approval, it runs once and with this input.
func Admit[V, In, Out any](ctx context.Context, c Contract[In, Out], caller Caller[V], in In) (Caller[V], error) {
	if err := check(ctx, c, caller, in); err != nil {
		return Caller[V]{}, err
	}
	a := &admission{contract: c.bare(), permission: c.spec.Permission, request: Request{Name: c.name, Input: in}, previewed: c.preview != nil}
	a.approved.Store(c.spec.NeedsApproval)
	return Caller[V]{Viewer: caller.Viewer, Grant: a, Approval: a}, nil
}

// An admission is the grant and the approval of a caller that passed the gates.
type admission struct {
	contract   any // a Contract, so that comparing it compares the types too
	permission Permission
	request    Request
	previewed  bool
	approved   atomic.Bool
}

func (a *admission) Holds(_ context.Context, p Permission) (bool, error) {
	return p == a.permission, nil
}

func (a *admission) Approve(_ context.Context, r Request) (bool, error) {
	return reflect.DeepEqual(r, a.request) && a.approved.Swap(false), nil
}
