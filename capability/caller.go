package capability

import (
	"context"
	"errors"
	"slices"
)

// The two refusals. Test for them with errors.Is.
var (
	ErrForbidden      = errors.New("forbidden")
	ErrApprovalDenied = errors.New("approval denied")
)

// A Caller is who runs a capability, and with what authority. A missing Grant
// refuses every contract, and a missing Approval every one that needs approval.
type Caller[V any] struct {
	Viewer   V
	Grant    Grant
	Approval Approval
}

// A Grant says which permissions a caller holds. It is asked about [Public] too.
type Grant interface {
	Holds(context.Context, Permission) (bool, error)
}

// An Approval says whether a human agrees to one call.
type Approval interface {
	Approve(context.Context, Request) (bool, error)
}

// A Request is the call that an [Approval] is asked about.
type Request struct {
	Name  string // the contract's name
	Input any    // a value of the contract's input type
	// Preview says what is about to happen, if the capability has [Capability.WithPreview].
	Preview string
}

// FromPermissions returns a grant that holds the given permissions and [Public].
func FromPermissions(held ...Permission) Grant { return permissions(slices.Clone(held)) }

type permissions []Permission

func (held permissions) Holds(_ context.Context, p Permission) (bool, error) {
	return p == Public || slices.Contains(held, p), nil
}

var (
	// AllowAll approves every call. It suits a web page or a command line, where
	// the click is the approval, and never a route that an agent calls.
	AllowAll Approval = fixedAnswer(true)
	// DenyAll approves no call.
	DenyAll Approval = fixedAnswer(false)
)

type fixedAnswer bool

func (a fixedAnswer) Approve(context.Context, Request) (bool, error) { return bool(a), nil }
