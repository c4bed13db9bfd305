package summary

import (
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
		for _, next := range slices.Concat(lateExits(block), reversed(block.Succs)) {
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

func reversed(blocks []*ssa.BasicBlock) []*ssa.BasicBlock {
	blocks = slices.Clone(blocks)
	slices.Reverse(blocks)
	return blocks
}

// lateExits returns where a loop leads that has no test at its top. Visited first, that code ends up after the loop.
func lateExits(header *ssa.BasicBlock) (exits []*ssa.BasicBlock) {
	body := []*ssa.BasicBlock{header}
	add := func(block *ssa.BasicBlock) {
		if header.Dominates(block) && !slices.Contains(body, block) {
			body = append(body, block)
		}
	}
	for i := 0; i < len(body); i++ { //nolint:intrange // the list grows
		for _, pred := range body[i].Preds {
			add(pred)
		}
	}
	if len(body) == 1 || header.Comment == "rangeint.body" || len(header.Succs) == 2 && !slices.Contains(body, header.Succs[1]) {
		return nil
	}
	for _, block := range body {
		for _, next := range block.Succs {
			if !slices.Contains(body, next) {
				exits = append(exits, next)
			}
		}
	}
	return exits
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
