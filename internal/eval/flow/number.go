package flow

import "github.com/mcplint/mcplint/internal/summary"

// fit returns the integer v as a variable of type t holds it. Any other value is returned as it is.
func (m *Machine) fit(v *Value, t *summary.Type) *Value {
	if v.Kind != Int || t.Kind != summary.Int {
		return v
	}
	n := v.Int
	switch t.Basic {
	case "int8":
		n = int64(int8(n))
	case "int16":
		n = int64(int16(n))
	case "int32":
		n = int64(int32(n))
	case "uint8":
		n = int64(uint8(n))
	case "uint16":
		n = int64(uint16(n))
	case "uint32":
		n = int64(uint32(n))
	case "uint", "uint64", "uintptr":
		if n < 0 {
			return m.derive(t, v)
		}
	}
	if n == v.Int {
		return v
	}
	return derived(&Value{Kind: Int, Int: n, Type: t}, v)
}

// convert returns v, of type from, as a value of type to.
func (m *Machine) convert(v *Value, from, to *summary.Type) *Value {
	isRunes := func(t *summary.Type) bool { return t.Kind == summary.Slice && t.Elem().Basic == "int32" }
	encodesRune := from.Kind == summary.Int && to.Kind == summary.String
	truncates := from.Kind == summary.Float && to.Kind == summary.Int && v.Kind != Int
	switch {
	case v.Symbolic():
		return v
	case encodesRune, isRunes(from), isRunes(to), truncates:
		return m.derive(to, v)
	case v.Kind == Choice && to.Kind == summary.Int:
		return eachOrNil(v, m.site.Cond, func(v *Value) *Value { return m.fit(v, to) })
	}
	return m.fit(v, to)
}
