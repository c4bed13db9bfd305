package flow

import "slices"

// Choose returns the value that is one of alts, of which there is at least one.
func Choose(alts ...Alt) *Value {
	first := alts[0].Value
	if !slices.ContainsFunc(alts[1:], func(alt Alt) bool { return !same(alt.Value, first) || alt.Value.Soft && !first.Soft }) {
		return first
	}
	if first.Kind == Tuple {
		return chooseTuple(alts)
	}
	var room [maxAlts + 1]Alt
	var again [2 * maxAlts]repeat
	c := chooser{alts: room[:0], repeats: again[:0], rest: -1}
	soft := false
	for _, alt := range alts {
		soft = soft || alt.Value.Soft
		if c.labels |= alt.Value.Labels(); alt.Value.Kind != Choice {
			c = c.add(alt.Value, alt.When, nil)
			continue
		}
		for _, inner := range alt.Value.Alts {
			switch {
			case inner.When.within(alt.When):
				c = c.add(inner.Value, inner.When, nil)
			case opposes(inner.When, alt.When):
			case len(alt.Value.Alts) > maxKeptApart:
				c = c.add(inner.Value, alt.When, nil)
			default:
				c = c.add(inner.Value, alt.When, inner.When)
			}
		}
	}
	switch {
	case len(c.alts) == 0:
		return first
	case len(c.alts) == 1 && c.alts[0].Value.Kind != List && soft:
		return soften(c.alts[0].Value)
	case len(c.alts) == 1 && c.alts[0].Value.Kind != List:
		return c.alts[0].Value
	}
	if c.joinRepeats(); slices.ContainsFunc(c.alts, func(alt Alt) bool { return alt.Value.Kind == List }) {
		return mergeLists(c.alts)
	}
	return &Value{Kind: Choice, Alts: slices.Clone(c.alts), Soft: soft, labels: c.labels}
}

// A chooser collects the alternatives of a choice, each value once.
type chooser struct {
	alts    []Alt
	repeats []repeat
	rest    int // the index of the alternative that stands for those that did not fit, or -1
	labels  Label
}

// A repeat is one more condition under which the value is alternative i.
type repeat struct {
	i    int
	when *Cond
}

// add appends v as an alternative under when and, if that is not nil, also.
func (c chooser) add(v *Value, when, also *Cond) chooser {
	when.effort.work++
	opaque := 0
	for i := max(0, len(c.alts)-2*maxAlts); i < len(c.alts); i++ {
		old := &c.alts[i]
		if same(old.Value, v) {
			if old.Value.opaque() && !old.Value.Has(FromRequest|FromCredential) && !isTidiedSetting(v) {
				old.When = Common(old.When, when) // cheaper, and nobody asks when it is that
			} else if !when.within(old.When) {
				c.repeats = append(c.repeats, repeat{i, andOrAlways(when, also)})
			}
			return c
		}
		if old.Value.opaque() {
			opaque++
		}
	}
	limit := maxAlts
	if v.Unbox().Kind == Func {
		limit = maxFuncs
	} else if when.effort.coarse && !callable(v) && !v.Has(FromCredential|FromViewer) {
		limit = maxCoarse
	}
	switch {
	case len(c.alts) < limit && (!v.opaque() || opaque < maxOpaque && v.Text != overflow):
		c.alts = append(c.alts, Alt{v, andOrAlways(when, also)})
	case c.rest < 0:
		c.rest = len(c.alts)
		c.alts = append(c.alts, Alt{&Value{Kind: Unknown, Text: overflow, Args: []*Value{v}, labels: c.labels}, when})
	default:
		old := &c.alts[c.rest]
		old.Value.Args, old.Value.labels = append(old.Value.Args, v), c.labels
		old.When = Common(old.When, when)
	}
	return c
}

// joinRepeats gives each alternative the condition that any of its ways holds.
func (c chooser) joinRepeats() {
	slices.SortStableFunc(c.repeats, func(a, b repeat) int { return a.i - b.i })
	var room [maxWays]*Cond
	for rest := c.repeats; len(rest) > 0; {
		alt := &c.alts[rest[0].i]
		ways := append(room[:0], alt.When)
		for i := rest[0].i; len(rest) > 0 && rest[0].i == i; rest = rest[1:] {
			ways = append(ways, rest[0].when)
		}
		alt.When = Either(ways...)
	}
}

// callable reports whether v may be a function, or have methods that are called through an interface.
func callable(v *Value) bool {
	return v.Kind == Func || v.Kind == Box || slices.ContainsFunc(v.Alts, func(alt Alt) bool { return alt.Value != nil && callable(alt.Value) })
}

// opaque reports whether v is a computed value that says little by itself.
func (v *Value) opaque() bool {
	return v.Kind == Unknown || v.Kind == Operation || v.Kind == Result && !v.NonNil
}

// isTidiedSetting reports whether v is a setting that has been trimmed, or the like.
func isTidiedSetting(v *Value) bool {
	for v.Kind == Result && v.Call.Pkg == "strings" && len(v.Call.Args) > 0 {
		v = v.Call.Args[0]
	}
	return v.Kind == Setting
}

const overflow = "too many values"

// IsOverflow reports whether v stands for more values than the evaluator keeps apart.
func (v *Value) IsOverflow() bool { return v.Kind == Unknown && v.Text == overflow }

// Overflow returns the alternatives that v stands for, if it is the rest of a choice that had too many.
func (v *Value) Overflow() []*Value {
	if !v.IsOverflow() {
		return nil
	}
	return v.Args
}

// commonOf returns the condition that all of alts lie within.
func commonOf(alts []Alt) *Cond {
	top := alts[0].When
	for _, alt := range alts[1:] {
		top = Common(top, alt.When)
	}
	return top
}

func chooseTuple(alts []Alt) *Value {
	out := &Value{Kind: Tuple, Args: make([]*Value, len(alts[0].Value.Args))}
	column := make([]Alt, len(alts))
	for i := range out.Args {
		for j, alt := range alts {
			column[j] = Alt{alt.Value.Nth(i), alt.When}
		}
		out.Args[i] = Choose(column...)
	}
	return out
}

// Options returns the alternatives of v that are possible under at, or all if that is nil.
func (v *Value) Options(at *Cond) []Alt {
	if v.Kind != Choice {
		return []Alt{{v, at}}
	}
	if at == nil || !slices.ContainsFunc(v.Alts, func(alt Alt) bool { return opposes(alt.When, at) }) {
		return slices.Clip(v.Alts)
	}
	possible := make([]Alt, 0, len(v.Alts))
	for _, alt := range v.Alts {
		if !opposes(alt.When, at) {
			possible = append(possible, alt)
		}
	}
	if len(possible) == 0 {
		return v.Alts
	}
	return possible
}

// each applies f to the alternatives of v, other than nil, and returns the choice of the results.
func each(v *Value, at *Cond, f func(*Value) *Value) *Value {
	if v.Kind != Choice {
		return f(v)
	}
	results := make([]Alt, 0, 8)
	for _, alt := range v.Options(at) {
		if alt.Value.Kind != Zero {
			results = append(results, Alt{f(alt.Value), alt.When})
		}
	}
	if len(results) == 0 {
		return f(unset)
	}
	return softAs(v, Choose(results...))
}

// eachOrNil is like [each] for an operation that nil allows.
func eachOrNil(v *Value, at *Cond, f func(*Value) *Value) *Value {
	if v.Kind != Choice {
		return f(v)
	}
	results := slices.Clone(v.Options(at))
	for i, alt := range results {
		results[i].Value = f(softAs(v, alt.Value))
	}
	return softAs(v, Choose(results...))
}
