package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// Code that goes on after "if err != nil { return err }" has passed that test, so what
// follows the test is taken to have happened. This file is about the code for which that is not so.

// A catch is a call that may fail without ending its caller.
type catch struct {
	outer        *catch
	from, to     int64 // its times; to is 0 while it runs
	first, last  int32 // the serial numbers of the conditions that were made in it
	exit         *Cond // under which it returns
	success      *Cond // the side of the caller's test on which it has not failed, or nil
	handling     summary.Handling
	recoversFrom bool // a panic, so any of its stores may have been its last
}

// beginCatch returns nil unless the failure of f may go unnoticed.
func (m *Machine) beginCatch(f *Frame) *catch {
	if f.handling&summary.GoesOn == 0 && !f.sym.defers {
		return nil
	}
	m.catch = &catch{outer: m.catch, from: f.Site.Time, first: m.root.effort.conds, handling: f.handling}
	return m.catch
}

func (m *Machine) endCatch(k *catch, exit *Cond) {
	k.to, k.last, k.exit = m.now(), m.root.effort.conds, exit
	m.clock++
}

// finishedFor reports whether code at a time and under a condition can count on the call not having stopped half way.
func (k *catch) finishedFor(time int64, at *Cond) bool {
	if k.to == 0 || time <= k.to || k.exit == nil {
		return true
	}
	if k.success != nil && !k.recoversFrom && at.within(k.success) {
		return true
	}
	// A handler that the call has registered runs only if the call got that far.
	step := at.at(k.exit.depth + 1)
	return step != k.exit && k.first < step.serial && step.serial <= k.last
}

// mayMiss reports whether a reader of o may find that a failure kept a store under c from being made.
func (c *Cond) mayMiss(o *Object, time int64, at *Cond) bool {
	k := c.catch
	for k != nil && k.handling&summary.GoesOn == 0 {
		k = k.outer
	}
	return k != nil && (o.born < k.from || k.handling&summary.ReadsResults != 0) && !k.finishedFor(time, at)
}

// certain reports whether a reader of o sees a store for sure, if that is made whenever cond holds.
func (s *store) certain(cond *Cond, o *Object, time int64, at *Cond) bool {
	if s.isUncertain(o, time, at) {
		return false
	}
	// What was stored as the variable was made is there for whoever gets hold of it.
	if at.within(cond) || o.cond != nil && o.cond.within(cond) {
		return true
	}
	if failed := at.failed; failed != nil && failed.Site.Time < s.time && s.time <= failed.End {
		return false
	}
	return (at.Implies(cond) || o.cond != nil && o.cond.Implies(cond)) && !cond.mayMiss(o, time, at)
}

// isUncertain reports whether a store may not have been made although its condition holds.
func (s *store) isUncertain(o *Object, time int64, at *Cond) bool {
	if d := at.effort.uncertain; o.born < d.from && d.from <= s.time && s.time <= d.to {
		return true
	}
	return s.catch != nil && (o.born < s.catch.from || s.late) && !s.catch.finishedFor(time, at)
}

// A period is a span of time.
type period struct{ from, to int64 }

// withUncertainStores runs body as code that may find any of the stores since a time made or not.
func (m *Machine) withUncertainStores(since int64, body func()) {
	effort := m.root.effort
	outer := effort.uncertain
	if effort.uncertain = (period{since, m.clock}); outer.to != 0 {
		effort.uncertain.from = min(since, outer.from)
	}
	body()
	effort.uncertain = outer
}

// handlingOf returns what the code at site does when its call fails.
func handlingOf(site Site, how How) summary.Handling {
	switch {
	case how == Deferred || how == Spawned:
		return summary.GoesOn
	case site.Instr == nil || site.Frame == nil || how == CalledBack:
		return 0
	case site.Instr.Handling == summary.PassesOn:
		return site.Frame.handling & summary.ReadsResults
	}
	return site.Instr.Handling &^ summary.TestsCall
}

// noteErrorTest tells the two sides of a branch on the error of the last call of f which is which.
func (f *Frame) noteErrorTest(failure, success *Cond) {
	if f.lastCall == nil {
		return
	}
	if failure.failed = f.lastCall; f.lastCatch != nil {
		f.lastCatch.success = success
	}
}

// fails reports whether a return that the source shows to give an error does, and returns the error as one that is not nil.
func fails(err *Value, at *Cond) (*Value, bool) {
	if err.Kind == Zero || err.Kind == Choice && slices.ContainsFunc(err.Options(at), isNil) && !testedNonNil(err, at) {
		return err, false
	}
	if (err.Symbolic() || err.Kind == Choice) && !err.NonNil {
		err = &Value{Kind: Cast, Type: err.Type, Args: []*Value{err}, NonNil: true, labels: err.labels}
	}
	return err, true
}

func isNil(alt Alt) bool { return alt.Value.Kind == Zero }

func testedNonNil(err *Value, at *Cond) bool {
	isNil, known := decide(equal(err, unset, at), at)
	return known && !isNil
}
