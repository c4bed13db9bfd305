package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// InLoop reports whether s, or a call that leads to it, lies in a loop.
func (s Site) InLoop() bool { return s.innermostInLoop().Frame != nil }

func (s Site) innermostInLoop() Site {
	for ; s.Frame != nil; s = s.Frame.Site {
		if start, end := s.Loop(); start < end {
			break
		}
	}
	return s
}

// SharesLoop reports whether another point lies in the innermost loop around s.
func (s Site) SharesLoop(other Site) bool {
	s = s.innermostInLoop()
	for other.Frame != nil && other.Frame != s.Frame {
		other = other.Frame.Site
	}
	if other.Frame == nil {
		return false
	}
	start, end := s.Loop()
	return int(start) <= other.Index() && other.Index() < int(end)
}

// Loop returns the instructions of the innermost loop around s in its own function, which may be none.
func (s Site) Loop() (start, end int32) {
	at, blocks := int32(s.Index()), s.Frame.Func.Blocks
	for _, b := range blocks {
		if b.LoopEnd > 0 && b.Start <= at && at < blocks[b.LoopEnd-1].End {
			start, end = b.Start, blocks[b.LoopEnd-1].End
		}
	}
	return start, end
}

// Index returns the place of the instruction of s in its function's code, or -1.
func (s Site) Index() int {
	for i := range s.Frame.Func.Code {
		if &s.Frame.Func.Code[i] == s.Instr {
			return i
		}
	}
	return -1
}

// IsInsteadOf reports whether the shape of the code lets a run get to only one of two points: in the function where
// their ways part, neither can follow the other. That holds even where a loop has made their conditions vague.
func (s Site) IsInsteadOf(other Site) bool {
	common := s.Inside(other.Within)
	if common == nil || common.Site.InLoop() {
		return false
	}
	a, isDirect := s.callIn(common)
	b, isOtherDirect := other.callIn(common)
	if !isDirect || !isOtherDirect || a < 0 || b < 0 {
		return false
	}
	return !mayFollow(common.Func, a, b) && !mayFollow(common.Func, b, a)
}

// callIn returns the index of the instruction by which f leads to s, and whether that is a plain call or s itself.
func (s Site) callIn(f *Frame) (index int, isDirect bool) {
	for isDirect = true; s.Frame != f; s = s.Frame.Site {
		isDirect = s.Frame.How == Directly && s.Frame.Via == nil
	}
	return s.Index(), isDirect
}

// mayFollow reports whether one instruction of a function can run after another, or again.
func mayFollow(fn *summary.Func, first, then int) bool {
	blockOf := func(index int) int32 {
		return int32(slices.IndexFunc(fn.Blocks, func(b summary.Block) bool { return int(b.Start) <= index && index < int(b.End) }))
	}
	from, to := blockOf(first), blockOf(then)
	var seen Set[int32]
	for work := []int32{from}; len(work) > 0; work = work[1:] {
		for _, edge := range fn.Blocks[work[0]].Succs {
			if seen.Add(edge.To) {
				work = append(work, edge.To)
			}
		}
	}
	return from == to && first < then || seen.Has(to)
}
