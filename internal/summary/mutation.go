package summary

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// noteMutation adds to Package.Mutated what instr may change after it was built.
func (b *builder) noteMutation(instr ssa.Instruction) {
	if update, ok := instr.(*ssa.MapUpdate); ok {
		if _, fresh := update.Map.(*ssa.MakeMap); !fresh {
			b.mutated[b.typeID(update.Map.Type())] = true
		}
	}
	if call, ok := instr.(*ssa.Call); ok {
		if builtin, ok := call.Call.Value.(*ssa.Builtin); ok && (builtin.Name() == "delete" || builtin.Name() == "clear") {
			b.mutated[b.typeID(call.Call.Args[0].Type())] = true
		}
	}
	var buf [8]*ssa.Value
	for _, operand := range instr.Operands(buf[:0]) {
		switch addr := (*operand).(type) {
		case *ssa.Global:
			if mayWrite(instr, addr) && instr.Parent().Synthetic != "package initializer" {
				b.mutated[addr.Pkg.Pkg.Path()+"."+addr.Name()] = true
			}
		case *ssa.FieldAddr:
			if mayWrite(instr, addr) && !b.initialises(instr, addr) {
				if field, ok := b.fieldOf(addr.X.Type(), addr.Field); ok {
					key := b.out.Fields[field]
					b.mutated[b.out.Types[key.Owner].ID+"."+key.Name] = true
				}
			}
		}
	}
}

// mayWrite reports whether instr stores to addr or lets it escape.
func mayWrite(instr ssa.Instruction, addr ssa.Value) bool {
	switch instr := instr.(type) {
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return false
	case *ssa.UnOp:
		return instr.Op != token.MUL || instr.X != addr
	}
	return true
}

// initialises reports whether instr fills in a struct that is being built.
func (b *builder) initialises(instr ssa.Instruction, addr ssa.Value) bool {
	if _, ok := instr.(*ssa.Store); !ok {
		return false
	}
	for {
		switch base := addr.(type) {
		case *ssa.FieldAddr:
			addr = base.X
		case *ssa.IndexAddr:
			addr = base.X
		case *ssa.Global:
			return instr.Parent().Synthetic == "package initializer"
		case *ssa.Alloc:
			_, keyed := b.syntax.starts[instr.Pos()] // the colon of a field in a literal
			return keyed || base.Block() == instr.Block()
		default:
			return false
		}
	}
}

// writes counts the places that may assign a local variable, in function literals too.
func writes(variable ssa.Value) int {
	n := 0
	for _, use := range *variable.Referrers() {
		if closure, ok := use.(*ssa.MakeClosure); ok {
			for i, bound := range closure.Bindings {
				if bound == variable {
					n += 2 * writes(closure.Fn.(*ssa.Function).FreeVars[i]) // it may run again
				}
			}
		} else if mayWrite(use, variable) {
			n++
			if use.Parent() == variable.Parent() && !inBlockOf(variable, use) {
				n++ // the zero value came first
			}
		}
	}
	return n
}

// escapes reports whether code other than its function's own can get the address of a variable.
func escapes(variable ssa.Value) bool {
	return slices.ContainsFunc(*variable.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.MakeClosure:
			return escapes(use.Fn.(*ssa.Function).FreeVars[slices.Index(use.Bindings, variable)])
		case *ssa.Store:
			return use.Val == variable
		}
		return mayWrite(use, variable)
	})
}

// setsElement reports whether code assigns to an element of a slice, as of the bytes of a text.
func setsElement(slice ssa.Value) bool {
	return slices.ContainsFunc(*slice.Referrers(), func(use ssa.Instruction) bool {
		element, ok := use.(*ssa.IndexAddr)
		return ok && writes(element) > 0
	})
}

func inBlockOf(variable ssa.Value, use ssa.Instruction) bool {
	alloc, ok := variable.(*ssa.Alloc)
	return ok && alloc.Block() == use.Block()
}
