// Package serve is what all adapters share: the schemas, the guard, the gates, the hook and the errors.
// An adapter adds only its protocol.
package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve/tags"
)

// An Operation is a contract with its handler, ready to be called with JSON.
type Operation[V any] struct {
	Name          string
	Spec          capability.Spec
	Input, Output *Schema
	In, View      reflect.Type
	// HoldsFiles says that the view may.
	HoldsFiles bool
	// Fault is that of its definition. It is reported when the operation is served.
	Fault error

	// decode turns arguments that fit the input schema into a call ready to run.
	decode func(arguments []byte) (boundCall[V], error)
}

// A boundCall asks the gates, runs the handler on one input, and returns a pointer to the view.
// The gates get a context of their own, since only they may reach the human.
type boundCall[V any] func(gates, ctx context.Context, caller capability.Caller[V]) (view any, err error)

// NewOperation asks the grant and the approval once, before it calls the handler. The caller that it passes on satisfies this contract only.
func NewOperation[V, In, Out, View any](c capability.Contract[In, Out], handler func(context.Context, capability.Caller[V], In) (View, error)) Operation[V] {
	op := Operation[V]{Name: c.Name(), Spec: c.Spec(), In: reflect.TypeFor[In](), View: reflect.TypeFor[View]()}
	if handler == nil {
		return op.Faulty("has no handler")
	}
	var err error
	if op.Input, err = inputSchema(op.In); err != nil {
		return op.Faulty("input: %w", err)
	}
	if op.Output, err = outputSchema(op.View); err != nil {
		return op.Faulty("output: %w", err)
	}
	op.HoldsFiles, op.decode = holdsFiles(op.View), decoder(c, handler)
	return op
}

// Gated is like [NewOperation] for code that has a schema of its own. Its handler is given the arguments as they came.
func Gated[V, View any](name string, spec capability.Spec, handler func(context.Context, V) (View, error)) Operation[V] {
	c := capability.DefineContract[json.RawMessage, View](name, spec)
	return Operation[V]{Name: name, Spec: spec, decode: decoder(c, func(ctx context.Context, caller capability.Caller[V], _ json.RawMessage) (View, error) {
		return handler(ctx, caller.Viewer)
	})}
}

func decoder[V, In, Out, View any](c capability.Contract[In, Out], handler func(context.Context, capability.Caller[V], In) (View, error)) func([]byte) (boundCall[V], error) {
	return func(arguments []byte) (boundCall[V], error) {
		var in In
		if err := DecodeExact(arguments, &in); err != nil {
			return nil, err
		}
		return func(gates, ctx context.Context, caller capability.Caller[V]) (any, error) {
			admitted, err := capability.Admit(gates, c, caller, in)
			if err != nil {
				return nil, err
			}
			view, err := handler(ctx, admitted, in)
			return &view, err // a pointer, so that marshalers on pointer receivers apply
		}, nil
	}
}

// Faulty returns op with a fault, unless it has one.
func (op Operation[V]) Faulty(format string, args ...any) Operation[V] {
	if op.Fault == nil {
		op.Fault = fmt.Errorf(format, args...)
	}
	return op
}

var (
	validName   = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,128}$`)
	reservedIDs = []string{"jira", "slack", "outlook", "registry"}
)

// IsReserved reports whether no server or tool may have a name.
func IsReserved(name string) bool { return slices.Contains(reservedIDs, strings.ToLower(name)) }

// Check returns the fault of op or of its name, or nil.
func (op Operation[V]) Check() error {
	switch {
	case op.Fault != nil:
		return op.Fault
	case !validName.MatchString(op.Name):
		return errors.New("is an invalid name: use 1 to 128 ASCII letters, digits, '_', '-' or '.'")
	case IsReserved(op.Name):
		return errors.New("is a reserved id")
	}
	return nil
}

// CheckAll returns every fault of a server's name, version and operations at once.
func CheckAll[V any](name, version string, ops []*Operation[V]) error {
	var faults []error
	if name == "" || IsReserved(name) {
		faults = append(faults, fmt.Errorf("server name %q is empty or a reserved id", name))
	}
	if tags.Major(version) == "" {
		faults = append(faults, fmt.Errorf("version %q is not a semantic version such as 1.0.0", version))
	}
	for i, op := range ops {
		if err := op.Check(); err != nil {
			faults = append(faults, fmt.Errorf("%q %w", op.Name, err))
		} else if slices.ContainsFunc(ops[:i], func(other *Operation[V]) bool { return other.Name == op.Name }) {
			faults = append(faults, fmt.Errorf("%q is served twice", op.Name))
		}
	}
	return errors.Join(faults...)
}
