package flow

import (
	"fmt"
	"strconv"
	"strings"
)

// Describe spells v much as code would, to the given depth. It is for tests and for debugging.
func (v *Value) Describe(depth int) string {
	if v.Soft {
		return "~" + v.describe(depth)
	}
	return v.describe(depth)
}

func (v *Value) describe(depth int) string {
	list := func(values []*Value, separator string) string {
		if depth == 0 {
			return "…"
		}
		texts := make([]string, len(values))
		for i, v := range values {
			texts[i] = v.Describe(depth - 1)
		}
		return strings.Join(texts, separator)
	}
	switch v.Kind {
	case Zero:
		return "nil"
	case Bool:
		return strconv.FormatBool(v.Int != 0)
	case Int:
		return strconv.FormatInt(v.Int, 10)
	case String:
		return strconv.Quote(v.Text)
	case Float, Global:
		return v.Text
	case Pointer, Struct, Map:
		name := map[Kind]string{Pointer: "&", Map: "map "}[v.Kind] + v.Obj.Name
		if v.Obj.Type != nil {
			name += "{" + v.Obj.Type.String() + "}"
		}
		return name
	case List:
		return fmt.Sprintf("[%d items]", v.Int)
	case Func:
		return "func " + v.Sym.Name
	case Box, Cast:
		return v.Args[0].Describe(depth)
	case Tuple:
		return "(" + list(v.Args, ", ") + ")"
	case Choice:
		return "{" + list(v.Leaves(), " | ") + "}"
	case Concat:
		return list(v.Args, " + ")
	case Mirror:
		return "type " + v.Type.String()
	case Setting:
		return "$" + v.Text + ":" + list(v.Args[:1], "")
	case Result:
		return v.Call.Name + "(" + list(v.Call.Args, ", ") + ")"
	case Field:
		return list(v.Args, "") + "." + v.Text
	case Element:
		return list(v.Args, "[") + "]"
	case Operation:
		return v.Op.String() + "(" + list(v.Args, ", ") + ")"
	}
	return "?" + v.Text
}
