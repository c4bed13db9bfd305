package flow

import (
	"go/token"
	"slices"
	"strconv"
)

// keyName returns the name of the entry for a constant key.
func keyName(key *Value) (string, bool) {
	switch key = key.Unbox(); key.Kind {
	case Int, Bool:
		return indexName(int(key.Int)), true
	case String, Zero:
		return key.Text, true
	case Mirror:
		return "[" + key.Type.ID + "]", true
	}
	return "", false
}

// entryFor returns the place of the entry for key in the map o.
func (o *Object) entryFor(key *Value) *Object {
	name, constant := keyName(key)
	if !constant {
		if i := slices.IndexFunc(o.unknownKeys, func(entry *Object) bool { return entry.Key == key }); i >= 0 {
			return o.unknownKeys[i]
		}
		if len(o.unknownKeys) == maxKeptApart {
			key = &Value{Kind: Unknown, Text: overflow, Args: []*Value{key}, labels: key.Labels()}
		} else if len(o.unknownKeys) > maxKeptApart {
			return o.unknownKeys[maxKeptApart]
		}
		name = "[?" + strconv.Itoa(len(o.children)) + "]"
		o.unknownKeys = append(o.unknownKeys, o.Child(name))
	}
	child := o.Child(name)
	if child.Key == nil {
		child.Key, child.entry = key, true
	}
	return child
}

// lookup returns m[key] and whether it is there, for a map that is known.
func lookup(o *Object, key *Value, time int64, at *Cond) (value, found *Value) {
	var alts []Alt
	otherwise := at
	consider := func(entry *Object, when *Cond) {
		for _, alt := range entry.read(time, at).Options(when) {
			alts = append(alts, Alt{alt.Value, when.And(alt.When)})
		}
	}
	name, constant := keyName(key)
	if !constant && (at.effort.unwatched || at.effort.coarse) && o.mutable && !key.Has(FromRequest|FromCredential|FromViewer) {
		return anyEntry(o, time, at), &Value{Kind: Unknown, labels: key.Labels()}
	}
	var exact *Object
	if constant {
		exact = o.find(name)
	}
	candidates := o.unknownKeys
	if !constant {
		candidates = o.children
	}
	for _, entry := range candidates {
		if entry.Key == nil || !entry.mayBeStored(at) {
			continue
		}
		var then *Cond
		if len(candidates) <= maxCases {
			test := equal(key.Unbox(), entry.Key.Unbox(), at)
			if holds, known := decide(test, at); known {
				if holds {
					exact = entry
				}
				continue
			}
			then, otherwise = otherwise.split(test)
		} else if then, _ = at.Maybe(); len(alts) >= maxFuncs || len(alts) >= maxKeptApart && alts[0].Value.Unbox().Kind != Func {
			// A large table of data: a few samples and something unknown will do.
			alts = append(alts, Alt{&Value{Kind: Unknown, Text: overflow, labels: o.labels}, then})
			break
		}
		consider(entry, then)
	}
	if exact != nil {
		consider(exact, otherwise)
	} else {
		alts = append(alts, Alt{absent, otherwise})
	}
	present := make([]Alt, len(alts))
	for i, alt := range alts {
		present[i] = Alt{truth(alt.Value != absent), alt.When}
		if alt.Value == absent {
			alts[i].Value = unset
		}
	}
	return Choose(alts...), Choose(present...)
}

// mayBeStored reports whether code on some way to a condition has set an entry. One that only other ways have set is not worth a comparison of keys.
func (o *Object) mayBeStored(at *Cond) bool {
	return o.hasParts || slices.ContainsFunc(o.stores, func(s store) bool { return !opposes(s.cond, at) })
}

// anyEntry returns what a map may hold under any key. A request that looks into a changing
// map, such as a cache of clients, could tell no more by comparing keys that it does not know.
func anyEntry(o *Object, time int64, at *Cond) *Value {
	missing, _ := at.Maybe()
	alts := []Alt{{unset, missing}}
	for _, entry := range o.children {
		if entry.Key == nil {
			continue
		}
		if entry.hasParts {
			alts = append(alts, Alt{entry.read(time, at), missing.sibling})
			continue
		}
		for v := range entry.contents(time, at) {
			if v != absent {
				alts = append(alts, Alt{v, missing.sibling})
			}
		}
	}
	return Choose(alts...)
}

// contains returns whether any of items equals v.
func contains(items []item, v *Value, time int64, at *Cond) *Value {
	var alts []Alt
	otherwise := at
	at.effort.work += len(items)
	for _, it := range items {
		test := equal(v, it.loc.read(time, at), at)
		holds, known := decide(test, at)
		certain := !it.many && (it.when == nil || at.Implies(it.when))
		switch {
		case known && !holds:
			continue
		case known && certain:
			return Choose(append(alts, Alt{truth(true), otherwise})...)
		case len(alts) >= maxCases:
			return &Value{Kind: Operation, Op: token.EQL, Args: []*Value{v, {Kind: Unknown}}, labels: v.Labels()}
		case known:
			test = &Value{Kind: Unknown}
		}
		var then *Cond
		then, otherwise = otherwise.split(test)
		alts = append(alts, Alt{truth(true), andOrAlways(then, it.when)})
	}
	return Choose(append(alts, Alt{truth(false), otherwise})...)
}

// An Entry is a key and value of a map, or a field of a struct.
type Entry struct {
	Key, Value *Value
	When       *Cond // under which the map has it
}

// entriesOf returns what the maps that v may be hold, and whether that is all.
func entriesOf(v *Value, time int64, at *Cond) (entries []Entry, complete bool) {
	complete = !v.Soft
	for _, alt := range v.Unbox().Options(at) {
		leaf := alt.Value.Unbox()
		complete = complete && !leaf.Symbolic()
		if leaf.Obj == nil {
			continue
		}
		for _, child := range leaf.Obj.children {
			if !child.entry || len(child.stores) == 0 && !child.hasParts {
				continue
			}
			var values []Alt
			var conds []*Cond
			options := child.read(time, at).Options(at)
			for _, option := range options {
				if option.Value != absent {
					values, conds = append(values, option), append(conds, option.When)
				}
			}
			if len(values) == 0 {
				continue
			}
			entry := Entry{Key: child.Key, Value: Choose(values...), When: at.And(alt.When)}
			if len(values) < len(options) {
				entry.When = entry.When.And(Either(conds...))
			}
			if child.mayBeDeleted(time) {
				entry.When, _ = entry.When.Maybe()
			}
			entries = append(entries, entry)
		}
	}
	return entries, complete
}

// mayBeDeleted reports whether code has deleted a key that is not known from the map of this entry, before a time.
func (o *Object) mayBeDeleted(time int64) bool {
	return slices.ContainsFunc(o.Parent.unknownKeys, func(other *Object) bool {
		return other != o && slices.ContainsFunc(other.stores, func(s store) bool { return s.value == absent && s.time < time })
	})
}
