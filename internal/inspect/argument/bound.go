package argument

import (
	"go/token"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// negativeBounds returns the first place at which each argument, if it is -1, gets to be a bound of a slice.
func (h *handler) negativeBounds() (found []model.NamedRead) {
	if h.Use.ValidatedAt != nil || CallsValidator(h.Run) {
		return nil
	}
	for _, bound := range h.Run.Bounds {
		for _, name := range h.numbersIn(bound.Value) {
			isKnown := slices.ContainsFunc(found, func(old model.NamedRead) bool { return old.Name == name })
			if !isKnown && h.admitsNegative(name) && !h.testsSign(name, bound.Time) && h.getsNegative(bound, name) {
				found = append(found, model.NamedRead{Site: surface.Plain(bound.Site), Name: name})
			}
		}
	}
	return found
}

// numbersIn returns the signed arguments that v may be, or be the lesser or a sum of.
func (h *handler) numbersIn(v *flow.Value) (names []string) {
	for _, leaf := range v.Leaves() {
		switch name := h.Use.NameOf(leaf); {
		case name != "" && name != flow.Hole && isSigned(leaf.Type.Deref()):
			names = append(names, name)
		case leaf.From() != nil && leaf.From().ID == "min":
			for _, operand := range leaf.From().Args {
				names = append(names, h.numbersIn(operand)...)
			}
		}
	}
	return names
}

func isSigned(t *summary.Type) bool {
	return t != nil && (t.Kind == summary.Float || t.Kind == summary.Int && !strings.HasPrefix(t.Basic, "uint"))
}

// admitsNegative reports whether a negative argument gets to the handler.
func (h *handler) admitsNegative(name string) bool {
	if h.rewrites([]string{name}) || slices.ContainsFunc(h.middleware, func(use *surface.ArgumentUse) bool { return use == nil || use.ValidatedAt != nil }) {
		return false
	}
	if !h.Validated() && !h.serversValidate() {
		return true
	}
	property := h.schema.Get("properties", name)
	isLimited := slices.ContainsFunc([]string{"minimum", "exclusiveMinimum", "enum", "const"}, func(key string) bool { return property.Get(key) != nil })
	return property != nil && property.Known() && !isLimited
}

// testsSign reports whether the run has compared an argument with zero or one by some time. What it made of that may be lost from the trace.
func (h *handler) testsSign(name string, by int64) bool {
	for i, branch := range h.Run.Tests {
		test := branch.Test
		if h.Run.TestTimes[i] > by || test.Kind != flow.Operation || test.Op == token.EQL || orderOf(test.Op, true) == nil {
			continue
		}
		for side, operand := range test.Args {
			if other := test.Args[1-side]; other.Scalar() && !other.Soft && other.Int <= 1 && slices.Contains(h.numbersIn(operand), name) {
				return true
			}
		}
	}
	return false
}

// getsNegative reports whether a run with -1 for an argument gets to a bound, past tests of it that are all understood, and the bound is -1 then.
func (h *handler) getsNegative(bound *flow.Bound, name string) bool {
	negative, understood := &flow.Value{Kind: flow.Int, Int: -1}, true
	isNegative := func(w *flow.World, v *flow.Value) bool { return slices.Equal(w.Values(v), []*flow.Value{negative}) }
	world := &flow.World{OfRequest: true, Suppose: func(w *flow.World, v *flow.Value) *flow.Value {
		switch c := v.From(); {
		case h.Use.NameOf(v) == name && isSigned(v.Type.Deref()):
			return negative
		case v.Kind == flow.Operation && len(v.Args) == 2 && isNegative(w, v.Args[0]) && isCount(v.Args[1]):
			return orderOf(v.Op, true)
		case v.Kind == flow.Operation && len(v.Args) == 2 && isNegative(w, v.Args[1]) && isCount(v.Args[0]):
			return orderOf(v.Op, false)
		case c == nil || !slices.ContainsFunc(c.Args, func(arg *flow.Value) bool { return isNegative(w, arg) }):
		case c.ID == "min":
			return negative
		case v.Type != nil && (v.Type.Kind == summary.Bool || v.Type.Is("error") && c.Recv == "" && !surface.MakesError(c)):
			understood = false // a library may be judging it
		}
		return nil
	}}
	return world.HoldsBelow(bound.Cond, h.Run.Cond) != flow.No && slices.ContainsFunc(bound.Value.Options(bound.Cond), func(option flow.Alt) bool {
		return world.HoldsBelow(option.When, bound.Cond) != flow.No && slices.Contains(world.Values(option.Value), negative)
	}) && understood
}

// isCount reports whether v is a length, which is more than any negative number.
func isCount(v *flow.Value) bool {
	return v.Kind == flow.Length || v.Kind == flow.Int && v.Soft && v.Int >= 0
}

// orderOf returns the outcome of comparing two numbers that differ, or nil for another operation.
func orderOf(op token.Token, firstIsLess bool) *flow.Value {
	switch op {
	case token.LSS, token.LEQ:
		return flow.NewBool(firstIsLess)
	case token.GTR, token.GEQ:
		return flow.NewBool(!firstIsLess)
	case token.EQL:
		return flow.NewBool(false)
	}
	return nil
}
