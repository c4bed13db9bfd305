package flow

import "github.com/mcplint/mcplint/internal/summary"

// Most addresses are computed only to load or store through them. A register
// therefore holds the place itself, and a pointer is made if something needs one.

// inPlaces marks a register whose address is in activation.places.
var inPlaces = new(Value)

// place returns the one place that an operand points to, or nil if it is any other value.
func (f *Frame) place(ref summary.Ref) *Object {
	if ref < 0 {
		return nil
	}
	switch v := f.regs[ref]; {
	case v == inPlaces:
		return f.places[ref]
	case v != nil && v.Kind == Pointer && !v.Soft:
		return v.Obj
	}
	return nil
}

// evalPlace runs an instruction on places that are certain, and reports whether it was one.
func (m *Machine) evalPlace(f *Frame, in *summary.Instr, reg int) bool {
	var o *Object
	switch in.Op {
	case summary.OpAlloc:
		o = m.NewVariable(f.typeOf(in.Type).Elem())
		o.mutable = in.Aux&summary.AllocReassigned != 0
	case summary.OpFieldAddr:
		if o = f.place(in.Args[0]); o != nil {
			o = o.fieldPlace(m.field(f.sym.linked, in.Aux), f.typeOf(in.Type).Elem())
		}
	case summary.OpIndexAddr:
		if array := f.place(in.Args[0]); array != nil {
			index := m.operand(f, in.Args[1])
			if i, known := index.position(); known && !index.Soft {
				o = array.element(i)
			}
		}
	case summary.OpLoad:
		if o = f.place(in.Args[0]); o != nil {
			f.regs[reg] = m.computed(m.loadPlace(o, in.Aux == summary.OnlyGrows))
		}
		return o != nil
	case summary.OpStore:
		if o = f.place(in.Args[0]); o != nil {
			m.assign(o, m.operand(f, in.Args[1]))
		}
		return o != nil
	}
	if o != nil {
		f.regs[reg], f.places[reg] = inPlaces, o
	}
	return o != nil
}

func (m *Machine) loadPlace(o *Object, grows bool) *Value {
	v := m.orInjected(o.read(m.now(), m.site.Cond), o)
	if o.mutable && o.symbolic && o.Parent == nil {
		v = soften(v)
	}
	return m.withChanges(o, v, m.now(), m.epoch, grows)
}

func (o *Object) fieldPlace(field *fieldInfo, t *summary.Type) *Object {
	if o.Type == nil {
		o.Type = field.owner // as for an element of a list
	}
	child := o.Child(field.name)
	child.Type, child.field, child.mutable = t, field, field.mutable
	if child.base != nil && child.base.Type == nil {
		child.base.Type = t
	}
	return child
}

// load returns *pointer, for one alternative of any kind.
func (m *Machine) load(pointer *Value, t *summary.Type, grows bool) *Value {
	o := pointer.target()
	if o == nil {
		return m.derive(t, pointer)
	}
	v := m.loadPlace(o, grows)
	if pointer.Soft && v.Scalar() {
		return soften(v)
	}
	return v
}

// fieldAddr returns &pointer.field likewise.
func (m *Machine) fieldAddr(pointer *Value, field *fieldInfo, t *summary.Type) *Value {
	o := pointer.target()
	if o == nil {
		o = m.derive(field.owner, pointer).target()
	}
	if pointer.Soft {
		return &Value{Kind: Pointer, Obj: o.fieldPlace(field, t), Soft: true}
	}
	return o.fieldPlace(field, t).Pointer()
}
