package inspect

import (
	"time"

	"github.com/mcplint/mcplint/internal/discover/surface"
)

// maxWaitingSteps bounds the traces that wait in memory. Any further tool that has to wait is called again.
const maxWaitingSteps = 1_000_000

// A pending call has been noted, and is yet to be recorded.
type pending struct {
	tool  *surface.Tool
	notes notes
	// foreign is its outcome on another machine, or nil.
	foreign *outcome
}

// callTools records the calls of the wanted tools, in order, and drops each trace at once. Only those have
// to wait that are judged by what other tools do, as a write is that may fill a cache.
func (r *recorder) callTools(wanted func(*surface.Tool) bool) {
	var waiting []pending
	waitingSteps := 0
	for t := range r.m.Calls() {
		if !wanted(t) {
			continue
		}
		began, call := time.Now(), r.begin(t)
		if r.note(t, call.notes); !call.notes.Waits {
			r.end(call)
		} else if waiting = append(waiting, call); t.Run != nil {
			if waitingSteps += t.Run.Steps; waitingSteps > maxWaitingSteps && t.IsIsolated() {
				t.Forget()
			}
		}
		if call.foreign == nil {
			r.spares.consider(time.Since(began))
		}
	}
	for _, call := range waiting {
		r.end(call)
	}
	r.keep()
}

// begin finds the notes on a tool, and calls it only if no other machine has.
func (r *recorder) begin(t *surface.Tool) pending {
	p := r.kept.parcelFor(t)
	if p == nil {
		p = r.spares.claim(t)
	}
	if p != nil && t.IsIsolated() && r.unwrap(t, p) {
		return pending{t, p.Outcome.Notes, p.Outcome}
	}
	return pending{t, r.notesOn(t), nil}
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
