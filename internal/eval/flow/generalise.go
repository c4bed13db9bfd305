package flow

import (
	"cmp"
	"hash/maphash"
	"iter"
	"slices"
)

// generalise makes a call's data unknown, so that it stands for many. Code, and memory
// that is known by its address, stay as they are; so may constants that are handed over as such.
func (m *Machine) generalise(req *pendingCall, keepConstants bool) {
	if req.general {
		return
	}
	b := generaliser{Machine: m, cutoff: m.addressCutoff(req), made: map[*Object]*Value{}, left: maxDigest}
	req.given, req.general, req.key = slices.Concat(req.args, req.free), true, 0
	req.args, req.free = slices.Clone(req.args), slices.Clone(req.free)
	if sym := req.sym; sym != nil {
		if sym.generalised++; sym.generalised > 2*maxRepeats {
			b.left = 0 // only a function that it is handed as such stays known
			keepConstants = keepConstants && !m.run.lasting && sym.generalised < maxContexts
		}
	}
	for _, values := range [][]*Value{req.args, req.free} {
		for i, v := range values {
			if !keepConstants || !v.Scalar() {
				values[i] = b.value(v)
			}
		}
	}
}

// codeKey digests only which functions and types a call is handed. There are only so many, so a recursion comes to an end.
func (m *Machine) codeKey(req *pendingCall) uint64 {
	var found Set[string]
	key := uint64(0)
	for v := range held(slices.Concat(req.args, req.free), m.run.start, maxDigest/4) {
		name := ""
		switch v.Kind {
		case Func:
			name = v.Sym.ID
		case Box:
			name = v.Type.ID
		}
		if found.Add(name) {
			key += maphash.String(seed, name)
		}
	}
	return key | 1
}

type generaliser struct {
	*Machine
	made   map[*Object]*Value
	left   int
	cutoff int64
}

func (b *generaliser) unknown(v *Value) *Value { return b.derive(v.Type, v) }

func (b *generaliser) value(v *Value) *Value {
	switch {
	case b.keeps(v):
		return v
	case v.Kind == Func || v.Kind == Box && b.keepsBoxOf(v.Args[0]):
		out := *v
		out.Args = slices.Clone(v.Args)
		for i, arg := range v.Args {
			out.Args[i] = b.value(arg)
		}
		return &out
	}
	if b.left--; b.left < 0 || !b.leadsToCode(v) {
		return b.unknown(v)
	}
	switch v.Kind {
	case Choice:
		var values []*Value
		for _, alt := range v.Options(b.site.Cond) {
			values = append(values, b.value(alt.Value))
		}
		return b.anyOf(values)
	case List:
		items := []item{{loc: holding(b.unknown(v)), many: true}}
		for _, it := range b.Here().Items(v) {
			if b.leadsToCode(it.Value) {
				items = append(items, item{loc: holding(b.value(it.Value)), many: true})
			}
		}
		return newList(items, false)
	case Pointer:
		return b.variable(v.Obj, b.now(), b.site.Cond)
	case Struct:
		return b.Here().Deref(b.variable(v.Obj, v.born, v.cond))
	}
	return b.unknown(v)
}

// keeps reports whether v is known by its address, and so stays as it is.
func (b *generaliser) keeps(v *Value) bool {
	switch v.Kind {
	case Global, Mirror, Setting:
		return true
	case Pointer, Map:
		return v.Obj.born < b.cutoff || v.Obj.channel && b.left > 0
	}
	isOld := v.born < b.cutoff && v.Kind != Operation
	return v.Symbolic() && (v.NonNil || isOld)
}

// keepsBoxOf reports whether an interface that holds v keeps its type.
func (b *generaliser) keepsBoxOf(v *Value) bool {
	return b.left > 0 || v.Kind == Func || v.Kind == Pointer && v.Obj.born < b.run.start
}

// variable returns the address of a generalised copy of o.
func (b *generaliser) variable(o *Object, time int64, at *Cond) *Value {
	if b.made[o] != nil {
		return b.made[o]
	}
	variable := b.NewVariable(o.Type)
	b.made[o] = variable.Pointer()
	b.Set(variable, b.value(o.readWhole(time, at)))
	for _, child := range o.children {
		if v := child.read(time, at); child.changed > 0 && b.leadsToCode(v) {
			b.Set(variable.like(child), b.value(v))
		}
	}
	return variable.Pointer()
}

// leadsToCode reports whether v holds a function, a value with methods, or memory that is known by its address.
func (b *generaliser) leadsToCode(v *Value) bool {
	for v := range held([]*Value{v}, b.cutoff, maxScan) {
		hasMethods := v.Kind == Box && v.Type.Deref().Pkg != ""
		knownByAddress := v.Kind == Global || v.Kind == Pointer && v.Obj.born < b.cutoff
		if v.Kind == Func || hasMethods || knownByAddress {
			return true
		}
	}
	return false
}

// held yields the values, and up to limit that they have ever held, nearest first. It stops at memory from before a time.
func held(values []*Value, cutoff int64, limit int) iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		queue := slices.Clone(values)
		var opened Set[*Object]
		var open func(*Object)
		open = func(o *Object) {
			if o.born < cutoff && o.base == nil || len(queue) > limit || !opened.Add(o) {
				return
			}
			for _, s := range o.stores[max(0, len(o.stores)-maxKeptApart):] {
				queue = append(queue, s.value)
			}
			if o.base != nil {
				queue = append(queue, o.base)
			}
			for _, child := range o.children {
				open(child)
			}
		}
		for i := 0; i < len(queue) && yield(queue[i]); i++ {
			v := queue[i]
			if v.Symbolic() || v.Kind == Concat || len(queue) > limit {
				continue
			}
			for _, alt := range v.Alts {
				queue = append(queue, cmp.Or(alt.Value, unset))
			}
			for _, it := range v.list() {
				open(it.loc)
			}
			if queue = append(queue, v.Args...); v.Obj != nil {
				open(v.Obj)
			}
		}
	}
}
