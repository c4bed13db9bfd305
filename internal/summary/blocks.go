package summary

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A layout puts the reachable blocks of a function in reverse postorder.
type layout struct {
	order []*ssa.BasicBlock
	index []int32 // by SSA block index
	reach []int32 // by SSA block index: the size of its depth-first subtree
}

// layOut visits a branch's false successor first. A loop's exit is that
// successor, so the body ends up directly after its header.
func layOut(fn *ssa.Function) layout {
	l := layout{index: make([]int32, len(fn.Blocks)), reach: make([]int32, len(fn.Blocks))}
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		seen[block.Index] = true
		before := len(l.order)
		for _, next := range slices.Backward(block.Succs) {
			if !seen[next.Index] {
				visit(next)
			}
		}
		l.order = append(l.order, block)
		l.reach[block.Index] = int32(len(l.order) - before)
	}
	visit(fn.Blocks[0])
	slices.Reverse(l.order)
	for i, block := range l.order {
		l.index[block.Index] = int32(i)
	}
	return l
}

func (l layout) edges(block *ssa.BasicBlock) []Edge {
	edges := make([]Edge, len(block.Succs))
	for i, next := range block.Succs {
		edges[i] = Edge{To: l.index[next.Index], Pred: int32(slices.Index(next.Preds, block))}
	}
	return edges
}

// loopEnd returns Block.LoopEnd.
func (l layout) loopEnd(header *ssa.BasicBlock) int32 {
	at, last := l.index[header.Index], int32(-1)
	for _, pred := range header.Preds {
		if i := l.index[pred.Index]; i >= at {
			last = max(last, i)
		}
	}
	if last < 0 {
		return 0
	}
	if len(header.Succs) == 2 && l.index[header.Succs[0].Index] == at+1 {
		if end := at + 1 + l.reach[header.Succs[0].Index]; last < end {
			return end
		}
	}
	return last + 1
}

// markFailures sets Block.Fails, successors first.
func markFailures(l layout, blocks []Block) {
	for i, block := range slices.Backward(l.order) {
		fails := len(block.Succs) > 0
		for _, edge := range blocks[i].Succs {
			fails = fails && blocks[edge.To].Fails
		}
		for _, instr := range block.Instrs {
			switch instr := instr.(type) {
			case *ssa.Panic:
				fails = true
			case *ssa.Return:
				fails = fails || returnsError(instr)
			case *ssa.Call:
				if callee := instr.Call.StaticCallee(); callee != nil {
					if object, ok := callee.Object().(*types.Func); ok {
						id, _, _, _ := objectName(object)
						fails = fails || Exits(id)
					}
				}
			}
		}
		blocks[i].Fails = fails
	}
}

// Exits reports whether the library function with this ID never returns.
func Exits(id string) bool { return exits[id] }

var exits = func() map[string]bool {
	set := map[string]bool{"os.Exit": true, "syscall.Exit": true, "runtime.Goexit": true}
	for _, logger := range []string{
		"log", "log.Logger", "go.uber.org/zap.Logger", "go.uber.org/zap.SugaredLogger", "k8s.io/klog/v2",
		"github.com/sirupsen/logrus", "github.com/sirupsen/logrus.Logger", "github.com/sirupsen/logrus.Entry",
		"github.com/charmbracelet/log", "github.com/charmbracelet/log.Logger",
	} {
		for _, name := range []string{"Fatal", "Fatalf", "Fatalln", "Fatalw", "Panic", "Panicf", "Panicln"} {
			set[logger+"."+name] = true
		}
	}
	return set
}()

var errorType = types.Universe.Lookup("error").Type()

// returnsError reports whether the last result is an error that cannot be nil.
func returnsError(ret *ssa.Return) bool {
	if len(ret.Results) == 0 {
		return false
	}
	err := lastStored(ret.Results[len(ret.Results)-1])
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
		if slices.ContainsFunc(err.Call.Args, func(arg ssa.Value) bool { return testedNonNil(arg, ret.Block()) }) {
			return true // it wraps one
		}
	}
	return testedNonNil(err, ret.Block())
}

// lastStored sees through the variable by which a function that defers passes its results.
func lastStored(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		for _, instr := range slices.Backward(load.Block().Instrs) {
			if store, ok := instr.(*ssa.Store); ok && store.Addr == load.X {
				return store.Val
			}
		}
	}
	return v
}

// testedNonNil reports whether block runs only if the error v is not nil.
func testedNonNil(v ssa.Value, block *ssa.BasicBlock) bool {
	if v.Type() != errorType || v.Referrers() == nil {
		return false
	}
	for _, use := range *v.Referrers() {
		test, ok := use.(*ssa.BinOp)
		if !ok {
			continue
		}
		if other, ok := test.Y.(*ssa.Const); !ok || !other.IsNil() {
			continue
		}
		branch, ok := test.Block().Instrs[len(test.Block().Instrs)-1].(*ssa.If)
		if !ok || branch.Cond != test {
			continue
		}
		taken := test.Block().Succs[0]
		if test.Op == token.EQL {
			taken = test.Block().Succs[1]
		}
		if len(taken.Preds) == 1 && taken.Dominates(block) {
			return true
		}
	}
	return false
}
