package access

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// inLoop reports whether a site, or a call that leads to it, lies in a loop.
func inLoop(site flow.Site) bool {
	for ; site.Frame != nil; site = site.Frame.Site {
		if start, end := loopAround(site); start < end {
			return true
		}
	}
	return false
}

// loopAround returns the instructions of the innermost loop around a site in its own function, which may be none.
func loopAround(site flow.Site) (start, end int32) {
	at, blocks := int32(indexOf(site)), site.Frame.Func.Blocks
	for _, b := range blocks {
		if b.LoopEnd > 0 && b.Start <= at && at < blocks[b.LoopEnd-1].End {
			start, end = b.Start, blocks[b.LoopEnd-1].End
		}
	}
	return start, end
}

// isOverwrittenInLoop reports whether a loop only keeps the one result of a call in a variable, so that just the last counts.
func isOverwrittenInLoop(call flow.Site) bool {
	fn := call.Frame.Func
	start, end := loopAround(call)
	holders := []summary.Ref{register(fn, indexOf(call))}
	for i := 0; i < len(holders); i++ { // the list grows
		for at := start; at < end; at++ {
			in, holder := fn.Code[at], register(fn, int(at))
			switch {
			case !slices.Contains(in.Args, holders[i]):
				continue
			case in.Op == summary.OpStore && in.Args[1] == holders[i] && isPlainVariable(fn, in.Args[0]):
				holder = in.Args[0]
			case in.Op == summary.OpExtract:
			case in.Op != summary.OpPhi && (in.Op != summary.OpStore || in.Args[1] == holders[i]):
				return false
			}
			if !slices.Contains(holders, holder) {
				holders = append(holders, holder)
			}
		}
	}
	return start < end
}

// isPlainVariable reports whether an address is that of a whole local variable which no function literal shares.
func isPlainVariable(fn *summary.Func, address summary.Ref) bool {
	shares := func(in summary.Instr) bool { return in.Op == summary.OpClosure && slices.Contains(in.Args, address) }
	return fn.Instr(address).Op == summary.OpAlloc && !slices.ContainsFunc(fn.Code, shares)
}
