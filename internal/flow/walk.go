package flow

import "slices"

// Walk visits v and what it was computed from or holds at s, each once, depth
// first. It does not look inside a value for which visit returns false.
func (s Site) Walk(v *Value, visit func(*Value) bool) {
	w := walker{visit: visit}
	w.value(v, s.Time, s.Cond)
}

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
	values  set[*Value]
	objects set[*Object]
}

// A set needs no map while it is small, as most are.
type set[T comparable] struct {
	few  [16]T
	n    int
	many map[T]struct{}
}

// add reports whether x is new.
func (s *set[T]) add(x T) bool {
	switch {
	case slices.Contains(s.few[:s.n], x):
		return false
	case s.n < len(s.few):
		s.few[s.n], s.n = x, s.n+1
		return true
	case s.many == nil:
		s.many = map[T]struct{}{}
	}
	before := len(s.many)
	s.many[x] = struct{}{}
	return len(s.many) > before
}

func (w *walker) value(v *Value, time int64, at *Cond) {
	if !w.values.add(v) || !w.visit(v) {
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
	if !w.objects.add(o) {
		return
	}
	for v := range o.contents(time, at) {
		w.value(v, time, at)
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
