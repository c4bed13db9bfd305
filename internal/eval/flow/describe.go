package flow

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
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

// Names returns the fields and functions that a branch names in its operand, with spaces between them. It accepts nil.
func (c *Cond) Names() string {
	if c == nil || c.Instr == nil || len(c.Instr.Args) == 0 {
		return ""
	}
	const most = 8
	var said []string
	fn := c.Frame.Func
	for work, n := c.Instr.Args[:1:1], 0; len(work) > 0 && n < most; work, n = work[1:], n+1 {
		switch in := fn.Instr(work[0]); {
		case in.Op == summary.OpField, in.Op == summary.OpFieldAddr:
			said = append(said, fn.Package().Fields[in.Aux].Name)
		case in.Op == summary.OpCall && in.Aux >= 0:
			said = append(said, fn.Package().Callees[in.Aux].Name)
		case in.Op != summary.OpPhi && in.Op != summary.OpCall:
			work = append(work, in.Args...)
		}
	}
	return strings.Join(said, " ")
}
