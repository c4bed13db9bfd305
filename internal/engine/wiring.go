package engine

import (
	"sync"

	"github.com/mcplint/mcplint/internal/inspect"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A wiring is the routes that a library has whatever imports it. Only the programs tell whether those need
// a record. Where they did last time it is made early, on the chance, which changes no answer.
type wiring struct {
	engine  *Engine
	library *node

	mu sync.Mutex
	// early is such a record, or nil. Entries are the functions that it started from.
	early   *model.Program
	entries []*summary.Func
	done    bool
}

func (w *wiring) view() *view {
	return &view{
		name: "the wiring of " + w.library.Path, module: w.library.Module,
		narrowest: model.ProgramScope, widest: model.ProgramScope, onlyWiring: true, build: w.record,
	}
}

func (w *wiring) record() *model.Program {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.done = true
	isCleared, record := w.engine.known[w.library.Module].clearsWiring, w.early
	if record == nil {
		record = w.inspect(isCleared)
	} else if isCleared(w.entries) {
		record = nil
	}
	if isNeeded := record != nil; w.engine.known != nil && isNeeded != w.wasNeeded() {
		cache.Store(w.engine.wanted.Cache, w.key(), isNeeded)
	}
	return record
}

func (w *wiring) inspect(isCleared func([]*summary.Func) bool) *model.Program {
	return inspect.Wiring(w.engine.inputFrom(w.library, model.ModuleScope), w.engine.wanted.Cache, isCleared)
}

func (w *wiring) key() cache.Key { return cache.NewKey("wiring needed", w.library.Path) }

func (w *wiring) wasNeeded() bool {
	needed, _ := cache.Load[bool](w.engine.wanted.Cache, w.key())
	return needed
}

// wireEarly makes the records that were needed last time.
func (e *Engine) wireEarly() {
	for _, n := range e.reported() {
		if w := n.wiring; w != nil && w.wasNeeded() {
			_ = Guard("", w.makeEarly) // a panic comes again if the record is needed
		}
	}
}

func (w *wiring) makeEarly() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.early = w.inspect(func(entries []*summary.Func) bool { w.entries = entries; return w.done })
}
