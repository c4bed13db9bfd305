package flow

import "slices"

// The key of a call holds what its arguments lead to, as far as that is newer than the function's first call.
// What the call reads of any other memory, what it stores there, and which conditions of its callers it makes use of, is logged.

// A log holds that for a run. A call's part of it is what is added while the call runs.
type log struct {
	reads  []*Object
	writes []pastWrite
	conds  []*Cond
}

type pastWrite struct {
	place *Object
	value *Value
}

// A mark is a length of the log.
type mark struct{ reads, writes, conds int }

func (l *log) mark() mark { return mark{len(l.reads), len(l.writes), len(l.conds)} }

// addressCutoff returns the time before which memory is known to a call by its address.
func (m *Machine) addressCutoff(req *pendingCall) int64 {
	if req.cutoff == 0 {
		if req.cutoff = m.run.start; req.sym != nil {
			req.cutoff = max(req.cutoff, req.sym.firstCall)
		}
	}
	return req.cutoff
}

func (m *Machine) noteRead(o *Object) {
	if o.born < m.loggedFrom && o.readAt < m.loggedFrom {
		o.readAt, m.log.reads = m.now(), append(m.log.reads, o)
	}
}

// rely notes that the current point lying within c has decided something.
func (m *Machine) rely(c *Cond) {
	recent := m.log.conds[max(m.logStart.conds, len(m.log.conds)-maxKeptApart):]
	if c.serial <= m.callersConds && c.serial > m.run.firstCond && !slices.Contains(recent, c) {
		m.log.conds = append(m.log.conds, c)
	}
}

// noteWrite is told of a store before it is made.
func (m *Machine) noteWrite(o *Object, v *Value) {
	if o.born < m.loggedFrom {
		m.log.writes = append(m.log.writes, pastWrite{o, v})
	}
	if o.born < m.run.start {
		m.run.wrote[m.site.Instr] = true
	}
	if m.oldest = min(m.oldest, o.born); !m.replaying && o.wasRead() && o.isNewValue(v) {
		o.markNewValue(m.now(), holdsCode(v) || v.Unbox().Kind == String)
	}
}

func (o *Object) wasRead() bool {
	return o.readAt > 0 || o.entry && o.Parent.readAt > 0 || slices.ContainsFunc(o.children, (*Object).wasRead)
}

// isNewValue reports whether a store of v can show a reader of o something that the latest stores have not.
func (o *Object) isNewValue(v *Value) bool {
	if o.entry && o.Key.Unbox().Symbolic() && len(o.Parent.unknownKeys) > 2 && !holdsCode(v) {
		return false // a cache has got one more entry
	}
	recent := o.stores[max(0, len(o.stores)-maxKeptApart):]
	return o.newValueAt == 0 || !slices.ContainsFunc(recent, func(s store) bool {
		return same(s.value, v) || s.value.Kind == v.Kind && !v.Scalar() && !holdsCode(v) || resembles(s.value, v, maxPasses)
	})
}

func (o *Object) markNewValue(time int64, isCodeOrText bool) {
	mark := func(o *Object) {
		if o.newValueAt = time; isCodeOrText {
			o.newCodeAt = time
		}
	}
	if mark(o); o.entry {
		mark(o.Parent)
	}
	for _, child := range o.children {
		child.markNewValue(time, isCodeOrText)
	}
}

// logged runs a call that may stand for others, and fills in what it has relied on.
func (m *Machine) logged(past *pastCall, call func()) {
	from, conds, start := m.loggedFrom, m.callersConds, m.logStart
	m.loggedFrom, m.callersConds, m.logStart = past.Site.Time, m.root.effort.conds, m.log.mark()
	call()
	var reads Set[*Object]
	for _, o := range m.log.reads[m.logStart.reads:] {
		if o.born < past.Site.Time && reads.Add(o) && !past.wasGiven(o) {
			past.reads = append(past.reads, o)
		}
	}
	var written Set[pastWrite]
	for _, w := range m.log.writes[m.logStart.writes:] {
		switch {
		case w.place.born >= past.Site.Time:
		case past.wasGiven(w.place):
			if past.general || !w.place.symbolic {
				past.changes = true
				past.changed.note(w.place)
			}
		case written.Add(w):
			past.writes = append(past.writes, w)
		}
	}
	for _, c := range m.log.conds[m.logStart.conds:] {
		if c.serial <= m.callersConds && !slices.Contains(past.conds, c) {
			past.conds = append(past.conds, c)
		}
	}
	m.loggedFrom, m.callersConds, m.logStart = from, conds, start
	if from == 0 {
		m.log = log{m.log.reads[:0], m.log.writes[:0], m.log.conds[:0]}
	}
}

// wasGiven reports whether o is part of the call's arguments, which are others for another call.
func (past *pastCall) wasGiven(o *Object) bool {
	for ; o != nil; o = o.Parent {
		if _, given := past.places[o]; given || o.symbolic && o.born >= past.cutoff {
			return true
		}
	}
	return false
}

// stillHolds reports whether a call would find at the current point what an earlier one has.
func (m *Machine) stillHolds(past *pastCall) bool {
	m.run.Steps += len(past.reads) / 16
	return !slices.ContainsFunc(past.conds, func(c *Cond) bool { return !m.site.Cond.Implies(c) }) &&
		!slices.ContainsFunc(past.reads, func(o *Object) bool {
			// A call that stands for all has read nothing for certain, and so can miss only new code or text.
			return o.newValueAt > past.Site.Time && (!past.general || past.callers == nil || o.newCodeAt > past.Site.Time)
		})
}

// replay lets the current point rely on, and perhaps store, what an earlier call has.
func (m *Machine) replay(past *pastCall) {
	for _, o := range past.reads {
		m.noteRead(o)
	}
	for _, c := range past.conds {
		m.rely(c)
	}
	var perhaps *Cond
	for _, w := range past.writes {
		last, _ := w.place.latest(m.now())
		grows := w.value.Kind == List || w.value.Kind == Concat
		if last != nil && last.time <= past.End && m.site.Cond.within(past.Site.Cond) && !grows {
			continue // nothing has come between
		}
		if perhaps == nil {
			perhaps, _ = m.site.Cond.Maybe()
		}
		m.replaying = true
		m.write(w.place, soften(w.value), perhaps, false)
		m.replaying = false
	}
}
