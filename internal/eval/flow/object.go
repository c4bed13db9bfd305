package flow

import "github.com/mcplint/mcplint/internal/summary"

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

	stores      []store
	children    []*Object
	byName      map[string]*Object // once there are many children
	unknownKeys []*Object          // the entries of a map whose keys are not known
	base        *Value             // the symbolic value that it holds until a store
	pointer     *Value
	field       *fieldInfo
	born        int64
	cond        *Cond
	labels      Label
	changed     int64  // the time of the last store to it or to a part of it
	escapedAt   int64  // the time at which a map was last left to code that the evaluator does not see
	newCodeAt   int64  // the time of the last store that showed a reader new code or text
	newValueAt  int64  // the same for any new value; see [Machine.noteWrite]
	readAt      int64  // see [Machine.noteRead]
	visitedBy   *watch // see [Object.isElementFor]
	watchedBy   *watch
	otherWrites *[]otherWrite
	hooks       *[]hook
	heldBy      *holder // see [Machine.elementAt]
	original    *Object // the element that it is a copy of
	channel     bool
	moved       bool // it is an element of a list whose order is not known
	raced       bool // a task has stored to it
	mutable     bool // code may change it after it was built
	entry       bool // of a map
	hasParts    bool // some store went to one of its children
	symbolic    bool // it lies in what a symbolic pointer points to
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

// Base returns the value that a library made, if o is a part of what that points to. Otherwise it is nil.
func (o *Object) Base() *Value {
	if root := o.Root(); root.symbolic {
		return root.base
	}
	return nil
}
