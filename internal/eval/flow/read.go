package flow

import "github.com/mcplint/mcplint/internal/summary"

// Deref returns what the pointer v points to at s. Anything else is returned as it is.
func (s Site) Deref(v *Value) *Value {
	return each(v.Unbox(), s.Cond, func(v *Value) *Value {
		if v = v.Unbox(); v.Kind == Pointer {
			return v.Obj.read(s.Time, s.Cond)
		}
		return v
	})
}

// Field returns a field of the struct that v is or points to, as of s.
// Further names select within it.
func (s Site) Field(v *Value, names ...string) *Value {
	for _, name := range names {
		v = each(v.Unbox(), s.Cond, func(v *Value) *Value {
			if v = v.Unbox(); v.Kind == Pointer || v.Symbolic() {
				return v.target().Child(name).read(s.Time, s.Cond)
			}
			return project(v, &Object{Name: name}, s.Cond)
		})
	}
	return v
}

// Fields returns the fields that were set in the struct that v is or points to.
func (s Site) Fields(v *Value) []Entry {
	var entries []Entry
	seen := map[string]bool{}
	var collect func(*Value, int)
	collect = func(from *Value, depth int) {
		for _, leaf := range from.Leaves() {
			if leaf.Obj == nil || leaf.Kind == Map || depth > maxRecursion {
				continue
			}
			for _, child := range leaf.Obj.children {
				if child.Key == nil && !seen[child.Name] && (child.hasParts || len(child.stores) > 0) {
					seen[child.Name] = true
					entries = append(entries, Entry{Key: NewString(child.Name), Value: s.Field(v, child.Name), When: s.Cond})
				}
			}
			if whole := s.Whole(leaf); whole != leaf {
				collect(whole, depth+1)
			}
		}
	}
	collect(v, 0)
	return entries
}

// Whole returns what was last assigned to a struct as a whole, before any
// changes to its fields. For a struct that was built field by field it is zero.
func (s Site) Whole(v *Value) *Value {
	switch v = v.Unbox(); v.Kind {
	case Struct:
		return v.Obj.readWhole(v.born, v.cond)
	case Pointer:
		return v.Obj.readWhole(s.Time, s.Cond)
	}
	return v
}

// An Item is one element of a slice.
type Item struct {
	Value *Value
	When  *Cond // under which the slice has it
	Put   *Cond // under which it was put there, if [Site.Additions] knows that
	Many  bool  // it stands for any number of elements that are not known
}

// Items returns the elements of the slice v as of s.
func (s Site) Items(v *Value) []Item {
	var out []Item
	for _, leaf := range v.Leaves() {
		if leaf.Kind == Struct && leaf.Type != nil && leaf.Type.Kind == summary.Array {
			leaf = leaf.Obj.elements(int(min(leaf.Type.Len, maxArray)))
		}
		items, _ := itemsOf(leaf)
		for _, it := range items {
			if it.when == nil || !opposes(it.when, s.Cond) {
				out = append(out, Item{Value: it.loc.read(s.Time, s.Cond), When: s.assuming(it.when), Many: it.many})
			}
		}
	}
	return out
}

func (s Site) assuming(when *Cond) *Cond {
	if when == nil || s.Cond.Implies(when) {
		return s.Cond
	}
	return s.Cond.And(when)
}

// Entries returns the entries of the map v as of s, and whether it has no others.
func (s Site) Entries(v *Value) ([]Entry, bool) { return entriesOf(v, s.Time, s.Cond) }

// Selected reports whether a field of the symbolic struct v has been read.
// Further names select within it.
func (v *Value) Selected(names ...string) bool {
	o := v.Obj
	for _, name := range names {
		if o == nil {
			return false
		}
		if o = o.find(name); o != nil && o.base != nil && o.base.Obj != nil {
			o = o.base.Obj
		}
	}
	return o != nil
}
