package provenance

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// from returns the step before s.
func (s *Step) from(v *flow.Value, link Link) Step {
	return Step{Item: flow.Item{Value: v}, At: s.At, Link: link, Next: s}
}

// visitEarlier visits all that the value of a step is directly made of. Like the others here, it reports whether the search goes on.
func (s *search) visitEarlier(step *Step) bool {
	v := step.Value
	for i, arg := range v.Args {
		if !s.visit(step.from(arg, linkOf(v, i))) {
			return false
		}
	}
	if v.Kind == flow.Choice && !s.visitAlternatives(step) || v.Kind == flow.Result && !s.visitOperands(step) {
		return false
	}
	hasContents := step.At.Cond != nil && (v.Obj != nil || v.Kind == flow.List)
	return !hasContents || s.visitContents(step)
}

func (s *search) visitAlternatives(step *Step) bool {
	return !slices.ContainsFunc(step.Value.Options(step.At.Cond), func(alt flow.Alt) bool {
		return !s.visit(Step{Item: flow.Item{Value: alt.Value, When: alt.When}, At: step.At, Link: Alternative, Next: step})
	})
}

func (s *search) visitOperands(step *Step) bool {
	c := step.Value.Call
	for i, arg := range c.Args {
		if !s.visit(Step{Item: flow.Item{Value: arg}, At: c.Site, Link: Operand, Index: i, Next: step}) {
			return false
		}
	}
	return c.Fn == nil || s.visit(step.from(c.Fn, Input))
}

func (s *search) visitTests(step *Step) bool {
	for c := range choosers(step) {
		if !s.visit(Step{Item: flow.Item{Value: c.Test, When: c}, At: step.At, Link: Test, Next: step}) {
			return false
		}
	}
	return true
}

// linkOf tells what Args[i] is to v.
func linkOf(v *flow.Value, i int) Link {
	switch {
	case v.Kind == flow.Box, v.Kind == flow.Cast, v.Kind == flow.Setting, v.Overflow() != nil:
		return Alternative
	case v.Kind == flow.Concat, v.Kind == flow.Tuple:
		return Part
	case v.Kind == flow.Func:
		return Captured
	case v.Kind != flow.Field && v.Kind != flow.Element && v.Kind != flow.HasKey:
		return Input
	case i == 0:
		return Container
	}
	return Key
}

func (s *search) visitContents(step *Step) bool {
	v, at := step.Value, step.At
	if v.Kind == flow.Pointer {
		if v = at.Deref(v); v.Kind != flow.Struct {
			return s.visit(step.from(v, Content))
		}
	}
	if v.Kind == flow.List || v.Kind == flow.Struct && v.Type != nil && v.Type.Kind == summary.Array {
		return !slices.ContainsFunc(at.Items(v), func(item flow.Item) bool { return !s.visit(Step{Item: item, At: at, Link: Content, Next: step}) })
	}
	entries, _ := at.Entries(v)
	if slices.ContainsFunc(entries, func(entry flow.Entry) bool { return !s.visit(step.from(entry.Key, Key)) }) {
		return false
	}
	for _, entry := range append(entries, at.Fields(v)...) {
		if !s.visit(Step{Item: flow.Item{Value: entry.Value, When: entry.When}, At: at, Link: Content, Name: entry.Key.Unbox().Text, Next: step}) {
			return false
		}
	}
	whole := at.Whole(v) // it may have been changed since
	return v.Kind != flow.Struct || whole.IsNil() || s.visit(step.from(whole, Input))
}
