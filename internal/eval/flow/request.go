package flow

import (
	"maps"
	"slices"
)

// Serve evaluates one request under the condition when, which body makes by
// calling its handler. Its stores are undone afterwards, so requests do not
// see each other. Only what it puts in a context lasts, until [Machine.Seal].
func (m *Machine) Serve(when *Cond, body func()) *Run {
	when, _ = when.Maybe()
	contexts := maps.Clone(m.contexts)
	run := m.record(when, false, body)
	m.restore()
	if !run.watchesRequest() || m.sealed {
		m.contexts = contexts
	}
	return run
}

// Seal ends the part in which requests add to contexts. From then on no run leaves anything for another.
func (m *Machine) Seal() { m.sealed, m.sealedAt, m.reading = true, m.clock, &m.shared }

// traces are what a request leaves on the memory of start-up code. Each would
// show to the next request, and would keep the whole trace from being freed.
type traces struct {
	stored   []*Object // once for each store
	moved    []*Object
	keyed    []*Object // entries under keys that are not known
	watches  []*watch
	settings []formerSetting
}

// restore takes them away.
func (m *Machine) restore() {
	for _, o := range m.left.stored {
		o.stores = slices.Delete(o.stores, len(o.stores)-1, len(o.stores))
	}
	for _, o := range m.left.moved {
		o.moved = false
	}
	for _, entry := range m.left.keyed {
		entry.Parent.remove(entry)
	}
	for _, w := range m.left.watches {
		w.outer, w.reads = nil, nil
	}
	for _, former := range slices.Backward(m.left.settings) {
		if m.settings[former.settingKey] = former.value; former.value == nil {
			delete(m.settings, former.settingKey)
		}
	}
	m.left, m.frames, m.written, m.log = traces{}, nil, nil, log{}
	maps.DeleteFunc(m.parents, func(command, parent *Object) bool { return max(command.born, parent.born) > m.frozen })
}

// entryFor is [Object.entryFor] for the run that is under way.
func (m *Machine) entryFor(table *Object, key *Value) *Object {
	before := len(table.children)
	entry := table.entryFor(key)
	if _, constant := keyName(key); !constant && len(table.children) > before && !m.run.lasting && table.born < m.run.start {
		m.left.keyed = append(m.left.keyed, entry)
	}
	return entry
}

// remove takes an entry out of the map o.
func (o *Object) remove(entry *Object) {
	isEntry := func(child *Object) bool { return child == entry }
	o.children, o.unknownKeys = slices.DeleteFunc(o.children, isEntry), slices.DeleteFunc(o.unknownKeys, isEntry)
	delete(o.byName, entry.Name)
}

// ForgetOtherRequests makes the contexts of the current request hold only what start-up code has put in them.
func (m *Machine) ForgetOtherRequests() {
	for key, entries := range m.contexts {
		m.contexts[key] = slices.DeleteFunc(slices.Clone(entries), func(e contextEntry) bool { return e.run > m.frozen })
	}
}
