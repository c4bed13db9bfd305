package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// box converts v, of type t, to an interface type.
func (m *Machine) box(v *Value, t, iface *summary.Type) *Value {
	if t.Kind == summary.TypeParam && v.Kind == Zero {
		return m.derive(iface, v) // the zero of a type that is not known need not be nil
	}
	if t.Kind == summary.Interface || t.Kind == summary.TypeParam {
		return v
	}
	box := &Value{Kind: Box, Type: t, Args: []*Value{v}, labels: v.Labels()}
	if m.config.Whole && m.run.lasting && m.Own(iface.Pkg) {
		m.wire(iface.ID, box)
	}
	return box
}

// wire notes that the program binds an interface to the type of box.
func (m *Machine) wire(iface string, box *Value) {
	if !slices.ContainsFunc(m.wired[iface], func(old *Value) bool { return old.Type.ID == box.Type.ID }) {
		m.wired[iface] = append(m.wired[iface], box)
	}
}

func (m *Machine) assert(v *Value, t *summary.Type, commaOK bool) *Value {
	var values, outcomes []Alt
	for _, alt := range v.Options(m.site.Cond) {
		var value, ok *Value
		m.Under(m.site.Cond.And(alt.When), func() { value, ok = m.assertLeaf(alt.Value, t, commaOK) })
		outcomes = append(outcomes, Alt{ok, alt.When})
		if value != nil {
			values = append(values, Alt{value, alt.When})
		} else if commaOK && t.Kind <= summary.Pointer && v.Kind == Choice {
			values = append(values, Alt{unset, alt.When})
		}
	}
	value, ok := unset, Choose(outcomes...)
	if len(values) > 0 {
		value = Choose(values...)
	} else if v.Soft {
		value = m.derive(t, v)
	}
	if !commaOK {
		return value
	}
	if v.Soft {
		ok = soften(ok)
	}
	return NewTuple(value, ok)
}

// KnowType says, for the current run, which type the unknown interface value v holds.
func (m *Machine) KnowType(v *Value, is func(*summary.Type) bool) {
	if m.run.typed == nil {
		m.run.typed = map[*Value]func(*summary.Type) bool{}
	}
	m.run.typed[v] = is
}

// KnownType returns what [Machine.KnowType] was told of v, or nil.
func (m *Machine) KnownType(v *Value) func(*summary.Type) bool { return m.run.typed[v] }

// assertLeaf returns v.(t), or nil if that fails, and whether it succeeds.
func (m *Machine) assertLeaf(v *Value, t *summary.Type, commaOK bool) (value, ok *Value) {
	unsure := &Value{Kind: HasType, Type: t, Args: []*Value{v}, labels: v.Labels()}
	switch {
	case v.Kind == Zero:
		return nil, truth(false)
	case v.Symbolic():
		if is := m.run.typed[v]; is != nil && t.Kind != summary.Interface {
			if unsure = truth(is(t)); !is(t) {
				return nil, unsure
			}
		}
		m.run.Asserts = append(m.run.Asserts, &Assert{Site: m.tick(), Value: v, Type: t, CommaOK: commaOK})
		slot := v.target().Child("(" + t.ID + ")")
		if slot.base == nil {
			slot.base = &Value{Kind: Cast, Type: t, Args: []*Value{v}, labels: v.labels, born: v.born}
		}
		if v.NonNil {
			return v, unsure
		}
		return slot.base, unsure
	case v.Kind != Box:
		return v, unsure // a model made it
	case t.Kind == summary.TypeParam:
		return v.Args[0], unsure
	case t.Kind != summary.Interface && sameType(v.Type, t):
		return v.Args[0], truth(true)
	case t.Kind != summary.Interface && v.Type.ID == t.ID:
		return v.Args[0], unsure // a type argument may be a parameter
	case t.Kind != summary.Interface:
		return nil, truth(false)
	case len(t.Methods) > 0 && m.Declaration(v.Type.Deref()) == nil:
		return v, unsure
	case m.implements(v.Type, t):
		return v, truth(true)
	}
	return nil, truth(false)
}

// asStruct converts a struct to another type, whose tags and methods then count.
func asStruct(v *Value, t *summary.Type) *Value {
	if v.Kind != Struct {
		return v
	}
	converted := *v
	converted.Type = t
	return &converted
}

// StructType returns the type of a struct, or of the variable that a pointer leads to.
func (v *Value) StructType() *summary.Type {
	if v.Kind == Struct && v.Type != nil || v.Obj.Type == nil {
		return v.Type
	}
	return v.Obj.Type
}
