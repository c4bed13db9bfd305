package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// changes are the kinds of place that a call has stored to.
type changes struct {
	fields                       []*fieldInfo
	entries, elements, variables bool
}

func (c *changes) note(o *Object) {
	switch {
	case o.field != nil && !slices.Contains(c.fields, o.field):
		c.fields = append(c.fields, o.field)
	case o.field != nil:
	case o.entry:
		c.entries = true
	case o.Key != nil:
		c.elements = true
	default:
		c.variables = true
	}
}

func (c *changes) mayBe(o *Object) bool {
	switch {
	case o.field != nil:
		return slices.Contains(c.fields, o.field)
	case o.Key != nil:
		return c.elements
	}
	return c.variables
}

// invalidate lets a call that has been left out, or has run on copies, change whatever its arguments lead to.
// If only is not nil, it changes no other kinds of place.
func (m *Machine) invalidate(args []*Value, cutoff int64, only *changes) {
	var places Set[*Object]
	labels := labelsOf(args...)
	perhaps, _ := m.site.Cond.Maybe()
	invalidate := func(o *Object) {
		if o.born >= cutoff && !o.channel && !o.symbolic && !m.config.Described(o.Type) && places.Add(o) {
			m.invalidatePlace(o, only, labels, perhaps)
		}
	}
	for _, v := range slices.Collect(held(args, cutoff, maxDigest)) {
		if v.Kind == Pointer || v.Kind == Map {
			invalidate(v.Obj)
		}
		for _, it := range v.list() {
			invalidate(it.loc)
		}
	}
}

// invalidatePlace leaves alone what no code assigns to once it is built.
func (m *Machine) invalidatePlace(o *Object, only *changes, labels Label, when *Cond) {
	switch declared := m.Declaration(o.Type); {
	case o.Type != nil && o.Type.Kind == summary.Map && o.Made != nil && o.newest() == nil:
		if only == nil || only.entries {
			o.escapedAt = m.now()
		}
	case declared != nil && declared.Kind == summary.Struct:
		for _, member := range declared.Members {
			field := m.fieldOf(o.Type, member.Name, member.Tag)
			if child := o.fieldPlace(field, declared.TypeOf(member)); field.mutable || child.Type.Kind == summary.Struct {
				m.invalidatePlace(child, only, labels, when)
			}
		}
	case only != nil && !only.mayBe(o):
	case o.Made != nil && !o.mutable && o.Made.Instr != nil && o.Made.Instr.Aux&summary.AllocEscapes == 0:
	case o.newest() == nil || o.newest().Text != Changing:
		m.write(o, changing(o.Type, labels), when, false)
	}
}
