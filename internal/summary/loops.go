package summary

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A span is the blocks of a loop, as [Block.LoopEnd] defines them.
type span struct {
	layout
	from, to int32
}

func (s span) holds(block *ssa.BasicBlock) bool {
	return s.from <= s.index[block.Index] && s.index[block.Index] < s.to && s.order[s.index[block.Index]] == block
}

// outlasting returns the values of a loop that code after it uses, other than through a phi on the way out.
func (s span) outlasting() (values []ssa.Value) {
	usedAfter := func(v ssa.Value, use ssa.Instruction) bool {
		phi, ok := use.(*ssa.Phi)
		if !ok {
			return !s.holds(use.Block())
		}
		for i, pred := range phi.Block().Preds {
			if phi.Edges[i] == v && !s.holds(pred) {
				return true
			}
		}
		return false
	}
	for _, block := range s.order[s.from:s.to] {
		for _, instr := range block.Instrs {
			v, ok := instr.(ssa.Value)
			if ok && slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool { return usedAfter(v, use) }) {
				values = append(values, v)
			}
		}
	}
	return values
}

// onlyGrows reports whether the instructions that satisfy counts do nothing with a text or slice but
// add to it, measure it, and put it back in the variable that it came from, which may be nil.
func onlyGrows(start, variable ssa.Value, counts func(ssa.Instruction) bool) bool {
	seen := []ssa.Value{start}
	for i := 0; i < len(seen); i++ { // the list grows
		for _, use := range *seen[i].Referrers() {
			next, ok := grown(seen[i], variable, use)
			if !ok && counts(use) {
				return false
			}
			if next != nil && !slices.Contains(seen, next) {
				seen = append(seen, next)
			}
		}
	}
	return true
}

// grown reports whether an instruction is one of those, and returns the longer value if it makes one.
func grown(v, variable ssa.Value, use ssa.Instruction) (ssa.Value, bool) {
	switch use := use.(type) {
	case *ssa.Phi:
		return use, true
	case *ssa.BinOp:
		if use.Op == token.ADD && use.X == v {
			return use, true
		}
	case *ssa.Store:
		return nil, variable != nil && sameAddress(use.Addr, variable)
	case *ssa.Call:
		builtin, ok := use.Call.Value.(*ssa.Builtin)
		if ok && builtin.Name() == "append" && use.Call.Args[0] == v {
			return use, true
		}
		return nil, ok && builtin.Name() == "len"
	}
	return nil, false
}

func sameAddress(a, b ssa.Value) bool {
	left, isField := a.(*ssa.FieldAddr)
	right, _ := b.(*ssa.FieldAddr)
	return a == b || isField && right != nil && left.Field == right.Field && left.X.Type() == right.X.Type()
}
