package summary

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

var errorType = types.Universe.Lookup("error").Type()

// returnsError reports whether the last result is an error that cannot be nil.
func returnsError(ret *ssa.Return) bool {
	return len(ret.Results) > 0 && isFailure(lastStored(ret.Results[len(ret.Results)-1]), ret.Block())
}

func isFailure(err ssa.Value, block *ssa.BasicBlock) bool {
	if err.Type() != errorType {
		return false
	}
	switch err := err.(type) {
	case *ssa.Const:
		return false
	case *ssa.MakeInterface:
		return true
	case *ssa.UnOp:
		if _, isSentinel := err.X.(*ssa.Global); isSentinel {
			return true
		}
	case *ssa.Call:
		if callee := err.Call.StaticCallee(); callee != nil && (callee.String() == "fmt.Errorf" || callee.String() == "errors.New") {
			return true
		}
		if slices.ContainsFunc(err.Call.Args, func(arg ssa.Value) bool { return testedNonNil(arg, block) }) && !mayForgive(err.Call.StaticCallee()) {
			return true // it wraps one
		}
	}
	return testedNonNil(err, block)
}

// mayForgive reports whether a function that is handed an error may return nil for it.
// Of one in another package, only the name is at hand.
func mayForgive(fn *ssa.Function) bool {
	if fn == nil {
		return true
	}
	if name := strings.ToLower(fn.Name()); len(fn.Blocks) == 0 {
		return slices.ContainsFunc([]string{"ignore", "skip", "suppress", "unwrap", "filter", "unless"}, func(word string) bool { return strings.Contains(name, word) })
	}
	return slices.ContainsFunc(fn.Blocks, func(block *ssa.BasicBlock) bool {
		ret, ok := lastOf(block).(*ssa.Return)
		if !ok || len(ret.Results) == 0 {
			return false
		}
		_, isNil := ret.Results[len(ret.Results)-1].(*ssa.Const)
		return isNil && !slices.ContainsFunc(fn.Params, func(param *ssa.Parameter) bool { return tested(param, block, token.EQL) })
	})
}

func lastOf(block *ssa.BasicBlock) ssa.Instruction { return block.Instrs[len(block.Instrs)-1] }

// lastStored sees through a variable that the same block has set, such as the one by which a function that defers passes its results.
func lastStored(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		before := load.Block().Instrs[:slices.Index(load.Block().Instrs, ssa.Instruction(load))]
		for _, instr := range slices.Backward(before) {
			if store, ok := instr.(*ssa.Store); ok && store.Addr == load.X {
				return store.Val
			}
		}
	}
	return v
}

// testedNonNil reports whether block runs only if the error v is not nil.
func testedNonNil(v ssa.Value, block *ssa.BasicBlock) bool {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL && len(block.Preds) == 1 {
		// A variable that is tested and then read again.
		if err, failure, _ := errorTest(block.Preds[0]); failure == block {
			first, isLoad := err.(*ssa.UnOp)
			return isLoad && first.X == load.X
		}
	}
	return tested(v, block, token.NEQ)
}

// tested reports whether block runs only if "v op nil" holds for the error v.
func tested(v ssa.Value, block *ssa.BasicBlock, op token.Token) bool {
	if v.Type() != errorType || v.Referrers() == nil {
		return false
	}
	return slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		err, taken, success := errorTest(use.Block())
		if op == token.EQL {
			taken = success
		}
		return err == v && onlyAfter(taken, block)
	})
}

// onlyAfter reports whether block is reached only through one side of a branch.
func onlyAfter(side, block *ssa.BasicBlock) bool {
	return len(side.Preds) == 1 && side.Dominates(block)
}

// errorTest returns the error that a block ends by comparing with nil, and where each outcome leads.
func errorTest(block *ssa.BasicBlock) (err ssa.Value, failure, success *ssa.BasicBlock) {
	branch, ok := lastOf(block).(*ssa.If)
	if !ok {
		return nil, nil, nil
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok || test.X.Type() != errorType {
		return nil, nil, nil
	}
	if other, ok := test.Y.(*ssa.Const); !ok || !other.IsNil() {
		return nil, nil, nil
	}
	if test.Op == token.EQL {
		return test.X, block.Succs[1], block.Succs[0]
	}
	return test.X, block.Succs[0], block.Succs[1]
}

// handlingOf tells what the code does with the error of a call, and returns the branch that tests it, if any.
func handlingOf(call *ssa.Call, fails func(*ssa.BasicBlock) bool) (Handling, *ssa.If) {
	results := call.Call.Signature().Results()
	if results.Len() == 0 || results.At(results.Len()-1).Type() != errorType {
		return 0, nil
	}
	err, others := splitResults(call)
	block := call.Block()
	next := block.Instrs[slices.Index(block.Instrs, ssa.Instruction(call))+1:]
	if _, jumps := lastOf(block).(*ssa.Jump); jumps && !slices.ContainsFunc(next, isCall) {
		// Each arm of a switch may set the error, for one test after it.
		block, next = block.Succs[0], block.Succs[0].Instrs
		err = mergedInto(block, err)
	}
	if ret, ok := lastOf(block).(*ssa.Return); ok && len(ret.Results) > 0 && lastStored(ret.Results[len(ret.Results)-1]) == err {
		return PassesOn, nil
	}
	compared, failure, success := errorTest(block)
	if compared == nil || lastStored(compared) != err || slices.ContainsFunc(next, isCall) {
		return GoesOn | ReadsResults, nil
	}
	var handling Handling
	if !fails(failure) {
		handling = GoesOn
	}
	if slices.ContainsFunc(others, func(v ssa.Value) bool { return readOnFailure(v, failure, success, handling) }) {
		handling |= ReadsResults
	}
	return handling, lastOf(block).(*ssa.If)
}

func isCall(instr ssa.Instruction) bool {
	_, ok := instr.(*ssa.Call)
	return ok
}

// splitResults returns the last result of a call, which is nil if the code drops it, and the others.
func splitResults(call *ssa.Call) (err ssa.Value, others []ssa.Value) {
	last := call.Call.Signature().Results().Len() - 1
	if last == 0 {
		return call, nil
	}
	for _, use := range *call.Referrers() {
		if result, ok := use.(*ssa.Extract); ok && result.Index == last {
			err = result
		} else if ok {
			others = append(others, result)
		}
	}
	return err, others
}

// mergedInto returns the phi of a block that takes v, or else v.
func mergedInto(block *ssa.BasicBlock, v ssa.Value) ssa.Value {
	for _, instr := range block.Instrs {
		if phi, ok := instr.(*ssa.Phi); ok && slices.Contains(phi.Edges, v) {
			return phi
		}
	}
	return v
}

// readOnFailure reports whether code may look at a result although the call has failed.
func readOnFailure(result ssa.Value, failure, success *ssa.BasicBlock, handling Handling) bool {
	return slices.ContainsFunc(*result.Referrers(), func(use ssa.Instruction) bool {
		if _, returned := use.(*ssa.Return); handling&GoesOn == 0 {
			return !returned && onlyAfter(failure, use.Block())
		}
		if phi, ok := use.(*ssa.Phi); ok {
			for i, pred := range phi.Block().Preds {
				if phi.Edges[i] == result && !onlyAfter(success, pred) {
					return true
				}
			}
			return false
		}
		if store, ok := use.(*ssa.Store); ok && leaves(failure) {
			_, local := store.Addr.(*ssa.Alloc)
			return !local && !onlyAfter(success, use.Block())
		}
		return !onlyAfter(success, use.Block())
	})
}

func leaves(block *ssa.BasicBlock) bool {
	_, ok := lastOf(block).(*ssa.Return)
	return ok
}
