package flow

import "github.com/mcplint/mcplint/internal/summary"

// A trial runs a handler again with one text for an argument. That text, and each constant that is
// computed from it, has the label FromTrial. The evaluator leaves such computing to the function that it is given.

// Try runs body. Each labelled value that an instruction gives is replaced by what compute makes of it.
func (m *Machine) Try(compute func(*Value) *Value, body func()) {
	m.compute = compute
	defer func() { m.compute = nil }()
	body()
}

func (m *Machine) computed(v *Value) *Value {
	if m.compute == nil || v.Scalar() || !v.Has(FromInput|FromTrial) {
		return v
	}
	return m.compute(v)
}

// Tried marks a new constant as what a trial has computed for v, which may be nil.
func Tried(constant, v *Value) *Value {
	constant.labels, constant.counted = FromTrial, true
	if v != nil {
		constant.Args, constant.Origin = []*Value{v}, v.Origin
	}
	return constant
}

func isTried(v *Value) bool { return v.Has(FromTrial) }

func triedInt[N int | rune | byte](n N) *Value { return Tried(&Value{Kind: Int, Int: int64(n)}, nil) }

// runesOf returns an iterator over a text of a trial.
func (m *Machine) runesOf(text *Value, t *summary.Type) *Value {
	iterator := NewTuple(text)
	iterator.Type = t
	for i, r := range text.Text {
		iterator.Args = append(iterator.Args, triedInt(i), triedInt(r))
		iterator.Alts = append(iterator.Alts, Alt{When: m.site.Cond})
	}
	return iterator
}

// Cleaned is the Text of a Concat that path.Join has made.
const Cleaned = "cleaned"
