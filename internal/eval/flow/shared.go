package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/callgraph"
	"github.com/mcplint/mcplint/internal/summary"
)

// No request sees the stores of another. In their place, what start-up code has left behind may
// hold anything that the code of any handler can write to it, whether or not that code is evaluated.

// ByOtherCall is the Text of the Unknown value that tells whether another request has changed a variable.
const ByOtherCall = "another call has changed it"

// A rival is a write that may change a place, or the variable that it is part of.
type rival struct {
	callgraph.Write
	owner *Object
}

// A copying tells where and when a struct was read whose fields other code can change.
type copying struct {
	from        *Object
	time, epoch int64
	pass        *watch   // the outermost of the code that may have read it again and again, or nil
	earlier     *copying // by which that place had got it, or nil
}

// unsettle returns v, which code has found in o, with what others may have made of it since the epoch.
func (m *Machine) unsettle(o *Object, v *Value, time, epoch int64, grows bool) *Value {
	if o.born >= epoch {
		return v
	}
	if o.Type != nil && o.Type.Kind == summary.Struct && !v.Symbolic() {
		whole := *v
		whole.copied, whole.Soft = &copying{o, time, epoch, m.watch.outermostAfter(o.born), v.copied}, v.Soft || o.mutable
		return &whole
	}
	if epoch > m.frozen && !m.run.lasting && o.born <= m.frozen {
		v = m.withRivals(o, v)
	}
	if o.mutable {
		v = soften(v)
	}
	if m.watch != nil && time > m.watch.since && !grows {
		m.observe(reading{place: o, value: v})
	}
	return v
}

// unsettleCopy does the same for a field of a struct that was read as a whole. In start-up
// code, all that can change it is evaluated, so a watch will tell if something does.
func (m *Machine) unsettleCopy(c *copying, part *Object, v *Value) *Value {
	if c.earlier != nil {
		v = m.unsettleCopy(c.earlier, part, v)
	}
	o := c.from.like(part)
	if pass := c.pass; pass != nil && pass.done {
		c.pass = nil                                                             // the copy may have been stored back
		v = m.anyOf(append([]*Value{v}, o.storedBetween(c.time, pass.until)...)) // a later iteration has copied those
		c.pass = pass
	}
	if !m.run.lasting || o.Type != nil && o.Type.Kind == summary.Struct || m.watch.repeats() && o.born < m.watch.since {
		return m.unsettle(o, v, c.time, c.epoch, false)
	}
	if m.watch != nil && c.time > m.watch.since {
		m.observe(reading{place: o, value: v})
	}
	return v
}

// storedBetween returns the latest values that were stored in o within a span of time.
func (o *Object) storedBetween(from, to int64) (values []*Value) {
	for s, owner := o.latest(to + 1); s != nil && s.time >= from && len(values) < maxAlts; s, owner = o.latest(s.time) {
		values = append(values, o.narrow(s.value, owner, s.cond))
	}
	return values
}

func (m *Machine) withRivals(o *Object, v *Value) *Value {
	rivals := m.rivalsOf(o)
	if len(rivals) == 0 {
		return v
	}
	values := []*Value{v}
	for _, r := range rivals {
		other := m.writtenBy(r, o, v)
		if other != nil && !slices.ContainsFunc(values, func(old *Value) bool { return covers(old, other, nil, 0) }) {
			values = append(values, other)
		}
	}
	alts, otherwise := make([]Alt, len(values)), m.site.Cond
	for i := len(values) - 1; i > 0; i-- {
		alts[i].Value = values[i]
		alts[i].When, otherwise = otherwise.split(&Value{Kind: Unknown, Text: ByOtherCall})
	}
	alts[0] = Alt{v, otherwise}
	return soften(Choose(alts...))
}

// writtenBy returns what a rival may leave in o, which holds v, or nil if v says as much.
func (m *Machine) writtenBy(r rival, o *Object, v *Value) *Value {
	var other *Value
	if r.Known {
		other = m.sketch(r.Func, r.Value, maxSketch)
	}
	switch {
	case other == nil || other.Symbolic() && other.Kind != Global:
		opaque := func(leaf *Value) bool {
			return leaf.Symbolic() && leaf.Kind != Setting || leaf.Kind == Map && len(leaf.Obj.children) == 0
		}
		// What code builds on first use is the same whichever request runs it.
		built := m.run.wrote[r.Instr] && !r.Element && o == r.owner && isBuiltOnce(o.Type)
		if built || slices.ContainsFunc(v.Leaves(), opaque) {
			return nil
		}
		return changing(o.Type, 0)
	case !r.Element:
		return o.narrow(other, r.owner, m.site.Cond)
	case !holdsCode(other):
		r.Known = false
		return m.writtenBy(r, o, v)
	case o.Type != nil && o.Type.Kind == summary.Map:
		table := m.sketchVariable(o.Type)
		m.write(table.entryFor(changing(o.Type.Key(), 0)), other, m.root, false)
		return &Value{Kind: Map, Type: o.Type, Obj: table}
	}
	return NewList(other)
}

// isBuiltOnce reports whether t, which may be nil, is of a kind that code builds on first use and then keeps.
func isBuiltOnce(t *summary.Type) bool {
	return t != nil && t.Kind > summary.String && t.Kind != summary.Signature && t.Kind != summary.Slice
}

func (m *Machine) rivalsOf(o *Object) []rival {
	if o.rivals != nil {
		return *o.rivals
	}
	if m.writes == nil {
		m.writes = m.graph.WritesFrom(m.handlesRequests, func(c *summary.Callee) bool { return pure(c.ID, c.Pkg, c.Name) })
	}
	var rivals []rival
	for owner := o; owner != nil; owner = owner.Parent {
		for _, place := range owner.places() {
			for _, w := range m.writes[place] {
				byLibrary := w.Instr.Op != summary.OpStore && !w.Known
				if owner == o || !w.Element && (!byLibrary || o.exportedBelow(owner)) {
					rivals = append(rivals, rival{w, owner})
				}
			}
		}
	}
	if o.rivals = &noRivals; rivals != nil {
		o.rivals = &rivals
	}
	return rivals
}

var noRivals []rival

// handlesRequests reports whether a library may call fn once start-up is over.
func (m *Machine) handlesRequests(fn *summary.Func) bool {
	sig := fn.Signature()
	if m.config.Serves(sig) {
		return true
	}
	// A function of a context that start-up code has not called is left to a server of some kind.
	takesContext := len(sig.Members) > 1 && sig.TypeOf(sig.Members[0]).ID == "context.Context"
	canBeHandedOver := fn.Literal || fn.Method != "" && fn.Exported
	return takesContext && canBeHandedOver && !m.ranAtStart(fn)
}

// places returns the names by which code can write to o.
func (o *Object) places() (places []callgraph.Place) {
	switch {
	case o.field != nil && o.field.owner != nil:
		places = append(places, callgraph.Place{Field: o.field.owner.ID + "." + o.Name})
	case o.Made != nil && o.Made.Instr != nil:
		places = append(places, callgraph.Place{Variable: o.Made.Instr})
	case o.Parent == nil && o.Name != "":
		places = append(places, callgraph.Place{Global: o.Name})
	}
	t := o.Type
	if t == nil {
		return places
	}
	escapes := o.Made != nil && o.Made.Instr != nil && o.Made.Instr.Aux&summary.AllocEscapes != 0
	isStructElement := o.Key != nil && t.Kind == summary.Struct
	if o.Made == nil && o.mutable || escapes || isStructElement {
		places = append(places, callgraph.Place{Pointee: t.ID})
	}
	// Any function may be handed a map of strings, so that says nothing of this one.
	if (t.Kind == summary.Map || t.Kind == summary.Slice) && (t.Pkg != "" || t.Elem().Kind == summary.Signature || t.Elem().Pkg != "") {
		places = append(places, callgraph.Place{Holder: t.ID})
	}
	return places
}

// sketch returns what an operand of fn is, as far as that shows without running fn.
func (m *Machine) sketch(fn *summary.Func, ref summary.Ref, depth int) *Value {
	p := m.link(fn.Package())
	if ref < 0 {
		return m.constant(p, &fn.Consts[^ref])
	}
	in := fn.Instr(ref)
	t := p.Type(in.Type)
	if depth == 0 {
		return changing(t, 0)
	}
	switch in.Op {
	case summary.OpCopy:
		return m.sketch(fn, in.Args[0], depth)
	case summary.OpBox:
		return &Value{Kind: Box, Type: p.Type(summary.TypeRef(in.Aux)), Args: []*Value{m.sketch(fn, in.Args[0], depth-1)}}
	case summary.OpClosure:
		return m.sketch(fn, in.Args[0], depth)
	case summary.OpLoad:
		pointer := m.sketch(fn, in.Args[0], depth)
		if o := pointer.Obj; pointer.Kind == Pointer && (o.Made != nil || len(m.rivalsOf(o)) == 0 && !o.raced) {
			if v := o.read(m.now(), m.root); o.Made != nil || t.Kind != summary.Struct || v.Symbolic() {
				return v
			}
		}
	case summary.OpAlloc:
		if in.Aux&summary.AllocLiteral != 0 && isUsedOnce(fn, ref) {
			return m.sketchLiteral(fn, ref, t.Elem(), depth).Pointer()
		}
	}
	return changing(t, 0)
}

// isUsedOnce reports whether code does nothing with a new variable but set each field, and then hand it on.
func isUsedOnce(fn *summary.Func, variable summary.Ref) bool {
	uses := map[int32]int{} // by field, and under -1 as a whole
	for _, in := range fn.Code {
		key := int32(-1)
		if in.Op == summary.OpFieldAddr {
			key = in.Aux
		}
		if slices.Contains(in.Args, variable) {
			if uses[key]++; uses[key] > 1 {
				return false
			}
		}
	}
	return true
}

func (m *Machine) sketchLiteral(fn *summary.Func, variable summary.Ref, t *summary.Type, depth int) *Object {
	o := m.sketchVariable(t)
	for _, in := range fn.Code {
		if in.Op != summary.OpFieldAddr || in.Args[0] != variable {
			continue
		}
		field := o.fieldPlace(m.field(m.link(fn.Package()), in.Aux), fn.Package().Type(in.Type).Elem())
		v := changing(field.Type, 0)
		for _, store := range fn.Code {
			if store.Op == summary.OpStore && fn.Instr(store.Args[0]).Op == summary.OpFieldAddr && sameInstr(fn.Instr(store.Args[0]), in) {
				v = m.sketch(fn, store.Args[1], depth-1)
			}
		}
		m.write(field, v, m.root, false)
	}
	return o
}

func sameInstr(a, b summary.Instr) bool { return a.Aux == b.Aux && a.Args[0] == b.Args[0] }

func (m *Machine) sketchVariable(t *summary.Type) (o *Object) {
	m.Under(m.root, func() { o = m.NewVariable(t) })
	return o
}

// isLoose reports whether code that the evaluator does not see may have changed the map o.
func (m *Machine) isLoose(o *Object) bool {
	if o == nil {
		return false
	}
	// What an earlier request has left to such code does not count.
	escaped := o.loosened > 0 && (o.loosened >= m.run.start || o.loosened <= m.frozen)
	return escaped || o.mutable && o.born < m.epoch
}
