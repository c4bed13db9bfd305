package flow

import (
	"cmp"
	"maps"
	"slices"
)

// Native returns a function value that runs a model, for a [Model] to hand to own code.
func Native(name string, model Model) *Value {
	return &Value{Kind: Func, Sym: &Symbol{ID: name, Name: name, model: model}}
}

// At evaluates body as if at an earlier point of the run, with memory as it is now.
func (m *Machine) At(site Site, body func()) {
	outer := m.site
	m.site = site
	body()
	m.site = outer
}

// Branch returns the two sides of a branch on test that a model takes at the
// current point. A side that cannot be taken is nil.
func (m *Machine) Branch(test *Value) (yes, no *Cond) {
	if holds, known := decide(test, m.site.Cond); known && holds {
		return m.site.Cond, nil
	} else if known {
		return nil, m.site.Cond
	}
	yes, no = m.site.Cond.split(test)
	yes.Frame, no.Frame = m.site.Frame, m.site.Frame
	if test.Has(FromCredential) {
		m.noteTest(yes)
	}
	return yes, no
}

// BranchOn is like [Machine.Branch], for whether another condition holds too.
func (m *Machine) BranchOn(other *Cond) (yes, no *Cond) {
	switch at := m.site.Cond; {
	case at.within(other):
		return at, nil
	case opposes(at, other):
		return nil, at
	}
	return m.site.Cond.splitOn(other)
}

// IsZero returns whether v is nil, or the zero of its type, at the current point.
func (m *Machine) IsZero(v *Value) *Value { return equal(v, unset, m.site.Cond) }

// Apart calls next until it returns false. No call sees what another has put
// in a context; the runs that come afterwards see it all.
func (m *Machine) Apart(next func() bool) {
	before, all := m.contexts, maps.Clone(m.contexts)
	for more := true; more; {
		m.contexts = make(map[string][]contextEntry, len(before))
		for key, entries := range before {
			m.contexts[key] = slices.Clone(entries)
		}
		since := m.clock
		more = next()
		for key, entries := range m.contexts {
			for _, entry := range entries {
				if entry.run > since {
					all[key] = withEntry(all[key], entry)
				}
			}
		}
	}
	m.contexts = all
}

// ContextKey returns the name under which [Machine.SetContextValue] keeps the value for a key.
func ContextKey(key *Value) (string, bool) { return contextKey(key) }

// Additions returns the elements of the list v as of s, each under the condition
// that it was made. Unlike that of [Site.Items], this is not widened as lists merge.
func (s Site) Additions(v *Value) []Item {
	items := make([]Item, len(v.list()))
	for i, it := range v.list() {
		items[i] = Item{Value: it.loc.read(s.Time, s.Cond), When: cmp.Or(it.loc.source().cond, it.when, s.Cond), Put: it.loc.cond, Many: it.many}
	}
	return items
}
