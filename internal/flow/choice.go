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
	out := &Value{Kind: Choice, Alts: make([]Alt, 0, len(alts))}
	rest := -1
	for _, alt := range alts {
		out.Soft = out.Soft || alt.Value.Soft
		out.labels |= alt.Value.Labels()
		if alt.Value.Kind != Choice {
			rest = out.add(alt, rest)
			continue
		}
		for _, inner := range alt.Value.Alts {
			switch {
			case inner.When.within(alt.When):
				rest = out.add(inner, rest)
			case opposes(inner.When, alt.When):
			case len(alt.Value.Alts) > maxOddKeys:
				rest = out.add(Alt{inner.Value, alt.When}, rest)
			default:
				rest = out.add(Alt{inner.Value, alt.When.And(inner.When)}, rest)
			}
		}
	}
	switch {
	case len(out.Alts) == 0:
		return first
	case slices.ContainsFunc(out.Alts, func(alt Alt) bool { return alt.Value.Kind == List }):
		return mergeLists(out.Alts)
	case len(out.Alts) > 1:
		return out
	case out.Soft:
		return soften(out.Alts[0].Value)
	}
	return out.Alts[0].Value
}

// add appends an alternative. It returns the index of the one that stands for
// those that did not fit, which is rest if there was one already, or else -1.
func (v *Value) add(alt Alt, rest int) int {
	*alt.When.work++
	opaque := 0
	for i := max(0, len(v.Alts)-2*maxAlts); i < len(v.Alts); i++ {
		old := &v.Alts[i]
		if same(old.Value, alt.Value) {
			if old.Value.opaque() && !old.Value.Has(FromRequest|FromCredential) {
				old.When = Common(old.When, alt.When) // cheaper, and nobody asks when it is that
			} else if old.When != alt.When {
				old.When = Either(old.When, alt.When)
			}
			return rest
		}
		if old.Value.opaque() {
			opaque++
		}
	}
	limit := maxAlts
	if alt.Value.Unbox().Kind == Func {
		limit = maxFuncs
	}
	switch {
	case len(v.Alts) < limit && (!alt.Value.opaque() || opaque < maxOpaque && alt.Value.Text != overflow):
		v.Alts = append(v.Alts, alt)
	case rest < 0:
		rest = len(v.Alts)
		v.Alts = append(v.Alts, Alt{&Value{Kind: Unknown, Text: overflow, Args: []*Value{alt.Value}, labels: v.labels}, alt.When})
	default:
		old := &v.Alts[rest]
		old.Value.Args, old.Value.labels = append(old.Value.Args, alt.Value), v.labels
		old.When = Common(old.When, alt.When)
	}
	return rest
}

// opaque reports whether v is a computed value that says little by itself.
func (v *Value) opaque() bool {
	return v.Kind == Unknown || v.Kind == Operation || v.Kind == Result && !v.NonNil
}

const overflow = "too many values"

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

// Options returns the alternatives of v that are possible under at.
func (v *Value) Options(at *Cond) []Alt {
	if v.Kind != Choice {
		return []Alt{{v, at}}
	}
	if !slices.ContainsFunc(v.Alts, func(alt Alt) bool { return opposes(alt.When, at) }) {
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
	var results []Alt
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
