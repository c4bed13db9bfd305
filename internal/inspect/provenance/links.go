package provenance

import (
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// from returns the step before s.
func (s *Step) from(v *flow.Value, link Link) Step {
	return Step{Item: flow.Item{Value: v}, At: s.At, Link: link, Next: s}
}

// earlier returns the steps to all that the value of s is directly made of.
func (s *Step) earlier() []Step {
	v := s.Value
	steps := make([]Step, 0, len(v.Args)+len(v.Alts))
	for i, arg := range v.Args {
		steps = append(steps, s.from(arg, linkOf(v, i)))
	}
	switch v.Kind {
	case flow.Choice:
		for _, alt := range v.Options(s.At.Cond) {
			steps = append(steps, Step{Item: flow.Item{Value: alt.Value, When: alt.When}, At: s.At, Link: Alternative, Next: s})
		}
	case flow.Result:
		for i, arg := range v.Call.Args {
			steps = append(steps, Step{Item: flow.Item{Value: arg}, At: v.Call.Site, Link: Operand, Index: i, Next: s})
		}
		if v.Call.Fn != nil {
			steps = append(steps, s.from(v.Call.Fn, Input))
		}
	}
	if s.At.Cond != nil && (v.Obj != nil || v.Kind == flow.List) {
		steps = s.appendContents(steps)
	}
	return steps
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

func (s *Step) appendContents(steps []Step) []Step {
	v, at := s.Value, s.At
	if v.Kind == flow.Pointer {
		if v = at.Deref(v); v.Kind != flow.Struct {
			return append(steps, s.from(v, Content))
		}
	}
	if v.Kind == flow.List || v.Kind == flow.Struct && v.Type != nil && v.Type.Kind == summary.Array {
		for _, item := range at.Items(v) {
			steps = append(steps, Step{Item: item, At: at, Link: Content, Next: s})
		}
		return steps
	}
	entries, _ := at.Entries(v)
	for _, entry := range entries {
		steps = append(steps, s.from(entry.Key, Key))
	}
	for _, entry := range append(entries, at.Fields(v)...) {
		steps = append(steps, Step{Item: flow.Item{Value: entry.Value, When: entry.When}, At: at, Link: Content, Name: entry.Key.Unbox().Text, Next: s})
	}
	if whole := at.Whole(v); v.Kind == flow.Struct && !whole.IsNil() {
		steps = append(steps, s.from(whole, Input)) // it has been changed since
	}
	return steps
}
