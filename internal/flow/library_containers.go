package flow

import (
	"slices"
)

func builtinModels() map[string]Model {
	return map[string]Model{
		"len": func(_ *Machine, c *Call) *Value { return length(c.Args[0]) },
		"append": func(m *Machine, c *Call) *Value {
			if len(c.Args) < 2 {
				return c.Args[0]
			}
			return appendLists(c.Args[0], c.Args[1], m.site.Cond)
		},
		"copy": copyItems,
		"delete": func(m *Machine, c *Call) *Value {
			m.DeleteEntry(c.Args[0], c.Args[1])
			return nil
		},
		"ssa:wrapnilchk": passesOn,
	}
}

func containerModels() map[string]Model {
	return map[string]Model{
		"slices.Clone": passesOn, "slices.Clip": passesOn, "slices.Grow": passesOn,
		"slices.Values": passesOn, "slices.Collect": passesOn,
		"slices.Sorted": passesOn, "slices.SortedFunc": passesOn,
		"slices.Compact": subset, "slices.CompactFunc": subset, "slices.Delete": subset,
		"slices.DeleteFunc": subset, "github.com/samber/lo.Filter": subset,
		"slices.AppendSeq": builtinModels()["append"],
		"slices.Concat":    concatLists,
		"slices.All":       indexed(func([]item) {}),
		"slices.Backward":  indexed(slices.Reverse[[]item]),
		"slices.Contains":  containsItem, "github.com/samber/lo.Contains": containsItem,
		"slices.ContainsFunc": containsMatch,
		"maps.Keys":           listEntries(func(e Entry) *Value { return e.Key }),
		"maps.Values":         listEntries(func(e Entry) *Value { return e.Value }),
		"maps.All":            listEntries(func(e Entry) *Value { return NewTuple(e.Key, e.Value) }),
		"maps.Clone": func(m *Machine, c *Call) *Value {
			if c.Args[0].Kind != Map {
				return c.Args[0]
			}
			return copyEntries(m, m.NewMap(c.Args[0].Type), c.Args[0])
		},
		"maps.Copy": func(m *Machine, c *Call) *Value {
			copyEntries(m, c.Args[0], c.Args[1])
			return nil
		},
		"sort.Slice": inPlace, "sort.SliceStable": inPlace, "slices.SortFunc": inPlace, "slices.SortStableFunc": inPlace,
		"cmp.Or": firstNonZero,

		"net/url.Values.Set": setParameter, "net/url.Values.Add": setParameter,
	}
}

// setParameter lets a form carry the labels of what is put in it.
func setParameter(m *Machine, c *Call) *Value {
	if c.Args[0].Kind == Map {
		m.SetEntry(c.Args[0], c.Args[1], NewList(c.Args[2]))
	}
	return nil
}

// inPlace models sorting, whose comparisons are of no interest.
func inPlace(*Machine, *Call) *Value { return nil }

func copyItems(m *Machine, c *Call) *Value {
	to := c.Args[0].list()
	for i, from := range m.Here().Items(c.Args[1]) {
		if len(to) == 1 && to[0].many {
			when, _ := m.site.Cond.Maybe()
			m.write(to[0].loc, from.Value, when, false)
		} else if i < len(to) {
			m.Set(to[i].loc, from.Value)
		}
	}
	return nil
}

// subset models a function that drops some elements of a slice.
func subset(m *Machine, c *Call) *Value {
	m.Default(c)
	if c.Args[0].Kind != List {
		return c.Args[0]
	}
	items := slices.Clone(c.Args[0].list())
	for i := range items {
		kept, _ := m.site.Cond.Maybe()
		items[i].when = andOrAlways(kept, items[i].when)
	}
	return newList(items, false)
}

func concatLists(m *Machine, c *Call) *Value {
	all := newList(nil, true)
	for _, part := range m.Here().Items(c.Args[0]) {
		all = appendLists(all, part.Value, part.When)
	}
	return all
}

// indexed models an iterator over indexes and elements.
func indexed(order func([]item)) Model {
	return func(m *Machine, c *Call) *Value {
		var pairs []item
		for i, it := range m.Here().Items(c.Args[0]) {
			index := &Value{Kind: Int, Int: int64(i), Soft: true, counted: true}
			pairs = append(pairs, item{loc: holding(NewTuple(index, it.Value)), when: it.When, many: it.Many})
		}
		order(pairs)
		return newList(pairs, false)
	}
}

func containsItem(m *Machine, c *Call) *Value {
	if c.Args[0].Kind != List && c.Args[0].Kind != Zero {
		return nil
	}
	found := contains(c.Args[0].list(), c.Args[1], m.now(), m.site.Cond)
	if c.Args[0].Soft {
		return soften(found)
	}
	return found
}

func containsMatch(m *Machine, c *Call) *Value {
	if c.Args[0].Kind != List || c.Args[0].Int > maxCases {
		return m.Default(c)
	}
	var alts []Alt
	otherwise := m.site.Cond
	for _, it := range m.Here().Items(c.Args[0]) {
		var then *Cond
		then, otherwise = otherwise.split(m.Call(c.Args[1], it.Value))
		alts = append(alts, Alt{NewBool(true), then.And(it.When)})
	}
	return Choose(append(alts, Alt{NewBool(false), otherwise})...)
}

func listEntries(pick func(Entry) *Value) Model {
	return func(m *Machine, c *Call) *Value {
		entries, complete := m.Here().Entries(c.Args[0])
		if len(entries) == 0 && !complete {
			return nil
		}
		items := make([]item, len(entries))
		for i, e := range entries {
			items[i] = item{loc: holding(pick(e)), when: e.When}
		}
		return newList(items, false)
	}
}

func copyEntries(m *Machine, to, from *Value) *Value {
	entries, complete := m.Here().Entries(from)
	for _, e := range entries {
		m.Under(e.When, func() { m.SetEntry(to, e.Key, e.Value) })
	}
	if !complete && !from.Soft {
		key := m.derive(nil, from)
		m.SetEntry(to, key, &Value{Kind: Element, Args: []*Value{from, key}, labels: from.Labels(), born: m.clock})
	}
	return to
}

func firstNonZero(m *Machine, c *Call) *Value {
	var alts []Alt
	otherwise := m.site.Cond
	items := m.Here().Items(c.Args[0])
	for i, it := range items {
		isZero := equal(it.Value, NewString(""), otherwise)
		zero, known := decide(isZero, otherwise)
		if i == len(items)-1 || known && !zero {
			return Choose(append(alts, Alt{it.Value, otherwise})...)
		}
		if !known {
			var set *Cond
			otherwise, set = otherwise.split(isZero)
			alts = append(alts, Alt{it.Value, set})
		}
	}
	return unset
}
