package flow

import (
	"cmp"
	"slices"
	"strconv"
)

// An item is one element of a List.
type item struct {
	loc  *Object
	when *Cond // under which the list has it; nil for always
	many bool  // it stands for any number of unknown elements
}

func (v *Value) list() []item {
	if v.Kind != List {
		return nil
	}
	return (*v.items)[:v.Int]
}

func newList(items []item, exact bool) *Value {
	v := &Value{Kind: List, items: &items, Int: int64(len(items)), exact: exact}
	for _, it := range items {
		v.labels |= it.loc.labels
	}
	return v
}

// NewList returns a slice of the given values.
func NewList(values ...*Value) *Value {
	items := make([]item, len(values))
	for i, v := range values {
		items[i].loc = holding(v)
	}
	return newList(items, true)
}

// holding returns a variable that has always held v.
func holding(v *Value) *Object { return &Object{base: v, labels: v.Labels(), symbolic: v.Symbolic()} }

// loosen returns a list that may lack some of its items.
func loosen(v *Value) *Value {
	if !v.exact {
		return v
	}
	loose := *v
	loose.exact = false
	return &loose
}

// itemsOf returns the elements of any slice, and whether they are exactly those.
func itemsOf(v *Value) ([]item, bool) {
	switch v.Kind {
	case List:
		return v.list(), v.exact && !v.Soft
	case Zero:
		return nil, !v.Soft
	}
	return []item{{loc: anyElement(v), many: true}}, false
}

// anyElement returns the place of some element of a slice that is not known.
func anyElement(v *Value) *Object {
	if !v.Symbolic() {
		return holding(&Value{Kind: Unknown, Args: []*Value{v}, labels: v.Labels()})
	}
	element := v.target().Child("[?]")
	if element.Key == nil {
		element.Key = &Value{Kind: Unknown}
	}
	return element
}

// appendLists returns append(list, more...), as evaluated under cond.
func appendLists(list, more *Value, cond *Cond) *Value {
	if list.Kind != List && more.Kind != List && (list.Kind != Zero || more.Kind != Zero) {
		return concat(list, more) // bytes, or slices of which nothing is known
	}
	items, exact := itemsOf(list)
	extra, extraExact := itemsOf(more)
	out := &Value{Kind: List, items: list.items, exact: exact && extraExact, labels: labelsOf(list, more)}
	// Lists share their common prefix, so a loop that appends stays linear.
	if list.Kind != List || int(list.Int) != len(*list.items) {
		out.items = new(slices.Clone(items))
	}
	for _, it := range extra {
		if it.when == nil {
			it.when = cond
		} else {
			it.when = cond.And(it.when)
		}
		*out.items = append(*out.items, it)
	}
	out.Int = int64(len(*out.items))
	return out
}

// mergeLists returns a list that has the items of any of alts.
func mergeLists(alts []Alt) *Value {
	longest := slices.MaxFunc(alts, func(a, b Alt) int { return len(a.Value.list()) - len(b.Value.list()) }).Value
	if longest.Kind == List && !slices.ContainsFunc(alts, func(alt Alt) bool { return alt.Value.items != longest.items }) {
		return loosen(longest)
	}
	merged := make([]item, 0, longest.Int)
	position := make(map[*Object]int, longest.Int)
	for _, alt := range alts {
		items, _ := itemsOf(alt.Value)
		if alt.When != nil {
			alt.When.effort.work += len(items) / 4
		}
		earlier := len(merged) // what one list has twice stays twice
		for _, it := range items {
			source := it.loc.source()
			if i, ok := position[source]; ok && i < earlier {
				merged[i].when = commonOrAlways(merged[i].when, cmp.Or(alt.When, it.when))
				continue
			}
			position[source], it.when = len(merged), narrowest(it.when, alt.When, len(items))
			merged = append(merged, it)
		}
	}
	return newList(merged, false)
}

// source returns the place that o is an unchanged copy of, or else o.
func (o *Object) source() *Object {
	for !o.hasParts && len(o.stores) == 1 {
		switch v := o.stores[0].value.Unbox(); {
		case v.Kind == Pointer:
			return v.Obj
		case v.Kind != Struct || v.Obj == o:
			return o
		default:
			o = v.Obj
		}
	}
	return o
}

// narrowest returns the condition of an item of a list that is itself conditional.
// In a long list, one of the two has to do.
func narrowest(own, list *Cond, length int) *Cond {
	if length > maxAlts && own != nil && list != nil && !list.Implies(own) {
		return own
	}
	return andOrAlways(list, own)
}

func commonOrAlways(a, b *Cond) *Cond {
	if a == nil || b == nil {
		return nil
	}
	return Common(a, b)
}

func andOrAlways(a, b *Cond) *Cond {
	if a == nil || b == nil {
		if a == nil {
			return b
		}
		return a
	}
	return a.And(b)
}

func indexName(i int) string {
	if first := "[0][1][2][3][4][5][6][7][8][9]"; i >= 0 && i < 10 {
		return first[3*i : 3*i+3]
	}
	return "[" + strconv.Itoa(i) + "]"
}

// element returns the place of one element of an array.
func (o *Object) element(i int) *Object {
	child := o.Child(indexName(i))
	if child.Key == nil {
		child.Key = anyIndex
	}
	return child
}

var anyIndex = &Value{Kind: Int}

// elements returns the first n elements of an array as a slice.
func (o *Object) elements(n int) *Value {
	items := make([]item, n)
	for i := range items {
		items[i].loc = o.element(i)
	}
	return newList(items, true)
}

// position returns the index that v certainly is.
func (v *Value) position() (int, bool) {
	return int(v.Int), (v.Kind == Int || v.Kind == Zero) && (!v.Soft || v.counted) && v.Int >= 0
}

// slice returns list[low:high]. An omitted bound is nil.
func slice(list, low, high *Value) *Value {
	items, from, to, known := list.list(), 0, int(list.Int), true
	if low != nil {
		from, known = low.position()
	}
	if high != nil && known {
		to, known = high.position()
	}
	switch {
	case known && from == 0 && to == len(items):
		return list
	case known && to == 0:
		return newList(nil, true)
	case known && from <= to && to <= len(items) && (list.exact || high == nil && items[0].when == nil && !items[0].many):
		return newList(slices.Clip(items[from:to]), list.exact)
	}
	return loosen(list)
}
