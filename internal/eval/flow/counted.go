package flow

// Counted returns v as a step through a list that a [Model] knows to be finite,
// so that a loop which compares it with nil is unrolled.
func (v *Value) Counted() *Value {
	step := *v
	step.counted = true
	return &step
}
