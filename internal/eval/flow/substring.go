package flow

import "go/token"

// longest returns the most elements that x[low:high] can have, or 0 if that is not known. A bound may be nil.
func longest(low, high *Value) int64 {
	if high != nil {
		return upperBound(high)
	}
	if low != nil && low.Kind == Operation && low.Op == token.SUB && low.Args[0].Kind == Length {
		return upperBound(low.Args[1])
	}
	return 0
}

// upperBound reads a constant, or a constant that is cut down to a length by min or by a branch.
func upperBound(v *Value) int64 {
	candidates := v.Leaves()
	if call := v.From(); call != nil && call.ID == "min" {
		candidates = call.Args
	}
	var bound int64
	for _, candidate := range candidates {
		if candidate.Kind == Int {
			bound = max(bound, candidate.Int)
		}
	}
	return bound
}

// Base returns the value that a library made, if o is a part of what that points to. Otherwise it is nil.
func (o *Object) Base() *Value {
	if root := o.Root(); root.symbolic {
		return root.base
	}
	return nil
}
