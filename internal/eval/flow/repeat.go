package flow

import "slices"

// A function is not run again where an earlier call stands for this one: it had arguments that
// look the same or that say less, relied on nothing else, and changed nothing but what it made.

// stats decide whether an own function is worth running again.
type stats struct {
	active        []pendingCall // its calls on the stack
	run           *Run          // that the rest is about
	spent, most   int           // steps, in all and in one call
	registers     bool          // it has led to a call of [Machine.Keep], as a registration does
	readsContext  bool          // it has asked a context for a value
	earlier       map[uint64][]*pastCall
	generalised   int
	entered       int
	calls, reused int
	firstSetUp    *pendingCall // see [Machine.reloads]
	reloaded      bool
	firstCall     int64
	recurses      bool
}

// A pastCall is a finished call that may stand for others.
type pastCall struct {
	*Frame
	log                     // of memory that is known by its address
	places  map[*Object]int // that its arguments lead to, and that are not known by their address
	cutoff  int64           // see [Machine.addressCutoff]
	command *Cond           // under which the command that has made it runs
	task    *task           // the goroutine that has made it, or nil
	changes bool            // it has stored to other memory that its arguments lead to
	changed changes         // which those are
	coarse  bool            // it has run within the budgets of a request
	general bool            // its arguments were generalised
	callers *Cond           // if set, it has run under "any of its callers has got there", and one more may join
}

func (s *stats) costly() bool {
	if s.registers && s.run.lasting {
		return s.most > heavySteps || s.spent > 10*heavySteps && s.most > cheapSteps
	}
	return s.most > cheapSteps || !s.run.lasting && s.most > cheapSteps/10 && s.spent > 2*cheapSteps
}

// worthComparing reports whether to look for an earlier call. Where that keeps failing, it is tried ever more rarely.
func (s *stats) worthComparing() bool {
	return s.calls < 2*maxRepeats+maxRepeats*s.reused || s.most > heavySteps || s.calls&(s.calls-1) == 0 || (s.calls-1)&(s.calls-2) == 0
}

// shouldRun reports whether to run a call. If not, it may return an earlier one that stands for it.
// It may make the arguments unknown, so that this call stands for many.
func (m *Machine) shouldRun(req *pendingCall) (earlier *pastCall, ok bool) {
	sym := req.sym
	if sym.run != m.run {
		sym.run, sym.firstCall, m.counted = m.run, m.clock, append(m.counted, sym)
	}
	_, reloadsAsBefore := m.reloads(req)
	switch {
	case m.site.Depth() >= MaxDepth:
		m.gap("calls nest deeper than the evaluator follows", true)
		return nil, false
	case m.givesUp(sym):
		return nil, false
	case sym.reloaded && reloadsAsBefore:
		return nil, false // the first reload has relied on no variable that can change
	case len(sym.active) > 0 && !m.recurse(req):
		return nil, false
	case sym.recurses && m.keyOf(req) == unique:
		return nil, true
	case !req.general && (m.config.Exhaustive || m.isCheap(sym)):
		return nil, true
	}
	if req.general || m.overBudget(sym) {
		onlyCodeCounts := m.backgroundIsLong() || m.toolIsVeryLong()
		m.generalise(req, !onlyCodeCounts && sym.calls < maxContexts)
		if onlyCodeCounts || m.run.lasting && m.rebuilding {
			req.key = m.codeKey(req)
		}
	} else if !sym.worthComparing() {
		return nil, true
	}
	if m.keyOf(req) == unique {
		// Its arguments lead to something large that is newer than the first call. Later calls may share that.
		sym.firstCall = m.clock
		return nil, true
	}
	calls := sym.earlier[m.keyOf(req)]
	if req.general && m.standsForAll(sym, calls) {
		return calls[len(calls)-1], false // it has been evaluated for unknown data in several states
	}
	recent := slices.Clone(calls[max(0, len(calls)-2*maxRepeats):])
	usable := slices.DeleteFunc(recent, func(past *pastCall) bool { return !m.standsFor(past, req) })
	for _, past := range usable {
		switch {
		case !m.dependsOnCond(req), past.callers != nil && m.site.Cond.within(past.callers):
			return past, false
		case len(usable) > 1 && m.site.Cond.within(past.Site.Cond):
			return past, false // a second run has shown a tool that is registered twice
		}
	}
	m.widenCallers(req, calls, len(usable) > 0)
	return nil, true
}

// isCheap reports whether to run a function afresh, rather than look for an earlier call.
func (m *Machine) isCheap(sym *Symbol) bool {
	if sym.costly() {
		return false
	}
	return sym.spent < cheapSteps || !m.backgroundIsLong() && !m.requestIsLong()
}

// standsForAll reports whether the last of a function's calls with unknown arguments stands for any further one.
func (m *Machine) standsForAll(sym *Symbol, calls []*pastCall) bool {
	if len(calls) == 0 || sym.registers && !m.run.lasting && !m.toolIsVeryLong() {
		return false
	}
	silentInBackground := m.backgroundLimit > 0 && !sym.prints
	enough := len(calls) >= maxGeneral || silentInBackground || m.requestIsLong()
	return enough && m.mayStandFor(calls[len(calls)-1])
}

// widenCallers lets a call stand for those under other conditions too, if earlier ones have not been of use.
func (m *Machine) widenCallers(req *pendingCall, calls []*pastCall, anyUsable bool) {
	if len(calls) == 0 {
		return
	}
	differsByCond := anyUsable || len(calls[len(calls)-1].conds) > 0
	if req.general || len(calls) >= maxRepeats && differsByCond {
		req.callersWithin = m.site.Cond
		for _, past := range calls {
			req.callersWithin = Common(req.callersWithin, past.Site.Cond)
		}
	}
	if !anyUsable && len(req.places) == 0 && !m.dependsOnCond(req) && !m.run.lasting {
		req.callersWithin = m.run.Cond // nothing that it is handed depends on a condition
	}
}

// dependsOnCond reports whether it matters under which condition a call is made. Of a tool, rules ask only what it does.
func (m *Machine) dependsOnCond(req *pendingCall) bool {
	if m.backgroundIsLong() {
		return false
	}
	return req.sym.registers || !req.general && (m.run.lasting || labelsOf(req.args...)&m.run.watched != 0)
}

func (m *Machine) mayStandFor(past *pastCall) bool {
	return !past.dropped && (!past.coarse || m.onlyHandlesData())
}

func (m *Machine) standsFor(past *pastCall, req *pendingCall) bool {
	// It matters which goroutine of start-up code prints.
	printsElsewhere := req.sym.prints && m.run.lasting && (past.task != m.goroutine() || !m.site.Cond.within(past.command))
	return m.mayStandFor(past) && !printsElsewhere && m.stillHolds(past)
}

// reuse returns the results of an earlier call as those of this one, or nil if they are too large to copy.
func (m *Machine) reuse(past *pastCall, req *pendingCall) *Value {
	result, tooLarge := m.copyResult(past)
	if result == nil && (req.general || tooLarge && req.sym.spent > coarseSteps && !req.sym.registers) {
		result = shareResult(past.Result, m.site.Cond)
	}
	if result == nil {
		return nil
	}
	if req.sym.reused++; req.sym.readsContext {
		m.contextReads++
	}
	if req.sym.prints {
		m.printed++
	}
	if req.sym.registers {
		m.Keep()
	}
	m.replay(past)
	if site := req.site; site.Depth()+1 < past.depth && past.Site.Frame != nil && !site.Within(past.Frame) {
		past.Site.Frame, past.Site.Instr, past.depth = site.Frame, site.Instr, site.Depth()+1 // a shorter way there
	}
	if past.changes {
		m.invalidate(req.given, past.cutoff, &past.changed)
	}
	return result
}

// remember notes what a call has cost, and keeps it if it may stand for others.
func (m *Machine) remember(req *pendingCall, past *pastCall) {
	sym, steps := req.sym, m.run.Steps-req.steps
	sym.registers = sym.registers || m.kept != req.kept
	if sym.spent, sym.most = sym.spent+steps, max(sym.most, steps); sym.costly() {
		sym.calls++
	}
	if req.key == 0 || req.key == unique || m.run.Steps > m.run.maxSteps() {
		return
	}
	if sym.earlier == nil {
		sym.earlier = map[uint64][]*pastCall{}
	}
	if key := m.keyOf(req); !past.changes || past.general {
		sym.earlier[key] = append(sym.earlier[key], past)
	}
}
