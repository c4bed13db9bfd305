package flow

import "slices"

// copyResult returns what a finished call has returned, as another call would: with memory
// and unknown values of its own, at the current point. It returns nil if it cannot.
func (m *Machine) copyResult(f *pastCall) (result *Value, tooLarge bool) {
	c := copier{Machine: m, frame: f, values: map[*Value]*Value{}, places: map[*Object]*Object{}, left: maxDigest}
	result = c.value(f.Result)
	if m.run.Steps += (maxDigest - c.left) / 8; c.left < 0 || c.foreign {
		return nil, !c.foreign
	}
	return result, false
}

// shareResult returns results that two calls have in common, and that therefore decide no branch.
func shareResult(v *Value, at *Cond) *Value {
	if v = resetConds(v, at); v.Kind != Tuple {
		return soften(v)
	}
	for i, result := range v.Args {
		v.Args[i] = soften(result)
	}
	return v
}

type copier struct {
	*Machine
	frame   *pastCall
	values  map[*Value]*Value
	places  map[*Object]*Object
	foreign bool // the result leads into the arguments of the other call, or to a channel
	left    int
}

func (c *copier) isNew(born int64) bool { return born >= c.frame.Site.Time && born <= c.frame.End }

func (c *copier) value(v *Value) *Value {
	if out := c.values[v]; out != nil {
		return out
	}
	if c.left--; c.left < 0 || c.foreign || v.isImmutable() {
		return v
	}
	out := new(*v)
	c.values[v] = out
	switch {
	case v.Symbolic() && c.knownByAddress(v):
		out = v
	case v.Symbolic():
		out.Obj, out.tested = nil, false
	case v.Kind == Pointer || v.Kind == Map:
		if !c.isNew(v.Obj.born) && c.frame.wasGiven(v.Obj) {
			c.foreign = true
		}
		out.Obj = c.place(v.Obj, c.frame.End, c.frame.Site.Cond)
	case v.Kind == Struct:
		copied := c.NewVariable(v.Type)
		c.fill(copied, v.Obj, v.born, v.cond)
		out.Obj, out.born, out.cond, out.copied = copied, c.now(), c.site.Cond, nil
	case v.Kind == List:
		c.items(out)
	case v.Kind == Choice:
		*out = *resetConds(v, c.site.Cond)
		for i, alt := range v.Alts {
			if out.Alts[i].Value = c.value(alt.Value); c.keepsConditions() {
				out.Alts[i].When = alt.When
			}
		}
	default:
		out.Args = slices.Clone(v.Args)
		for i, arg := range v.Args {
			out.Args[i] = c.value(arg)
		}
	}
	c.values[v] = out
	return out
}

// isImmutable reports whether v is the same for every call that returns it.
func (v *Value) isImmutable() bool {
	return v.Scalar() || v.Kind == Mirror || v.Kind == Concat || v.Kind == Global || v.Kind == Setting
}

// knownByAddress reports whether models or rules tell the symbolic value v from a copy of it.
func (c *copier) knownByAddress(v *Value) bool {
	constructed := v.NonNil && v.Kind == Result
	isOld := v.born < c.frame.cutoff && v.born > 0
	return constructed || isOld || v.Has(c.run.watched)
}

// keepsConditions reports whether the tests in the call were on the very values that this one has.
func (c *copier) keepsConditions() bool {
	return labelsOf(c.frame.Args...)&c.run.watched != 0 && !opposes(c.frame.Site.Cond, c.site.Cond)
}

func (c *copier) items(list *Value) {
	items := slices.Clone(list.list())
	for i, it := range items {
		if items[i].loc = c.place(it.loc, c.frame.End, c.frame.Site.Cond); it.when != nil && !c.frame.Site.Cond.Implies(it.when) {
			items[i].when, _ = c.site.Cond.Maybe()
		} else {
			items[i].when = nil
		}
		if !c.isNew(it.loc.born) && c.frame.wasGiven(it.loc) {
			c.foreign = true
		}
	}
	list.items = &items
}

func (c *copier) place(o *Object, time int64, at *Cond) *Object {
	if !c.isNew(o.born) || o.symbolic || c.left < 0 {
		return o
	}
	if out := c.places[o]; out != nil {
		return out
	}
	if o.Parent != nil {
		return c.place(o.Parent, time, at).like(o)
	}
	out := c.NewVariable(o.Type)
	out.Made, out.mutable, out.channel, out.hooks, out.escapedAt = o.Made, o.mutable, o.channel, o.hooks, o.escapedAt
	if c.places[o] = out; o.channel {
		c.foreign = true
	}
	c.fill(out, o, time, at)
	return out
}

// fill stores in a new place what an old one held.
func (c *copier) fill(to, from *Object, time int64, at *Cond) {
	if s, _ := from.latest(time); s != nil && (to.Parent == nil || len(from.stores) > 0) || from.base != nil {
		c.Set(to, c.value(from.readWhole(time, at)))
	}
	to.moved = from.moved
	for _, child := range from.children {
		if child.changed > 0 && c.left >= 0 {
			c.fill(to.like(child), child, time, at)
			if to.like(child).entry && slices.Contains(from.unknownKeys, child) {
				to.unknownKeys = append(to.unknownKeys, to.like(child))
			}
		}
	}
}

// resetConds returns a value as one of the paths where at holds, whatever the conditions under which its parts arose.
func resetConds(v *Value, at *Cond) *Value {
	if v.Kind != Tuple && v.Kind != Choice && v.Kind != List {
		return v
	}
	out := *v
	switch v.Kind {
	case Tuple:
		out.Args = make([]*Value, len(v.Args))
		for i, result := range v.Args {
			out.Args[i] = resetConds(result, at)
		}
	case Choice:
		out.Alts = slices.Clone(v.Alts)
		first, others := at.Maybe()
		for i := range out.Alts {
			out.Alts[i].When = others
		}
		out.Alts[0].When = first
	case List:
		if v.exact {
			out.items = new(slices.Clone(v.list()))
			for i := range *out.items {
				(*out.items)[i].when = nil
			}
			break
		}
		out.items = new(slices.Clone(v.list()))
		for i, it := range *out.items {
			if it.when != nil {
				(*out.items)[i].when, _ = at.Maybe()
			}
		}
	}
	return &out
}
