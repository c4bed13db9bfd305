package flow

import (
	"sync"

	"github.com/mcplint/mcplint/internal/summary"
)

// Walk visits v and what it was computed from or holds at s, each once, depth
// first. It does not look inside a value for which visit returns false.
func (s Site) Walk(v *Value, visit func(*Value) bool) {
	w := walkers.Get().(*walker)
	w.visit = visit
	w.value(v, s.Time, s.Cond)
	w.visit = nil
	w.values.clear()
	w.objects.clear()
	walkers.Put(w)
}

// walkers spares the many long walks the growing of their sets.
var walkers = sync.Pool{New: func() any { return new(walker) }}

// Find returns the first value that [Site.Walk] visits and that satisfies match, or nil.
func (s Site) Find(v *Value, match func(*Value) bool) *Value {
	var found *Value
	s.Walk(v, func(v *Value) bool {
		if found == nil && match(v) {
			found = v
		}
		return found == nil
	})
	return found
}

type walker struct {
	visit   func(*Value) bool
	values  Set[*Value]
	objects Set[*Object]
}

func (w *walker) value(v *Value, time int64, at *Cond) {
	if !w.values.Add(v) || !w.visit(v) {
		return
	}
	if c := v.Call; v.Kind == Result {
		for _, arg := range c.Args {
			w.value(arg, c.Time, c.Cond)
		}
		if c.Fn != nil {
			w.value(c.Fn, c.Time, c.Cond)
		}
	}
	for _, arg := range v.Args {
		w.value(arg, time, at)
	}
	for _, alt := range v.Alts {
		if alt.Value != nil {
			w.value(alt.Value, time, at)
		}
	}
	for _, it := range v.list() {
		w.object(it.loc, time, at)
	}
	if v.Kind == Struct {
		time, at = v.born, v.cond
	}
	if v.Obj != nil && (v.Obj.hasParts || !v.Symbolic()) {
		w.object(v.Obj, time, at)
	}
}

func (w *walker) object(o *Object, time int64, at *Cond) {
	if !w.objects.Add(o) {
		return
	}
	if o.Type != nil && o.Type.Kind == summary.String || o.labels&FromCredential != 0 {
		w.value(o.readWhole(time, at), time, at) // visitors ask what may stand in for a text or a credential
	} else {
		for v := range o.contents(time, at) {
			w.value(v, time, at)
		}
	}
	for _, child := range o.children {
		if child.hasParts || len(child.stores) > 0 {
			if child.entry {
				w.value(child.Key, time, at)
			}
			w.object(child, time, at)
		}
	}
}
