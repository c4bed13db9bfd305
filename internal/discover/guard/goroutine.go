package guard

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// spawnedUnder returns the goroutine that has run if an atom's subject holds, or nil.
func (l *logic) spawnedUnder(a *atom) *flow.Frame {
	if !isOwnChoice(a.subject) {
		return nil
	}
	for _, run := range l.Runs {
		for _, f := range run.Frames {
			if (f.How == flow.Spawned || f.Via != nil && f.Via.Name == "Go") && f.Site.Cond.Test == a.subject {
				return f
			}
		}
	}
	return nil
}

// isAwaited reports whether an atom asks if a goroutine has run, and the function that starts that waits for it.
func (l *logic) isAwaited(a *atom) bool {
	goroutine := l.spawnedUnder(a)
	if goroutine == nil {
		return false
	}
	starter := goroutine.Site.Frame
	// An answer that only a channel carries cannot be read before it is there.
	receives := hasOp(starter, summary.OpReceive) || !setsCaptured(goroutine.Func)
	return receives && l.signals(goroutine) || l.hasCall(func(c *flow.Call) bool {
		follows := c.Frame == starter && c.Time > goroutine.Site.Time && c.How != flow.Deferred
		return c.Name == "Wait" && follows && goroutine.Site.Cond.Implies(c.Cond)
	})
}

// mayWait reports whether a goroutine has any means of telling that it is done.
func (l *logic) mayWait(goroutine *flow.Frame) bool {
	return l.signals(goroutine) || l.hasCall(func(c *flow.Call) bool { return c.Name == "Wait" && c.Time > goroutine.Site.Time })
}

// signals reports whether a goroutine sends on a channel, or closes one.
func (l *logic) signals(goroutine *flow.Frame) bool {
	usesChannel := func(f *flow.Frame) bool {
		if f != goroutine && !f.Site.Within(goroutine) {
			return false
		}
		return hasOp(f, summary.OpSend) || hasOp(f, summary.OpSelect) || f.Func.Names(func(c *summary.Callee) bool { return c.ID == "close" })
	}
	return slices.ContainsFunc(l.Runs, func(run *flow.Run) bool { return slices.ContainsFunc(run.Frames, usesChannel) })
}

// setsTimer reports whether a call, which may be nil, has a channel that tells it when time has run out.
func (l *logic) setsTimer(f *flow.Frame) bool {
	timers := []string{"context.Context.Done", "time.After", "time.NewTimer"}
	return l.hasCall(func(c *flow.Call) bool { return c.Frame == f && slices.Contains(timers, c.ID) })
}

func (l *logic) hasCall(match func(*flow.Call) bool) bool {
	return slices.ContainsFunc(l.Runs, func(run *flow.Run) bool { return slices.ContainsFunc(run.Calls, match) })
}

func hasOp(f *flow.Frame, op summary.Op) bool {
	return f != nil && slices.ContainsFunc(f.Func.Code, func(in summary.Instr) bool { return in.Op == op })
}

// setsCaptured reports whether a function literal assigns to a variable of the function around it.
func setsCaptured(fn *summary.Func) bool {
	return slices.ContainsFunc(fn.Code, func(in summary.Instr) bool {
		return in.Op == summary.OpStore && int(in.Args[0]) < len(fn.Params)+int(fn.FreeVars)
	})
}
