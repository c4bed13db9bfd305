package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// staticValue returns what an operand of fn is, as far as that shows without running fn.
func (m *Machine) staticValue(fn *summary.Func, ref summary.Ref, depth int) *Value {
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
		return m.staticValue(fn, in.Args[0], depth)
	case summary.OpBox:
		return &Value{Kind: Box, Type: p.Type(summary.TypeRef(in.Aux)), Args: []*Value{m.staticValue(fn, in.Args[0], depth-1)}}
	case summary.OpClosure:
		return m.staticValue(fn, in.Args[0], depth)
	case summary.OpLoad:
		pointer := m.staticValue(fn, in.Args[0], depth)
		if o := pointer.Obj; pointer.Kind == Pointer && (o.Made != nil || len(m.otherWritesTo(o)) == 0 && !o.raced) {
			if v := o.read(m.now(), m.root); o.Made != nil || t.Kind != summary.Struct || v.Symbolic() {
				return v
			}
		}
	case summary.OpAlloc:
		if in.Aux&summary.AllocLiteral != 0 && isUsedOnce(fn, ref) {
			return m.staticLiteral(fn, ref, t.Elem(), depth).Pointer()
		}
	}
	return changing(t, 0)
}

// hasStaticValue reports whether [Machine.staticValue] may know anything of an operand.
func hasStaticValue(fn *summary.Func, ref summary.Ref) bool {
	switch in := fn.Instr(ref); in.Op {
	case summary.OpCopy, summary.OpLoad:
		return hasStaticValue(fn, in.Args[0])
	case summary.OpBox, summary.OpClosure, summary.OpAlloc:
		return true
	}
	return ref < 0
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

func (m *Machine) staticLiteral(fn *summary.Func, variable summary.Ref, t *summary.Type, depth int) *Object {
	o := m.staticVariable(t)
	for _, in := range fn.Code {
		if in.Op != summary.OpFieldAddr || in.Args[0] != variable {
			continue
		}
		field := o.fieldPlace(m.field(m.link(fn.Package()), in.Aux), fn.Package().Type(in.Type).Elem())
		v := changing(field.Type, 0)
		for _, store := range fn.Code {
			if store.Op == summary.OpStore && fn.Instr(store.Args[0]).Op == summary.OpFieldAddr && sameInstr(fn.Instr(store.Args[0]), in) {
				v = m.staticValue(fn, store.Args[1], depth-1)
			}
		}
		m.write(field, v, m.root, false)
	}
	return o
}

func sameInstr(a, b summary.Instr) bool { return a.Aux == b.Aux && a.Args[0] == b.Args[0] }

func (m *Machine) staticVariable(t *summary.Type) (o *Object) {
	m.Under(m.root, func() { o = m.NewVariable(t) })
	return o
}
