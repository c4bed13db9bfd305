package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// Tests build the same fixtures over and over. A machine that evaluates them
// runs a costly constructor once, and hands what it made to all later tests.

// Testing makes a machine one that evaluates tests.
type Testing struct {
	// Sought reports whether calls of a function are what the user is after, and whether to follow them all the same.
	Sought func(*summary.Func) (sought, follow bool)
	// MayBeFixture reports whether nothing but its results, and calls of sought functions, is of interest in a function.
	MayBeFixture func(*summary.Func) bool
}

const fixtureSteps = 1000 // a function that takes fewer is run afresh

// fixtures is a machine's state for [Testing].
type fixtures struct {
	made    map[fixtureKey]*fixture
	idle    map[*Symbol]bool // commands that have called nothing sought
	sought  int              // calls of sought functions
	oldest  int64            // the birth of the oldest variable of this run that the current call has written
	lasting []pastWrite      // this run's stores to what it shares with other runs
}

type fixture struct {
	*Frame
	writes []pastWrite
}

type pastWrite struct {
	object *Object
	value  *Value
}

type fixtureKey struct {
	sym  *Symbol
	args uint64
}

// runInTest is [Machine.runFrame] for a machine that evaluates tests.
func (m *Machine) runInTest(f *Frame, req *request) *Cond {
	state, sym := &m.fixtures, req.sym
	sought, follow := m.config.Testing.Sought(f.Func)
	if sought {
		state.sought++
	}
	if sought && !follow {
		f.Result, f.End = m.unknownResults(f.Func.Signature(), req.args), m.now()
		return f.Site.Cond
	}
	if sym.fixture {
		if first := state.made[fixtureKey{sym, m.keyOf(req)}]; first != nil && first.Site.Time < m.run.start {
			for _, w := range first.writes {
				perhaps, _ := f.Site.Cond.Maybe()
				m.write(w.object, w.value, perhaps, false)
			}
			f.Result, f.End = rehome(first.Result, f.Site.Cond), m.now()
			return f.Site.Cond
		}
	}

	steps, found, outer, written := m.run.Steps, state.sought, state.oldest, len(state.lasting)
	state.oldest = f.Site.Time
	returns := m.runFrame(f, req)
	onlyBuilt := state.sought == found && state.oldest == f.Site.Time && returns != nil && len(f.Func.Signature().Results) > 0
	if onlyBuilt && m.run.Steps-steps > fixtureSteps && m.sawAll() && m.config.Testing.MayBeFixture(f.Func) {
		sym.fixture, state.made[fixtureKey{sym, m.keyOf(req)}] = true, &fixture{f, slices.Clone(state.lasting[written:])}
	}
	state.oldest = min(state.oldest, outer)
	return returns
}

// noteWrite notes a store that could hand a function on, and so must not be left out.
func (m *Machine) noteWrite(o *Object, v *Value) {
	switch held, state := v.Unbox(), &m.fixtures; {
	case m.config.Testing == nil || o.symbolic || held.Scalar() || held.Symbolic():
	case o.born < m.run.start:
		state.lasting = append(state.lasting, pastWrite{o, v})
	default:
		state.oldest = min(state.oldest, o.born)
	}
}
