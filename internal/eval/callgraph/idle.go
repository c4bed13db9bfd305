package callgraph

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// Idle reports whether fn can do nothing but compute its results: it stores only to its own
// variables, and calls only such functions and the library functions that satisfy harmless.
// A graph must always be asked with the same harmless.
func (g *Graph) Idle(fn *summary.Func, harmless func(*summary.Callee) bool) bool {
	if idle, known := g.idle[fn]; known {
		return idle
	}
	reached, seen := []*summary.Func{fn}, map[*summary.Func]bool{fn: true}
	for i := 0; i < len(reached); i++ { // the list grows
		idle, known := g.idle[reached[i]]
		var callees []*summary.Func
		if !known {
			callees, idle = g.onlyCalls(reached[i], harmless)
		}
		if !idle {
			g.idle[fn], g.idle[reached[i]] = false, false
			return false
		}
		for _, callee := range callees {
			if !seen[callee] {
				seen[callee], reached = true, append(reached, callee)
			}
		}
	}
	for _, other := range reached {
		g.idle[other] = true
	}
	return true
}

// onlyCalls returns the own functions that fn names, and whether it is idle if they are.
func (g *Graph) onlyCalls(fn *summary.Func, harmless func(*summary.Callee) bool) (callees []*summary.Func, idle bool) {
	for index := range fn.Named() {
		if body := g.body(fn, index); body != nil {
			callees = append(callees, body)
		} else if !harmless(fn.Package().Callees[index]) {
			return nil, false
		}
	}
	acts := func(in summary.Instr) bool {
		switch in.Op {
		case summary.OpStore, summary.OpUpdate:
			return !isLocal(fn, in.Args[0])
		case summary.OpSend, summary.OpSelect, summary.OpGo:
			return true
		}
		return isCall(&in) && in.Aux < 0 && g.named(fn, in.Args[0]) == nil
	}
	return callees, !slices.ContainsFunc(fn.Code, acts)
}

// isLocal reports whether an address, slice or map lies in memory that fn has made.
func isLocal(fn *summary.Func, ref summary.Ref) bool {
	switch in := fn.Instr(ref); in.Op {
	case summary.OpFieldAddr, summary.OpIndexAddr, summary.OpSlice, summary.OpCopy:
		return isLocal(fn, in.Args[0])
	case summary.OpAlloc, summary.OpMakeMap, summary.OpMakeSlice:
		return true
	}
	return false
}
