package flow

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
