package inspect

import (
	"slices"
	"time"

	"github.com/mcplint/mcplint/internal/discover/surface"
)

// A pending call has been noted, and is yet to be recorded.
type pending struct {
	tool  *surface.Tool
	notes notes
	// foreign is its outcome on another machine, or nil. Turn is set while that machine is still at it.
	foreign *outcome
	turn    *turn
}

// maxWaitingSteps bounds the traces that wait in memory. Any further tool that has to wait is called again.
const maxWaitingSteps = 1_000_000

// A queue holds the calls that wait until all tools are noted.
type queue struct {
	calls []pending
	steps int
}

func (q *queue) add(call pending) {
	if q.calls = append(q.calls, call); call.tool.Run == nil {
		return
	}
	if q.steps += call.tool.Run.Steps; q.steps > maxWaitingSteps && call.tool.IsIsolated() {
		call.tool.Forget()
	}
}

// callTools records the calls of the wanted tools, and drops each trace at once. Only those have
// to wait that are judged by what other tools do, as a write is that may fill a cache.
func (r *recorder) callTools(wanted func(*surface.Tool) bool) {
	defer r.spares.release()
	var waiting queue
	for t := range r.m.Calls() {
		if !wanted(t) {
			continue
		}
		began, call := time.Now(), r.begin(t)
		r.note(t, call.notes)
		if call.notes.Waits || call.turn != nil || call.foreign != nil && !r.fits(t, call.foreign) {
			waiting.add(call)
		} else {
			r.end(call)
		}
		if call.foreign == nil && call.turn == nil {
			r.spares.consider(time.Since(began))
		}
	}
	r.spares.release()
	r.endAll(waiting.calls)
	r.keep()
}

// begin finds the notes on a tool, and calls it only if no other machine has.
func (r *recorder) begin(t *surface.Tool) pending {
	if p := r.kept.parcelFor(t); p != nil && t.IsIsolated() && r.unwrap(t, p) {
		t.Expect(p.Outcome.Funcs)
		return pending{tool: t, notes: p.Outcome.Notes, foreign: p.Outcome}
	}
	if turn := r.spares.claim(t); turn != nil && t.IsIsolated() {
		t.Expect(turn.funcs)
		return pending{tool: t, notes: *turn.notes, turn: turn}
	}
	return pending{tool: t, notes: r.notesOn(t)}
}

// endAll begins with the calls that have taught another machine something, after which the outcomes of its others fit.
func (r *recorder) endAll(calls []pending) {
	var later []pending
	for _, call := range calls {
		if call.foreign == nil && call.turn == nil {
			r.end(call)
		} else {
			later = append(later, call)
		}
	}
	var teaching, others []pending
	for _, call := range later {
		if p := call.turn.await(); p != nil && r.unwrap(call.tool, p) {
			call.foreign = p.Outcome
		}
		if call.foreign == nil || call.foreign.Teaches {
			teaching = append(teaching, call)
		} else {
			others = append(others, call)
		}
	}
	for _, call := range slices.Concat(teaching, others) {
		r.end(call)
	}
}

func (r *recorder) end(call pending) {
	t, o := call.tool, call.foreign
	if o != nil && r.fits(t, o) {
		t.Adopt(o.Footprint)
		r.Reused++
	} else {
		o = r.reduce(t, call.notes)
	}
	r.record(t, o)
}
