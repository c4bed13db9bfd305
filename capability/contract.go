// Package capability describes a use-case once, as a contract, and puts the
// same two gates in front of it for every adapter: a grant, which says what the
// caller may do, and an approval, which says that a human wants it done.
//
// Access to a single object is not decided here. The handler passes the viewer
// on to the module that owns the object.
package capability

import (
	"errors"
	"fmt"
	"strings"
)

// A Permission names a kind of action, as "resource:action". The module that
// owns the resource exports it as a constant.
type Permission string

// Public is the permission of a contract that any caller with a grant may run.
const Public Permission = "public"

// A Spec says what a use-case does and what it takes to run it.
type Spec struct {
	Description string
	Permission  Permission

	ReadOnly      bool // changes nothing
	Destructive   bool // may remove or overwrite what cannot be restored
	NeedsApproval bool // a human must agree to each call
}

// A Contract is a use-case's name, [Spec], and input and output types.
type Contract[In, Out any] struct {
	name    string
	spec    Spec
	preview *preview[In] // set in the contract of a capability that has one
}

// DefineContract returns a contract. Contracts are declared at package level,
// so like regexp.MustCompile it panics on a faulty one: one with no name,
// description or permission, or one both read-only and destructive.
func DefineContract[In, Out any](name string, spec Spec) Contract[In, Out] {
	if err := validate(name, spec); err != nil {
		panic(fmt.Errorf("capability: contract %q %w", name, err))
	}
	return Contract[In, Out]{name: name, spec: spec}
}

func validate(name string, spec Spec) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("has no name")
	case strings.TrimSpace(spec.Description) == "":
		return errors.New("has no description")
	case strings.TrimSpace(string(spec.Permission)) == "":
		return errors.New("has no permission")
	case spec.ReadOnly && spec.Destructive:
		return errors.New("is both read-only and destructive")
	}
	return nil
}

// Name returns the name that clients know the use-case by.
func (c Contract[In, Out]) Name() string { return c.name }

// Spec returns the contract's description, permission and flags.
func (c Contract[In, Out]) Spec() Spec { return c.spec }
