package access

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// isOverwrittenInLoop reports whether a loop only keeps the one result of a call in a variable, so that just the last counts.
func isOverwrittenInLoop(call flow.Site) bool {
	fn := call.Frame.Func
	start, end := call.Loop()
	holders := []summary.Ref{register(fn, call.Index())}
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
