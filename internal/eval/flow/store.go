package flow

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// assign is a store that the code makes.
func (m *Machine) assign(o *Object, v *Value) {
	if o.Parent == nil && o.Made == nil && m.config.Opaque[o.Name] {
		return
	}
	m.write(o, v, m.site.Cond, false)
	if root := o.Root(); o.born < m.run.start || root.symbolic {
		m.run.Stores = append(m.run.Stores, &Store{Site: m.Here(), Object: o, Value: v})
	}
	m.keepHooks(o, v)
	field, held := o.field, v.Unbox()
	if field == nil || field.owner == nil {
		return
	}
	described := m.config.Described(field.owner)
	if described || o.Type != nil && o.Type.Kind == summary.Signature {
		m.config.Stored(field.owner, o, v)
	}
	switch {
	case described:
	case m.config.Libraries.Stored(m, field.owner, o, v):
	case !field.own:
		if held.Kind == Func && held.Sym.Body != nil && !m.config.Serves(held.Type) {
			m.park(held, o)
		}
	case m.run.lasting && len(field.seen) <= maxRepeats && (held.Kind == Func || held.Kind == Pointer || held.NonNil):
		if !slices.Contains(field.seen, o) {
			field.seen = append(field.seen, o)
		}
	}
}

// orInjected stands in for a dependency that was read from a struct whose making was not
// seen, as under a dependency injector: it is what start-up code put in such structs.
func (m *Machine) orInjected(v *Value, from *Object) *Value {
	if !m.config.Whole || from.field == nil || len(from.field.seen) == 0 || len(from.field.seen) > maxRepeats {
		return v
	}
	if v.Kind != Field || v.Has(FromInput|FromRequest) {
		return v
	}
	alts := make([]Alt, len(from.field.seen))
	for i, o := range from.field.seen {
		alts[i].Value = o.read(m.now(), m.root)
		alts[i].When, _ = m.site.Cond.Maybe()
	}
	return soften(Choose(alts...))
}

type store struct {
	value     *Value
	time      int64
	cond      *Cond
	task      *task  // that made it, if the variable is not its own
	catch     *catch // the innermost function around it that recovers
	grown     int32  // if it appends to the list of the store before it, the number of the first store of that row, from 1
	unordered bool   // it may have come before the store before it
	late      bool   // it changes a variable that was made before the last call, which may have panicked
	fill      bool   // a library may have set the exported parts, as a decoder does
}

// write stores v in o, for the paths where cond holds.
func (m *Machine) write(o *Object, v *Value, cond *Cond, fill bool) {
	m.noteWrite(o, v)
	m.clock++
	late := m.calledAt > o.born && (o.mutable || o.changed > 0)
	s := store{value: v, time: m.clock, cond: cond, fill: fill, grown: o.rowFor(v, m.clock), catch: m.recovering, late: late}
	if m.task != nil && o.born < m.task.since {
		s.task, o.raced = m.task, o.raced || m.task.overlaps
	}
	if o.stores, o.changed = append(o.stores, s), m.clock; m.logging > 0 {
		m.written = append(m.written, o)
	}
	shared := o.born < m.run.start
	if shared && !m.run.lasting {
		m.left.stored = append(m.left.stored, o)
	}
	labels := v.Labels()
	if shared {
		labels = 0 // they would outlive the store
	}
	o.labels |= labels
	for outer := o.Parent; outer != nil; outer = outer.Parent {
		outer.labels |= labels
		outer.hasParts, outer.changed = true, m.clock
	}
}

// rowFor returns the [store.grown] for a store of v in o.
func (o *Object) rowFor(v *Value, time int64) int32 {
	if v.Kind != List {
		return 0
	}
	s, owner := o.latest(time)
	if owner != o || s.fill || s.value.Kind != List || s.value.items != v.items || s.value.Int > v.Int {
		return 0
	}
	return cmp.Or(s.grown, int32(len(o.stores)))
}

// Set stores v in o.
func (m *Machine) Set(o *Object, v *Value) { m.write(o, v, m.site.Cond, false) }

// SetEntry stores an entry in the maps that table may be.
func (m *Machine) SetEntry(table, key, v *Value) {
	m.eachTarget(table, func(o *Object) {
		entry, when := m.entryFor(o, key), m.site.Cond
		if entry.Key.Text == overflow {
			when, _ = when.Maybe() // it stands for many entries
		}
		m.Under(when, func() { m.assign(entry, v) })
	})
}

// DeleteEntry removes an entry from the maps that table may be.
func (m *Machine) DeleteEntry(table, key *Value) { m.SetEntry(table, key, absent) }

// SetField stores a field in the structs that pointer may point to. Further names select within it.
func (m *Machine) SetField(pointer, v *Value, names ...string) {
	m.eachTarget(pointer, func(o *Object) {
		for _, name := range names {
			o = o.Child(name)
		}
		m.assign(o, v)
	})
}

// eachTarget calls f for each place that v may refer to, under the condition that it does.
func (m *Machine) eachTarget(v *Value, f func(*Object)) {
	if v = v.Unbox(); v.Kind != Choice {
		if o := v.target(); o != nil {
			f(o)
		}
		return
	}
	options := slices.DeleteFunc(slices.Clone(v.Options(m.site.Cond)), func(alt Alt) bool { return alt.Value.Kind == Zero })
	for _, alt := range options {
		if len(options) == 1 {
			alt.When = m.site.Cond
		}
		m.Under(m.site.Cond.And(alt.When), func() { m.eachTarget(alt.Value, f) })
	}
}
