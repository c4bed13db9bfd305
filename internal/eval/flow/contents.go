package flow

import (
	"iter"
	"slices"
)

// project returns the part of v that corresponds to part.
func project(v *Value, part *Object, at *Cond) *Value {
	m := at.effort.machine
	found := eachOrNil(v, at, func(alt *Value) *Value {
		found := partOf(alt, part, at)
		// An alternative gets only what other requests store. Its loops too would take exponential time.
		if c := alt.copied; c != nil && alt != v && part.field != nil && !m.run.lasting {
			return m.withChanges(c.from.like(part), found, c.time, c.epoch, false)
		}
		return found
	})
	if v.copied != nil && part.field != nil {
		return m.copyWithChanges(v.copied, part, found)
	}
	return found
}

func partOf(v *Value, part *Object, at *Cond) *Value {
	switch {
	case v.Kind == Struct:
		return softAs(v, at.effort.copies.read(v.Obj.like(part), v))
	case v.Symbolic():
		return v.target().like(part).initial()
	// A zero struct is no nil pointer: code tests its fields, as of an empty configuration.
	case v.Kind == Zero && v.copied != nil:
		return softAs(v, unset)
	case v.Kind == Zero:
		return v
	}
	return &Value{Kind: Unknown, Type: part.Type, Args: []*Value{v}, labels: v.Labels()}
}

// latest returns the newest store before time to o or to something that contains it.
func (o *Object) latest(time int64) (found *store, owner *Object) {
	for ; o != nil; o = o.Parent {
		i := len(o.stores)
		if i > 0 && o.stores[i-1].time >= time {
			i, _ = slices.BinarySearchFunc(o.stores, time, func(s store, time int64) int { return int(s.time - time) })
		}
		if i > 0 && (found == nil || o.stores[i-1].time > found.time) {
			found, owner = &o.stores[i-1], o
		}
	}
	return found, owner
}

// newest returns what was last stored in o as a whole, or nil.
func (o *Object) newest() *Value {
	if n := len(o.stores); n > 0 {
		return o.stores[n-1].value
	}
	return o.base
}

// narrow returns the part of v, a value of owner, that lands in o.
func (o *Object) narrow(v *Value, owner *Object, at *Cond) *Value {
	if o == owner {
		return v
	}
	return project(o.Parent.narrow(v, owner, at), o, at)
}

// read returns what o holds just before time, on the paths where at holds.
func (o *Object) read(time int64, at *Cond) *Value {
	if o.hasParts {
		return &Value{Kind: Struct, Type: o.Type, Obj: o, born: time, cond: at}
	}
	return o.readWhole(time, at)
}

func (o *Object) readWhole(time int64, at *Cond) *Value {
	var alts []Alt
	otherwise := at
	for v, stored := range o.contents(time, at) {
		switch {
		case stored == nil && alts == nil:
			return v
		case stored == nil:
			alts = append(alts, Alt{v, otherwise})
		case len(alts) >= maxAlts || at.effort.coarse && len(alts) >= maxCoarse && !callable(v):
			return Choose(append(alts, Alt{o.anything(), otherwise})...)
		default:
			var then *Cond
			then, otherwise = otherwise.splitOn(stored)
			alts = append(alts, Alt{v, then})
		}
	}
	return Choose(alts...)
}

func (o *Object) anything() *Value {
	return &Value{Kind: Unknown, Text: overflow, Type: o.Type, labels: o.labels}
}

// contents yields what o may hold, newest first, each with the condition under which it was stored.
// The last has none: o holds it if none of the others was stored.
func (o *Object) contents(time int64, at *Cond) iter.Seq2[*Value, *Cond] {
	return func(yield func(*Value, *Cond) bool) {
		var later *Cond // of the store after this one
		var last *Value
		readTime, m := time, at.effort.machine
		m.noteRead(o)
		for scanned := 0; last == nil; scanned++ {
			s, owner := o.latest(time)
			if s == nil {
				last = o.initial()
				break
			}
			if at.effort.work += min(scanned, 1); scanned > maxScan {
				last = o.anything()
				break
			}
			time = s.time
			certain := s.certain(s.cond, o, readTime, at)
			opposed := !certain && opposes(s.cond, at) && !s.isUncertain(o, readTime, at)
			if o.born < m.loggedFrom && certain && at.Implies(s.cond) {
				m.rely(s.cond)
			} else if o.born < m.loggedFrom && opposed {
				_, side := diverge(s.cond, at)
				m.rely(side)
			}
			if opposed || s.fill && !o.exportedBelow(owner) {
				continue
			}
			bothSides := later != nil && later.sibling == s.cond && s.certain(s.cond.Parent, o, readTime, at)
			when := s.cond
			if !certain && (at.within(when) || opposes(when, at)) || s.unordered {
				when, _ = at.Maybe()
			}
			switch v := o.narrow(s.value, owner, at); {
			case s.fill:
				last = filled(v, o.readWhole(time, at))
			case (certain || bothSides) && !s.unordered:
				last = v
			case later == nil && owner == o && s.grown > 0:
				// The latest of a row of appends stands for them all.
				if s = &o.stores[s.grown-1]; s.certain(s.cond, o, readTime, at) {
					last = inexact(v)
					break
				}
				if when, _ = at.Maybe(); !yield(inexact(v), when) {
					return
				}
				time = s.time
			case !yield(v, when):
				return
			}
			if later = when; last != nil && !o.yieldRaces(s, at, yield) {
				return
			}
		}
		yield(last, nil)
	}
}

// yieldRaces yields what other tasks have stored in o before the store s. They may have been slower than the evaluator.
func (o *Object) yieldRaces(s *store, at *Cond, yield func(*Value, *Cond) bool) bool {
	for i := 0; o.raced && i < len(o.stores) && o.stores[i].time < s.time; i++ {
		old := &o.stores[i]
		concurrent := old.task != nil && old.task.overlaps && old.task != s.task
		if concurrent && !old.fill && !opposes(old.cond, at) && !yield(old.value, old.cond) {
			return false
		}
	}
	return true
}
