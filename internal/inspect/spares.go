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

	mu    sync.Mutex
	asked map[int][]flow.Question // by the number of the machine
}

// A turn is the call of one tool, by whichever machine claims it first.
type turn struct {
	claimed atomic.Bool
	done    chan struct{}
	parcel  *parcel
}

func (r *recorder) newSpares(startup time.Duration) *spares {
	if r.SpareCores == nil || r.AccessChecks {
		return nil
	}
	s := &spares{recorder: r, startup: startup, turns: map[*surface.Tool]*turn{}, asked: map[int][]flow.Question{}}
	for _, t := range slices.Concat(r.m.Tools, r.m.Others) {
		if r.kept.parcelFor(t) == nil && !t.Called() {
			s.turns[t] = &turn{done: make(chan struct{})}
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

// claim returns nil if the recorder is to call a tool itself. Otherwise it waits for the machine that does.
func (s *spares) claim(t *surface.Tool) *parcel {
	if s == nil || s.turns[t] == nil || s.take(s.turns[t]) {
		return nil
	}
	<-s.turns[t].done
	return s.turns[t].parcel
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

func (s *spares) work(number int) {
	defer s.SpareCores.Release(1)
	defer func() { _ = recover() }() // the recorder makes that call itself, and reports its panic
	twin := newRecorder(discover.Build(s.Input), s.Options)
	for i, t := range slices.Backward(s.m.Sealed) {
		if turn := s.turns[t]; s.take(turn) {
			s.call(number, twin, twin.m.Sealed[i], turn)
		}
	}
}

// call judges a tool by the others that its machine has seen, which the recorder has to confirm.
func (s *spares) call(number int, twin *recorder, t *surface.Tool, turn *turn) {
	defer close(turn.done)
	n := twin.notesOn(t)
	twin.note(t, n)
	p := twin.wrap(t, twin.reduce(t, n))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.asked[number] = twin.m.Machine.Questions()
	turn.parcel = p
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
