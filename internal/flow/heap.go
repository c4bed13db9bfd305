package flow

import (
	"go/token"
	"iter"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// An Object is a place in memory: a variable, or a field, element or map entry of one.
//
// It keeps every store with its time and condition, so it can be read as of any
// point of a run, and copying a struct costs nothing.
type Object struct {
	Parent *Object
	Name   string // of a field or package variable, or a key as text
	Key    *Value // of an element or map entry
	Type   *summary.Type
	// Made is where a variable was created. It is nil for a part of one, for a
	// package variable, and for what a symbolic pointer points to.
	Made *Site

	stores   []store
	children []*Object
	byName   map[string]*Object // once there are many children
	odd      []*Object          // the entries of a map whose keys are not known
	base     *Value             // the symbolic value that it holds until a store
	pointer  *Value
	field    *fieldInfo
	born     int64
	cond     *Cond
	labels   Label
	mutable  bool // code may change it after it was built
	entry    bool // of a map
	hasParts bool // some store went to one of its children
	symbolic bool // it lies in what a symbolic pointer points to
}

type store struct {
	value *Value
	time  int64
	cond  *Cond
	fill  bool // a library may have set the exported parts, as a decoder does
}

// Root returns the variable that o is part of.
func (o *Object) Root() *Object {
	for o.Parent != nil {
		o = o.Parent
	}
	return o
}

// Pointer returns the address of o.
func (o *Object) Pointer() *Value {
	if o.pointer == nil {
		o.pointer = &Value{Kind: Pointer, Obj: o}
	}
	return o.pointer
}

// Child returns the named field of o.
func (o *Object) Child(name string) *Object {
	if child := o.find(name); child != nil {
		return child
	}
	return o.addChild(name)
}

func (o *Object) find(name string) *Object {
	if o.byName != nil {
		return o.byName[name]
	}
	for _, child := range o.children {
		if child.Name == name {
			return child
		}
	}
	return nil
}

func (o *Object) addChild(name string) *Object {
	child := &Object{Parent: o, Name: name, born: o.born, cond: o.cond, symbolic: o.symbolic}
	o.children = append(o.children, child)
	if o.byName != nil {
		o.byName[name] = child
	} else if len(o.children) > 12 {
		o.byName = make(map[string]*Object, 2*len(o.children))
		for _, child := range o.children {
			o.byName[child.Name] = child
		}
	}
	return child
}

// target returns the memory that v points to or consists of, or nil.
func (v *Value) target() *Object {
	if v.Obj == nil && v.Symbolic() {
		v.Obj = &Object{Type: v.Type.Deref(), base: v, born: v.born, symbolic: true}
	}
	return v.Obj
}

// initial returns what o holds before any store.
func (o *Object) initial() *Value {
	switch {
	case o.base != nil:
		return o.base
	case !o.symbolic && o.entry:
		return absent
	case !o.symbolic:
		return unset
	}
	whole := o.Parent.initial()
	o.base = &Value{Kind: Field, Text: o.Name, Type: o.Type, Args: []*Value{whole}, labels: whole.labels, born: o.born}
	if o.Key != nil {
		o.base.Kind, o.base.Args = Element, []*Value{whole, o.Key}
		o.base.labels |= o.Key.Labels()
	}
	return o.base
}

// like returns the child of o that corresponds to part, a child of another object.
func (o *Object) like(part *Object) *Object {
	child := o.Child(part.Name)
	if child.Type == nil {
		child.Type, child.field = part.Type, part.field
	}
	if child.Key == nil {
		child.Key, child.entry = part.Key, part.entry
	}
	return child
}

// project returns the part of v that corresponds to part.
func project(v *Value, part *Object, at *Cond) *Value {
	// A zero struct is no nil pointer: code tests its switches and texts, as of an empty configuration.
	if t := part.Type; v.Kind == Choice && t != nil && (t.Kind == summary.Bool || t.Kind == summary.String) {
		var parts []Alt
		for _, alt := range v.Options(at) {
			parts = append(parts, Alt{project(alt.Value, part, at), alt.When})
		}
		if len(parts) > 0 {
			return softAs(v, Choose(parts...))
		}
	}
	return each(v, at, func(v *Value) *Value {
		switch {
		case v.Kind == Struct:
			return softAs(v, v.Obj.like(part).read(v.born, v.cond))
		case v.Symbolic():
			return v.target().like(part).initial()
		case v.Kind == Zero:
			return v
		}
		return &Value{Kind: Unknown, Type: part.Type, Args: []*Value{v}, labels: v.Labels()}
	})
}

// latest returns the newest store before time to o or to something that contains it.
func (o *Object) latest(time int64) (found *store, owner *Object) {
	for ; o != nil; o = o.Parent {
		i := len(o.stores)
		if i > 0 && o.stores[i-1].time >= time {
			i, _ = slices.BinarySearchFunc(o.stores, time, func(s store, time int64) int { return int(s.time - time) })
		}
		if i > 0 && (found == nil || o.stores[i-1].time > found.time) {
			found, owner = &o.stores[i-1], o
		}
	}
	return found, owner
}

// narrow returns the part of v, a value of owner, that lands in o.
func (o *Object) narrow(v *Value, owner *Object, at *Cond) *Value {
	if o == owner {
		return v
	}
	return project(o.Parent.narrow(v, owner, at), o, at)
}

// read returns what o holds just before time, on the paths where at holds.
func (o *Object) read(time int64, at *Cond) *Value {
	if o.hasParts {
		return &Value{Kind: Struct, Type: o.Type, Obj: o, born: time, cond: at}
	}
	return o.readWhole(time, at)
}

func (o *Object) readWhole(time int64, at *Cond) *Value {
	var alts []Alt
	otherwise := at
	for v, stored := range o.contents(time, at) {
		switch {
		case stored == nil && alts == nil:
			return v
		case stored == nil:
			alts = append(alts, Alt{v, otherwise})
		case len(alts) >= maxAlts || at.effort.coarse && len(alts) >= maxCoarse && !callable(v):
			return Choose(append(alts, Alt{o.anything(), otherwise})...)
		default:
			var then *Cond
			then, otherwise = otherwise.splitOn(stored)
			alts = append(alts, Alt{v, then})
		}
	}
	return Choose(alts...)
}

func (o *Object) anything() *Value {
	return &Value{Kind: Unknown, Text: overflow, Type: o.Type, labels: o.labels}
}

// contents yields what o may hold, newest first, each with the condition under which it was stored.
// The last has none: o holds it if none of the others was stored.
func (o *Object) contents(time int64, at *Cond) iter.Seq2[*Value, *Cond] {
	return func(yield func(*Value, *Cond) bool) {
		var later *Cond // of the store after this one
		var last *Value
		for scanned := 0; last == nil; scanned++ {
			s, owner := o.latest(time)
			if s == nil {
				last = o.initial()
				break
			}
			if at.effort.work += min(scanned, 1); scanned > maxScan {
				last = o.anything()
				break
			}
			time = s.time
			// What was stored as the variable was made is there for whoever gets hold of it.
			seen := at.within(s.cond) || o.cond != nil && o.cond.Implies(s.cond)
			if !seen && opposes(s.cond, at) || s.fill && !o.exportedBelow(owner) {
				continue
			}
			switch v := o.narrow(s.value, owner, at); {
			case s.fill:
				last = filled(v, o.readWhole(time, at))
			case seen || at.Implies(s.cond):
				last = v
			case later != nil && later.sibling == s.cond && at.Implies(s.cond.Parent):
				last = v // each side of a branch has set it
			case later == nil && o.extends(v, time):
				last = loosen(v)
			case !yield(v, s.cond):
				return
			}
			later = s.cond
		}
		yield(last, nil)
	}
}

// extends reports whether v is the list that o held before time, with items appended.
func (o *Object) extends(v *Value, time int64) bool {
	if v.Kind != List {
		return false
	}
	s, owner := o.latest(time)
	return owner == o && s.value.Kind == List && s.value.items == v.items && s.value.Int <= v.Int
}

// exportedBelow reports whether another package could reach o from owner.
func (o *Object) exportedBelow(owner *Object) bool {
	for ; o != owner; o = o.Parent {
		// An embedded struct's exported fields are reachable whatever its own name.
		if o.Key == nil && !token.IsExported(o.Name) && len(o.children) == 0 {
			return false
		}
	}
	return true
}

// filled returns what a variable holds after a library may have set it to v.
func filled(v, before *Value) *Value {
	switch held := before.Unbox(); held.Kind {
	case Map:
		if len(held.Obj.children) == 0 {
			return v
		}
		return soften(before)
	case Func, Pointer, Struct:
		return soften(before)
	case List:
		return mergeLists([]Alt{{Value: before}, {Value: v}})
	case Zero:
		return v
	}
	if before.Symbolic() && before.Kind != Setting && before.NonNil {
		return before
	}
	// The earlier value is the default. Keep one such value, so that tests on it agree.
	slot := v.target().Child("default")
	if slot.base == nil || !same(slot.base.Args[0], before) {
		slot.base = &Value{Kind: Setting, Text: v.Text, Type: v.Type, Args: []*Value{before, v}, labels: labelsOf(v, before), born: v.born}
	}
	return slot.base
}

// write stores v in o, for the paths where cond holds.
func (m *Machine) write(o *Object, v *Value, cond *Cond, fill bool) {
	m.clock++
	o.stores = append(o.stores, store{value: v, time: m.clock, cond: cond, fill: fill})
	m.noteWrite(o, v)
	shared := o.born < m.run.start
	if shared && !m.run.lasting {
		m.undo = append(m.undo, o)
	}
	labels := v.Labels()
	if shared {
		labels = 0 // they would outlive the store
	}
	o.labels |= labels
	for outer := o.Parent; outer != nil; outer = outer.Parent {
		outer.labels |= labels
		outer.hasParts = true
	}
}

// fill notes that a library may have set what v points to, to something that derives from source.
func (m *Machine) fill(v, source *Value, cond *Cond, depth int) {
	for _, leaf := range v.Leaves() {
		switch {
		case leaf.Kind == List && depth == 0:
			for _, it := range leaf.list() {
				m.fill(it.loc.read(m.now(), cond), source, cond, depth+1)
			}
		case leaf.Kind == Map && len(leaf.Obj.children) == 0 && source.Has(FromCredential) && strings.HasSuffix(leaf.Type.Name, "Claims"):
			leaf.Obj.base = &Value{Kind: Unknown, Type: leaf.Type, Args: []*Value{source}, labels: source.labels, born: m.clock}
			leaf.Obj.labels |= source.labels
		case leaf.Kind == Pointer && !m.config.Described(leaf.Obj.Type):
			part := &Value{Kind: Unknown, Type: leaf.Obj.Type, Args: []*Value{source}, labels: source.labels, born: m.clock}
			m.fillParts(leaf.Obj, source, cond, depth)
			m.write(leaf.Obj, part, cond, true)
		}
	}
}

func (m *Machine) fillParts(o *Object, source *Value, cond *Cond, depth int) {
	for _, child := range o.children {
		if !token.IsExported(child.Name) || depth >= 3 {
			continue
		}
		if child.hasParts {
			m.fillParts(child, source, cond, depth)
		} else if v := child.read(m.now(), cond); v.Kind == Pointer {
			m.fill(v, source, cond, depth+1)
		}
	}
}
