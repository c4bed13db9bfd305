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
	for _, alt := range alts {
		out.Soft = out.Soft || alt.Value.Soft
		out.labels |= alt.Value.Labels()
		if alt.Value.Kind != Choice {
			out.add(alt)
			continue
		}
		for _, inner := range alt.Value.Alts {
			switch {
			case inner.When.within(alt.When):
				out.add(inner)
			case opposes(inner.When, alt.When):
			case len(alt.Value.Alts) > maxOddKeys:
				out.add(Alt{inner.Value, alt.When})
			default:
				out.add(Alt{inner.Value, alt.When.And(inner.When)})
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

func (v *Value) add(alt Alt) {
	*alt.When.work++
	recent := max(0, len(v.Alts)-maxAlts-1)
	for i := recent; i < len(v.Alts); i++ {
		if old := &v.Alts[i]; same(old.Value, alt.Value) {
			if old.When != alt.When {
				old.When = Either(old.When, alt.When)
			}
			return
		}
	}
	if len(v.Alts) >= maxFuncs || len(v.Alts) >= maxAlts && alt.Value.Unbox().Kind != Func {
		// One unknown value stands for all the rest.
		if last := v.Alts[len(v.Alts)-1].Value; last.Kind == Unknown && last.Text == overflow {
			return
		}
		alt.Value = &Value{Kind: Unknown, Text: overflow, labels: v.labels}
	}
	v.Alts = append(v.Alts, alt)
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
	if out := Choose(results...); !v.Soft {
		return out
	} else {
		return soften(out)
	}
}
