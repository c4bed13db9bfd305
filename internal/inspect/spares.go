package inspect

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mcplint/mcplint/internal/discover"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/summary"
)

// A machine is not safe for concurrent use, so a spare core evaluates start-up for itself, and then calls the tools
// from the last one backwards. The recorder goes forwards, and takes an outcome only if it fits, so timing changes no answer.

const (
	leastGain = 100 * time.Millisecond // that a further machine has to save
	maxSpares = 3                      // bounds their memory
)

// spares call the tools of one recorder on other cores. The methods accept nil.
type spares struct {
	*recorder
	startup time.Duration // that a machine takes to get to the tools
	turns   map[*surface.Tool]*turn
	open    atomic.Int64 // the turns that nobody has claimed
	started int
	// spent is the time of the recorder's own calls so far.
	spent time.Duration
	calls int

	// allNoted is closed once uses has those of all tools.
	allNoted chan struct{}
	uses     []effect.Use

	mu    sync.Mutex
	asked map[int][]flow.Question // by the number of the machine
}

// A turn is the call of one tool, by whichever machine claims it first.
type turn struct {
	claimed atomic.Bool
	// noted and done are closed once notes and parcel are set. Each stays nil if the recorder has to make the call after all.
	noted, done chan struct{}
	notes       *notes
	funcs       []*summary.Func // of its handler, which are set with the notes
	parcel      *parcel
}

// await returns the parcel. It accepts nil.
func (t *turn) await() *parcel {
	if t == nil {
		return nil
	}
	<-t.done
	return t.parcel
}

func (r *recorder) newSpares(startup time.Duration) *spares {
	if r.SpareCores == nil || r.AccessChecks {
		return nil
	}
	s := &spares{recorder: r, startup: startup, turns: map[*surface.Tool]*turn{}, allNoted: make(chan struct{}), asked: map[int][]flow.Question{}}
	for _, t := range slices.Concat(r.m.Tools, r.m.Others) {
		if r.kept.parcelFor(t) == nil && !t.Called() {
			s.turns[t] = &turn{noted: make(chan struct{}), done: make(chan struct{})}
		}
	}
	s.open.Store(int64(len(s.turns)))
	return s
}

func (s *spares) take(turn *turn) bool {
	taken := turn != nil && turn.claimed.CompareAndSwap(false, true)
	if taken {
		s.open.Add(-1)
	}
	return taken
}

// claim returns nil if the recorder is to call a tool itself. Otherwise it waits for the notes of the machine that does.
func (s *spares) claim(t *surface.Tool) *turn {
	if s == nil || s.turns[t] == nil || s.take(s.turns[t]) {
		return nil
	}
	if <-s.turns[t].noted; s.turns[t].notes == nil {
		return nil
	}
	return s.turns[t]
}

// release lets the other machines go on to the calls that wait.
func (s *spares) release() {
	if s != nil && s.uses == nil {
		s.uses = effect.UsageOf(s.m).All()
		close(s.allNoted)
	}
}

// consider is told what a call has taken, and starts another machine if the rest would take much longer than its start-up.
func (s *spares) consider(took time.Duration) {
	if s == nil {
		return
	}
	s.spent, s.calls = s.spent+took, s.calls+1
	left := s.spent / time.Duration(s.calls) * time.Duration(s.open.Load())
	gain := left/time.Duration(s.started+1) - 2*s.startup
	if gain > leastGain && s.started < maxSpares && s.SpareCores.TryAcquire(1) {
		s.started++
		go s.work(s.started)
	}
}

// A twin is one of those machines.
type twin struct {
	*recorder
	spares *spares
	number int
	// unfinished are the turns that it has claimed, each with the channels that are yet to be closed.
	unfinished map[*turn][]chan struct{}
}

func (s *spares) work(number int) {
	defer s.SpareCores.Release(1)
	w := &twin{spares: s, number: number, unfinished: map[*turn][]chan struct{}{}}
	defer w.giveUp()
	w.recorder = newRecorder(discover.Build(s.Input), s.Options)
	var waiting queue
	for i, t := range slices.Backward(s.m.Sealed) {
		if turn := s.turns[t]; s.take(turn) {
			if call := w.begin(w.m.Sealed[i], turn); call.notes.Waits {
				waiting.add(call)
			} else {
				w.end(call)
			}
		}
	}
	<-s.allNoted
	effect.UsageOf(w.m).Note(s.uses)
	for _, call := range waiting.calls {
		w.end(call)
	}
}

func (w *twin) begin(t *surface.Tool, turn *turn) pending {
	w.unfinished[turn] = []chan struct{}{turn.noted, turn.done}
	call := pending{tool: t, notes: w.notesOn(t), turn: turn}
	if w.note(t, call.notes); t.IsIsolated() {
		turn.notes, turn.funcs = &call.notes, t.Footprint().Funcs
	}
	w.unfinished[turn] = w.unfinished[turn][1:]
	close(turn.noted)
	return call
}

func (w *twin) end(call pending) {
	call.turn.parcel = w.wrap(call.tool, w.reduce(call.tool, call.notes))
	w.spares.mu.Lock()
	defer w.spares.mu.Unlock()
	w.spares.asked[w.number] = w.m.Machine.Questions()
	delete(w.unfinished, call.turn)
	close(call.turn.done)
}

// giveUp leaves the calls to the recorder after a panic, which that then meets and reports.
func (w *twin) giveUp() {
	_ = recover()
	for _, channels := range w.unfinished {
		for _, channel := range channels {
			close(channel)
		}
	}
}

// questions returns those that the other machines have asked.
func (s *spares) questions() []flow.Question {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Concat(slices.Collect(maps.Values(s.asked))...)
}
