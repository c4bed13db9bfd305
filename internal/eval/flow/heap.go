package flow

import (
	"cmp"
	"go/token"
	"iter"
	"slices"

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

	stores    []store
	children  []*Object
	byName    map[string]*Object // once there are many children
	odd       []*Object          // the entries of a map whose keys are not known
	base      *Value             // the symbolic value that it holds until a store
	pointer   *Value
	field     *fieldInfo
	born      int64
	cond      *Cond
	labels    Label
	changed   int64  // the time of the last store to it or to a part of it
	loosened  int64  // the time at which a map was last left to code that the evaluator does not see
	steered   int64  // the same, for code or text
	renewed   int64  // see [Machine.noteWrite]
	readAt    int64  // see [Machine.noteRead]
	visitedBy *watch // see [Object.isElementFor]
	watchedBy *watch
	rivals    *[]rival
	hooks     *[]hook
	heldBy    *holder // see [Machine.elementAt]
	original  *Object // the element that it is a copy of
	channel   bool
	moved     bool // it is an element of a list whose order is not known
	raced     bool // a task has stored to it
	mutable   bool // code may change it after it was built
	entry     bool // of a map
	hasParts  bool // some store went to one of its children
	symbolic  bool // it lies in what a symbolic pointer points to
}

type store struct {
	value     *Value
	time      int64
	cond      *Cond
	task      *task  // that made it, if the variable is not its own
	catch     *catch // the innermost function around it that recovers
	grown     int32  // if it appends to the list of the store before it, the number of the first store of that row, from 1
	unordered bool   // it may have come before the store before it
	late      bool   // it changes a variable that was made before the last call, which may have panicked
	fill      bool   // a library may have set the exported parts, as a decoder does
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
		child.Type, child.field, child.mutable = part.Type, part.field, child.mutable || part.field != nil && part.field.mutable
	}
	if child.Key == nil {
		child.Key, child.entry = part.Key, part.entry
	}
	return child
}

// project returns the part of v that corresponds to part.
func project(v *Value, part *Object, at *Cond) *Value {
	// A zero struct is no nil pointer: code tests its fields, as of an empty configuration.
	found := eachOrNil(v, at, func(v *Value) *Value {
		switch {
		case v.Kind == Struct:
			return softAs(v, v.Obj.like(part).read(v.born, v.cond))
		case v.Symbolic():
			return v.target().like(part).initial()
		case v.Kind == Zero && v.copied != nil:
			return softAs(v, unset)
		case v.Kind == Zero:
			return v
		}
		return &Value{Kind: Unknown, Type: part.Type, Args: []*Value{v}, labels: v.Labels()}
	})
	if c := v.copied; c != nil && part.field != nil {
		return at.effort.machine.unsettleCopy(c, part, found)
	}
	return found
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

// newest returns what was last stored in o as a whole, or nil.
func (o *Object) newest() *Value {
	if n := len(o.stores); n > 0 {
		return o.stores[n-1].value
	}
	return o.base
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
		readTime, m := time, at.effort.machine
		m.noteRead(o)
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
			certain := s.certain(s.cond, o, readTime, at)
			opposed := !certain && opposes(s.cond, at) && !s.inDoubt(o, readTime, at)
			if o.born < m.loggedFrom && certain && at.Implies(s.cond) {
				m.rely(s.cond)
			} else if o.born < m.loggedFrom && opposed {
				_, side := diverge(s.cond, at)
				m.rely(side)
			}
			if opposed || s.fill && !o.exportedBelow(owner) {
				continue
			}
			bothSides := later != nil && later.sibling == s.cond && s.certain(s.cond.Parent, o, readTime, at)
			when := s.cond
			if !certain && (at.within(when) || opposes(when, at)) || s.unordered {
				when, _ = at.Maybe()
			}
			switch v := o.narrow(s.value, owner, at); {
			case s.fill:
				last = filled(v, o.readWhole(time, at))
			case (certain || bothSides) && !s.unordered:
				last = v
			case later == nil && owner == o && s.grown > 0:
				// The latest of a row of appends stands for them all.
				if s = &o.stores[s.grown-1]; s.certain(s.cond, o, readTime, at) {
					last = loosen(v)
					break
				}
				if when, _ = at.Maybe(); !yield(loosen(v), when) {
					return
				}
				time = s.time
			case !yield(v, when):
				return
			}
			if later = when; last != nil && !o.yieldRaces(s, at, yield) {
				return
			}
		}
		yield(last, nil)
	}
}

// yieldRaces yields what other tasks have stored in o before the store s. They may have been slower than the evaluator.
func (o *Object) yieldRaces(s *store, at *Cond, yield func(*Value, *Cond) bool) bool {
	for i := 0; o.raced && i < len(o.stores) && o.stores[i].time < s.time; i++ {
		old := &o.stores[i]
		concurrent := old.task != nil && old.task.overlaps && old.task != s.task
		if concurrent && !old.fill && !opposes(old.cond, at) && !yield(old.value, old.cond) {
			return false
		}
	}
	return true
}

// rowFor returns the [store.grown] for a store of v in o.
func (o *Object) rowFor(v *Value, time int64) int32 {
	if v.Kind != List {
		return 0
	}
	s, owner := o.latest(time)
	if owner != o || s.fill || s.value.Kind != List || s.value.items != v.items || s.value.Int > v.Int {
		return 0
	}
	return cmp.Or(s.grown, int32(len(o.stores)))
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
	m.noteWrite(o, v)
	m.clock++
	late := m.calledAt > o.born && (o.mutable || o.changed > 0)
	s := store{value: v, time: m.clock, cond: cond, fill: fill, grown: o.rowFor(v, m.clock), catch: m.recovering, late: late}
	if m.task != nil && o.born < m.task.since {
		s.task, o.raced = m.task, o.raced || m.task.overlaps
	}
	if o.stores, o.changed = append(o.stores, s), m.clock; m.logging > 0 {
		m.written = append(m.written, o)
	}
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
		outer.hasParts, outer.changed = true, m.clock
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
		case leaf.Kind == Map && isFilledWhole(leaf, source):
			leaf.Obj.base = &Value{Kind: Unknown, Type: leaf.Type, Args: []*Value{source}, labels: source.labels, born: m.clock}
			leaf.Obj.labels |= source.labels
		case leaf.Kind == Map:
			leaf.Obj.loosened = m.now()
		case leaf.Kind == Pointer && !m.config.Described(leaf.Obj.Type), leaf.hasStoredParts() && decodes(source.Call.Symbol):
			if held := leaf.Obj.newest(); held != nil && held.Kind == Map && len(held.Obj.children) > 0 {
				m.write(held.Obj, m.derive(held.Type, source), cond, true)
				held.Obj.loosened = m.now()
			}
			part := &Value{Kind: Unknown, Type: leaf.Obj.Type, Args: []*Value{source}, labels: source.labels, born: m.clock}
			m.fillParts(leaf.Obj, source, cond, depth)
			m.write(leaf.Obj, part, cond, true)
		}
	}
}

// hasStoredParts reports whether v is symbolic, and code has stored to a part of what it points to.
func (v *Value) hasStoredParts() bool { return v.Symbolic() && v.Obj != nil && v.Obj.hasParts }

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
