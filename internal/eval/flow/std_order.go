package flow

import (
	"slices"
	"strings"
)

func orderModels() map[string]Model {
	models := map[string]Model{"clear": clearAll, "maps.DeleteFunc": deleteEntries}
	for _, id := range []string{
		"sort.Slice", "sort.SliceStable", "sort.Strings", "sort.Ints", "sort.Float64s", "sort.Sort", "sort.Stable",
		"slices.Sort", "slices.SortFunc", "slices.SortStableFunc", "slices.Reverse",
	} {
		models[id] = func(m *Machine, c *Call) *Value { m.reorder(c, c.Args[0].Unbox()); return nil }
	}
	for _, id := range []string{"slices.Sorted", "slices.SortedFunc", "slices.SortedStableFunc"} {
		models[id] = func(m *Machine, c *Call) *Value { return m.reorder(c, m.cloneList(m.collect(c.Args[0], c))) }
	}
	return models
}

// changesArgument lists the functions of the pure packages, and the built-ins, that change what they are handed.
var changesArgument = func() map[string]bool {
	ids := strings.Fields(`clear close copy delete maps.Copy maps.DeleteFunc maps.Insert net/url.Values.Add net/url.Values.Del net/url.Values.Set
		slices.Compact slices.CompactFunc slices.Delete slices.DeleteFunc slices.Insert slices.Replace slices.Reverse slices.Sort slices.SortFunc
		slices.SortStableFunc sort.Float64s sort.Ints sort.Slice sort.SliceStable sort.Sort sort.Stable sort.Strings`)
	set := map[string]bool{}
	for _, id := range ids {
		set[id] = true
	}
	return set
}()

// reorder puts the elements of a list in the order that a call leaves them in, or notes that this is not known.
func (m *Machine) reorder(c *Call, list *Value) *Value {
	if compare := c.Arg(1); compare.Kind == Func && m.hasEffects(compare.Sym.Body) {
		m.CallBack(compare, c)
	}
	items := list.list()
	values := make([]*Value, len(items))
	for i, it := range items {
		values[i] = it.loc.read(m.now(), m.site.Cond)
	}
	allText := !slices.ContainsFunc(values, func(v *Value) bool { return v.Kind != String || v.Soft })
	sure := list.exact && !slices.ContainsFunc(items, item.vague)
	ascending := c.Pkg == "slices" && len(c.Args) == 1 || c.Name == "Strings"
	switch {
	case sure && c.Name == "Reverse":
		slices.Reverse(values)
	case sure && allText && ascending:
		slices.SortFunc(values, func(a, b *Value) int { return strings.Compare(a.Text, b.Text) })
	default:
		m.shuffle(list)
		return list
	}
	for i, it := range items {
		m.Set(it.loc, values[i])
	}
	return list
}

// shuffle notes that any element of a list may now stand in the place of any other.
func (m *Machine) shuffle(list *Value) {
	for _, it := range list.list() {
		if len(list.list()) > 1 && !it.loc.moved {
			if it.loc.moved = true; !m.run.lasting && it.loc.born < m.run.start {
				m.left.moved = append(m.left.moved, it.loc)
			}
		}
	}
}

// cloneList returns a slice with places of its own.
func (m *Machine) cloneList(list *Value) *Value {
	if list.Kind != List {
		return list
	}
	items := slices.Clone(list.list())
	for i, it := range items {
		v := it.loc.read(m.now(), m.site.Cond)
		items[i].loc = m.PointerTo(v).Obj
		items[i].loc.moved, items[i].loc.original = it.loc.moved, it.loc
	}
	return softAs(list, newList(items, list.exact))
}

// collect returns what an iterator yields, as a list.
func (m *Machine) collect(iterator *Value, from *Call) *Value {
	return eachOrNil(iterator, m.site.Cond, func(iterator *Value) *Value {
		if iterator.Kind != Func {
			return iterator
		}
		var items []item
		yield := Native("yield", func(m *Machine, c *Call) *Value {
			v := c.Arg(0)
			if len(c.Args) > 1 {
				v = NewTuple(c.Args...)
			}
			items = append(items, item{loc: holding(v), when: m.site.Cond, pass: m.watch})
			return truth(true)
		})
		m.via = from
		m.Call(iterator, yield)
		return newList(items, false)
	})
}

func clearAll(m *Machine, c *Call) *Value {
	m.eachTarget(c.Args[0], func(o *Object) {
		if o.born < m.run.start && (o.symbolic || o.Made != nil) {
			m.DeleteEntry(o.Pointer(), m.derive(nil)) // it may hold what other requests have put there
		}
		for _, entry := range o.children {
			if entry.entry {
				m.assign(entry, absent)
			}
		}
	})
	for _, it := range c.Args[0].list() {
		when := m.site.Cond
		if !c.Args[0].exact {
			when, _ = when.Maybe()
		}
		m.Under(when, func() { m.assign(it.loc, unset) })
	}
	return nil
}

func deleteEntries(m *Machine, c *Call) *Value {
	m.callBackAll(c.Args[1], c, false)
	entries, _ := m.Here().Entries(c.Args[0])
	for _, e := range entries {
		perhaps, _ := m.site.Cond.Maybe()
		m.Under(perhaps, func() { m.DeleteEntry(c.Args[0], e.Key) })
	}
	return nil
}
