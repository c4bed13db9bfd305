package surface

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
)

// isNil tells whether the tests on the way to cond have found err to be nil.
func isNil(cond *flow.Cond, err *flow.Value) flow.Answer {
	if holds, decided := cond.Decides(&flow.Value{Kind: flow.Operation, Op: token.EQL, Args: []*flow.Value{err, flow.Nil()}}); decided {
		return flow.AnswerOf(holds)
	}
	return flow.Maybe
}

// ErrorOptions returns the errors other than nil that err may be under a condition.
func ErrorOptions(err *flow.Value, at *flow.Cond) []flow.Alt {
	var options []flow.Alt
	for _, alt := range err.Options(at) {
		switch v := alt.Value; {
		case v.Kind == flow.Cast && v.Args[0].Kind != flow.Zero:
			options = append(options, ErrorOptions(v.Args[0], alt.When)...)
		case v.Overflow() != nil:
			for _, more := range v.Overflow() {
				options = append(options, ErrorOptions(more, alt.When)...)
			}
		case v.Kind != flow.Zero:
			options = append(options, alt)
		}
	}
	return options
}

func errorLeaves(err *flow.Value) []*flow.Value {
	var leaves []*flow.Value
	for _, alt := range ErrorOptions(err, nil) {
		leaves = append(leaves, alt.Value)
	}
	return leaves
}

// MakesError reports whether a call only builds an error from its arguments.
func MakesError(c *flow.Call) bool {
	return c.ID == "fmt.Errorf" || c.Recv == "" && names.ErrorPackage.In(c.Pkg)
}

// Wrapped returns the errors that err was built from, or that a function called by reflection returned as err.
func Wrapped(err *flow.Value) []flow.Alt {
	call := err.From()
	if call == nil {
		return nil
	}
	var wrapped []flow.Alt
	if call.ID == "reflect.Value.Interface" {
		for _, result := range reflectedResults(call) {
			if result.Kind == flow.Tuple {
				wrapped = append(wrapped, ErrorOptions(result.Args[len(result.Args)-1], call.Cond)...)
			}
		}
		return wrapped
	}
	if !MakesError(call) {
		return nil
	}
	for _, arg := range call.Args {
		parts := []flow.Item{{Value: arg}}
		if arg.Kind == flow.List {
			parts = call.Items(arg)
		}
		for _, part := range parts {
			v := part.Value
			if text := v.From(); text != nil && text.Name == "Error" {
				v = text.Receiver()
			}
			if IsError(v) {
				wrapped = append(wrapped, ErrorOptions(v, call.Cond)...)
			}
		}
	}
	return wrapped
}

// IsError reports whether v is known to be of the type error.
func IsError(v *flow.Value) bool {
	return slices.ContainsFunc(errorLeaves(v), func(leaf *flow.Value) bool { return leaf.Type != nil && leaf.Type.ID == "error" })
}
