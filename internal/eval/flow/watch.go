package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// One pass through code that runs many times, or at any time, stands for all only if nothing
// that it has read is changed afterwards. A watch collects the reads, so that this can be checked.
type watch struct {
	outer        *watch
	since, until int64
	steps        int // of the run, as it began
	reads        []reading
	done         bool
	once         bool // it is of a goroutine, which runs just once
	// single is set while it is at an iteration that is known to run once, though not when.
	single *period
}

// repeating returns the innermost watch of code that may run many times, or nil.
func (w *watch) repeating() *watch {
	for w != nil && w.once {
		w = w.outer
	}
	return w
}

// outermostAfter returns the outermost watch of code that may run many times and has begun after a time, or nil.
func (w *watch) outermostAfter(time int64) (found *watch) {
	for ; w != nil && w.since > time; w = w.outer {
		if !w.once && w.single == nil {
			found = w
		}
	}
	return found
}

// A reading is what code has found in a place, or in an entry of a map.
type reading struct {
	place  *Object
	value  *Value
	entry  bool
	single *period // see [watch]
}

// Changing is the Text of an Unknown value that stands for whatever other code, or another iteration, may have stored.
const Changing = "a changing value"

func changing(t *summary.Type, labels Label) *Value {
	return &Value{Kind: Unknown, Text: Changing, Type: t, labels: labels}
}

// beginWatch starts code that cannot rely on variables that change. The caller restores the epoch.
func (m *Machine) beginWatch() *watch {
	m.clock++
	m.epoch, m.watch = m.clock, &watch{outer: m.watch, since: m.clock, steps: m.run.Steps}
	if !m.run.lasting {
		m.left.watches = append(m.left.watches, m.watch)
	}
	return m.watch
}

func (m *Machine) endWatch(w *watch) {
	if m.watch, w.done, w.until = w.outer, true, m.clock; w.outer != nil {
		for _, r := range w.reads {
			m.observe(r)
		}
	}
}

func (m *Machine) observe(r reading) {
	w, o := m.watch, r.place
	if w == nil || o.born >= w.since || o.watchedBy == w || o.isElementFor(w) {
		return
	}
	s, _ := o.latest(m.now())
	storedInPass := s != nil && s.time > w.since && s.task == m.task
	if !r.entry && storedInPass && m.site.Cond.within(s.cond) && m.hasSet(w, o) {
		return
	}
	r.single = w.single
	o.watchedBy, w.reads = w, append(w.reads, r)
}

// observeEntry notes a look-up in a map.
func (m *Machine) observeEntry(table *Object, key, v *Value) {
	if m.watch == nil || table.born >= m.watch.since {
		return
	}
	if _, constant := keyName(key); constant {
		m.observe(reading{place: m.entryFor(table, key), value: v})
	} else {
		m.observe(reading{place: table, value: v, entry: true})
	}
}

// isElementFor reports whether o lies in the element that an iteration is at. The next one is at another.
func (o *Object) isElementFor(w *watch) bool {
	for ; o != nil; o = o.Parent {
		if o.visitedBy == w {
			return true
		}
	}
	return false
}

// repeats reports whether the current point may be passed many times.
func (w *watch) repeats() bool { return w != nil && (!w.once && w.single == nil || w.outer.repeats()) }

// hasSet reports whether the pass has set o before it first looked at it.
func (m *Machine) hasSet(w *watch, o *Object) bool {
	return o.watchedBy == nil || o.watchedBy.since < w.since
}

// outdated reports whether a store since a time can give a read of the watch something new.
// Values that would never settle, as a counter's, are made unknown for the next pass.
func (m *Machine) outdated(w *watch, since int64, pass int) bool {
	outdated := false
	for _, r := range w.reads {
		if r.entry {
			outdated = m.worthAnotherPass(w, unset) && m.entriesOutdated(r, since, pass) || outdated
			continue
		}
		o := r.place
		changed := func(other *Object) bool { return other.changed > since }
		if o.entry && m.worthAnotherPass(w, unset) && slices.ContainsFunc(o.Parent.unknownKeys, changed) {
			outdated = m.entriesOutdated(reading{o.Parent, r.value, true, r.single}, since, pass) || outdated
		}
		for s, owner := o.latest(m.now()); s != nil && s.time > since; s, owner = o.latest(s.time) {
			if r.single != nil && r.single.from <= s.time && s.time <= r.single.to {
				continue
			}
			v := o.narrow(s.value, owner, s.cond)
			if s.fill && !o.exportedBelow(owner) || !m.worthAnotherPass(w, v) || covers(r.value, v, o.Type, pass) {
				continue
			}
			if outdated = true; !mayConverge(v, o.Type, pass) {
				perhaps, _ := m.site.Cond.Maybe()
				m.write(o, changing(o.Type, v.Labels()), perhaps, false)
				break
			}
		}
	}
	return outdated
}

// worthAnotherPass reports whether a new value is a reason to repeat a pass. Of a long one in start-up
// code, it is asked only what it serves and prints, and its branches have relied on nothing.
func (m *Machine) worthAnotherPass(w *watch, v *Value) bool {
	return !m.run.lasting || m.run.Steps-w.steps < unrollSteps/2 || m.config.Exhaustive || v.Unbox().Kind == Func
}

func (m *Machine) entriesOutdated(r reading, since int64, pass int) bool {
	table := r.place
	if table.changed <= since || pass > 0 || r.single != nil && table.changed <= r.single.to {
		return false
	}
	if !r.value.Soft && !r.value.Symbolic() || r.value.Kind == Bool && !m.mayHaveChanged(table) {
		table.escapedAt = m.now()
		return true
	}
	// A look-up that finds nothing in a changing map gives an unknown value, which will do unless it is called.
	var element *summary.Type // a map that a library has made may have no type
	if table.Type != nil {
		element = table.Type.Elem()
	}
	return slices.ContainsFunc(table.children, func(entry *Object) bool {
		return entry.changed > since && entry.newest() != nil && !covers(r.value, entry.newest(), element, 1)
	})
}

// mayConverge reports whether a pass with v among the values of a variable is worth trying before that is made unknown.
func mayConverge(v *Value, t *summary.Type, pass int) bool {
	if holdsCode(v) {
		return pass < maxPasses
	}
	return pass == 0 && (t == nil || t.Kind != summary.Int && t.Kind != summary.Float)
}

// holdsCode reports whether v may be a function, or have own methods.
func holdsCode(v *Value) bool {
	return slices.ContainsFunc(v.Options(nil), func(alt Alt) bool {
		if alt.Value.Kind != Box {
			return alt.Value.Kind == Func
		}
		inner := alt.Value.Args[0]
		return !inner.Symbolic() && !inner.Scalar() || alt.Value.Type.Deref().Kind == summary.Struct
	})
}

// covers reports whether code that has been evaluated for the value seen need not be for v.
func covers(seen, v *Value, t *summary.Type, pass int) bool {
	if seen.Soft && t != nil && (t.Kind < summary.String && t.Kind != summary.Invalid || t.ID == "error") {
		return true // only branches depend on it
	}
	open := slices.ContainsFunc(seen.list(), func(it item) bool { return it.many })
	for _, old := range seen.Options(nil) {
		if old.Value.isChanging() && (pass == 0 || pass >= maxPasses) {
			return true
		}
		open = open || pass > 0 && old.Value.Symbolic()
	}
	return !slices.ContainsFunc(v.Options(nil), func(alt Alt) bool {
		if open && !holdsCode(alt.Value) || alt.Value.isChanging() && seen.Symbolic() {
			return false
		}
		alike := func(old Alt) bool { return same(old.Value, alt.Value) || resembles(old.Value, alt.Value, pass) }
		return !slices.ContainsFunc(seen.Options(nil), alike)
	})
}

func (v *Value) isChanging() bool { return v.Kind == Unknown && v.Text == Changing }

// resembles reports whether two values differ only in what each pass makes anew.
func resembles(a, b *Value, pass int) bool {
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Kind == List:
		return a.items == b.items && a.Int == b.Int
	case pass == 0:
		return false
	case a.Kind == Func:
		return a.Sym == b.Sym && (pass > 1 || slices.EqualFunc(a.Args, b.Args, same))
	case a.Kind == Box:
		return a.Type.ID == b.Type.ID && pass > 1
	}
	return a.Kind == Concat && slices.EqualFunc(a.Args, b.Args, func(a, b *Value) bool { return same(a, b) || a.Symbolic() && b.Symbolic() })
}

// repeatedly runs a pass that stands for any number, and again for as long as that may show
// something new. A pass reports whether it knows of a reason itself.
func (m *Machine) repeatedly(pass func(n int) (again bool), mayRepeat func() bool) {
	epoch, at, since := m.epoch, m.site, m.now()
	rebuilding, kept, steps := m.rebuilding, m.kept, m.run.Steps
	for n, again := 0, true; again; n++ {
		w := m.beginWatch()
		if n == 0 {
			again = pass(n)
		} else {
			m.site.Cond, _ = at.Cond.Maybe()
			hasSetUp := m.run.lasting && m.kept != kept && m.run.Steps-steps > heavySteps
			m.rebuilding = rebuilding || hasSetUp && !m.config.Exhaustive
			m.withUncertainStores(since, func() { again = pass(n) })
		}
		m.site = at
		m.endWatch(w)
		again = mayRepeat() && (m.outdated(w, w.since, n) || again) && n <= maxPasses && m.run.Steps <= m.run.maxSteps()
	}
	m.epoch, m.rebuilding = epoch, rebuilding
}
