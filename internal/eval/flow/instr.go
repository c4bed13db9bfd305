package flow

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// eval runs an instruction that does not end a block. It returns nil if control does not go on.
func (m *Machine) eval(f *Frame, in *summary.Instr) *Value {
	at := m.site.Cond
	arg := func(i int) *Value { return m.operand(f, in.Args[i]) }
	switch in.Op {
	case summary.OpCopy:
		if in.Aux != 0 {
			return m.convert(arg(0), f.typeOf(summary.TypeRef(in.Aux)), f.typeOf(in.Type))
		}
		return arg(0)
	case summary.OpLoad:
		v := each(arg(0), at, func(v *Value) *Value {
			return m.load(softAs(arg(0), v), f.typeOf(in.Type), in.Aux == summary.OnlyGrows)
		})
		if ref := in.Args[0]; ref < 0 && v.Kind == Global {
			v.target()
			use := *v
			use.Origin = &Origin{f.Func.Package(), &f.Func.Consts[^ref]}
			return &use
		}
		return v
	case summary.OpStore:
		v := arg(1)
		m.eachTarget(arg(0), func(o *Object) { m.assign(o, v) })
		return unset
	case summary.OpFieldAddr:
		field, t := m.field(f.sym.linked, in.Aux), f.typeOf(in.Type).Elem()
		return each(arg(0), at, func(v *Value) *Value { return m.fieldAddr(v, field, t) })
	case summary.OpField:
		field := m.field(f.sym.linked, in.Aux)
		part := &Object{Name: field.name, Type: f.typeOf(in.Type), field: field}
		return m.recall(project(arg(0), part, at), part)
	case summary.OpIndexAddr:
		index := arg(1)
		element := each(arg(0), at, func(v *Value) *Value { return m.indexAddr(f, v, index) }) // a List is never in a Choice
		if element != nil && m.watch != nil && f.isLoopIndex(in.Args[1]) {
			for _, pointer := range element.Leaves() {
				if pointer.Kind == Pointer {
					pointer.Obj.visitedBy = m.watch
				}
			}
		}
		return element
	case summary.OpIndex:
		return m.index(f, arg(0), arg(1), f.typeOf(in.Type))
	case summary.OpSlice:
		return m.slice(f, in)
	case summary.OpMakeSlice:
		return m.makeSlice(arg(0))
	case summary.OpMakeMap:
		table := m.NewMap(f.typeOf(in.Type))
		table.Obj.mutable = m.mutated(table.Type.ID)
		return table
	case summary.OpLookup:
		return m.lookup(arg(0), arg(1), f.typeOf(summary.TypeRef(in.Aux)), f.typeOf(in.Type).Kind == summary.Tuple)
	case summary.OpUpdate:
		m.SetEntry(arg(0), arg(1), arg(2))
		return unset
	case summary.OpRange:
		return m.newIterator(arg(0), f.typeOf(summary.TypeRef(in.Aux)))
	case summary.OpNext:
		return m.next(f, arg(0))
	case summary.OpBinary:
		t := f.typeOf(in.Type)
		if token.Token(in.Aux) == token.EQL || token.Token(in.Aux) == token.NEQ {
			if f.isNilSlice(in.Args[1]) && isText(arg(0)) {
				return truth(token.Token(in.Aux) == token.NEQ)
			}
		}
		return m.fit(binary(token.Token(in.Aux), arg(0), arg(1), t.Kind, at), t)
	case summary.OpNot:
		return Not(arg(0))
	case summary.OpBox:
		return m.box(arg(0), f.typeOf(summary.TypeRef(in.Aux)), f.typeOf(in.Type))
	case summary.OpAssert:
		return m.assert(arg(0), f.typeOf(summary.TypeRef(in.Aux)), f.typeOf(in.Type).Kind == summary.Tuple)
	case summary.OpExtract:
		if tuple := arg(0); tuple.Kind == Tuple {
			return tuple.Nth(int(in.Aux))
		}
	case summary.OpClosure:
		closure := *arg(0)
		closure.Args, closure.Type = m.operands(f, in.Args[1:]), f.typeOf(in.Type)
		closure.Sym.closure = &closure
		return &closure
	case summary.OpMakeChan:
		return m.newChannel(f.typeOf(in.Type))
	case summary.OpSend:
		m.send(arg(0), arg(1))
		return unset
	case summary.OpReceive:
		t := f.typeOf(in.Type)
		if t.Kind == summary.Tuple {
			return NewTuple(m.receive(arg(0), t.TypeOf(t.Members[0]), in.Aux != 0))
		}
		m.noteExpiry(arg(0), truth(true))
		v, _ := m.receive(arg(0), t, false)
		return v
	case summary.OpSelect:
		return m.selectCase(f, in)
	case summary.OpRunDefers:
		m.deferBeforeReturn(f)
		return unset
	case summary.OpCall, summary.OpGo, summary.OpDefer:
		return m.evalCall(f, in)
	}
	return m.derive(f.typeOf(in.Type), m.operands(f, in.Args)...)
}

// recall stands in for a dependency that was read from a struct whose making was not
// seen, as under a dependency injector: it is what start-up code put in such structs.
func (m *Machine) recall(v *Value, from *Object) *Value {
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
			m.parked = append(m.parked, parkedFunc{held, o.Parent, m.site, preparesCommand(o.Name)})
		}
	case m.run.lasting && len(field.seen) <= maxRepeats && (held.Kind == Func || held.Kind == Pointer || held.NonNil):
		if !slices.Contains(field.seen, o) {
			field.seen = append(field.seen, o)
		}
	}
}

// indexAddr returns &v[index], for a slice or a pointer to an array.
func (m *Machine) indexAddr(f *Frame, v, index *Value) *Value {
	i, known := index.position()
	if v.Kind == Pointer {
		if known && !index.Soft {
			return v.Obj.element(i).Pointer()
		}
		if t := v.Obj.Type; t != nil && t.Len <= maxCases {
			v = v.Obj.elements(int(t.Len))
		} else {
			m.fillArray(v.Obj, index)
		}
	}
	items, _ := itemsOf(v)
	switch {
	case known && !index.Soft && v.Kind == Result && v.Call.Pkg == "strings":
		return v.target().element(i).Pointer() // the words of a text differ in meaning
	case len(items) == 0:
		return holding(m.derive(nil, v)).Pointer()
	case v.Symbolic():
		return m.elementAt(v, index).Pointer()
	case v.Kind != List:
		return items[0].loc.Pointer()
	case !known || i >= len(items): // it may be any of them
	case v.exact && !index.Soft && !items[i].loc.moved:
		return items[i].loc.Pointer()
	case !index.Soft && index.items == nil && v.surelyHas(i, m.site.Cond):
		return items[i].loc.Pointer()
	case f.loop != nil && f.loop.list != nil && index.items == f.loop.list.items && f.loop.list.Int == v.Int:
		if items[i].repeats() && f.loop.watch != nil {
			f.loop.watch.single = nil
		}
		if it := items[i]; (it.when != nil || it.many) && !m.assume(f, it.loc.read(m.now(), m.site.Cond), it.when, it.many) {
			return nil
		}
		return items[i].loc.Pointer()
	case index.items == v.items:
		return items[i].loc.Pointer() // an outer loop, or a caller's, is at this element
	}
	if len(items) > maxCoarse && items[0].loc.read(m.now(), m.site.Cond).Kind == Func && m.onlyWorks() {
		// A choice keeps many more functions than addresses.
		alts := make([]Alt, len(items))
		for i, it := range items {
			alts[i].Value = it.loc.read(m.now(), m.site.Cond)
			alts[i].When, _ = m.site.Cond.Maybe()
		}
		return holding(Choose(alts...)).Pointer()
	}
	if len(items) > maxAlts {
		items = append(items[:maxOddKeys:maxOddKeys], item{loc: holding(&Value{Kind: Unknown, Text: overflow, labels: v.labels})})
	}
	alts := make([]Alt, len(items))
	for i, it := range items {
		alts[i].Value = it.loc.Pointer()
		alts[i].When, _ = m.site.Cond.Maybe()
	}
	if len(alts) == 1 {
		// The one place stands for many, so a store to it must not replace what it holds.
		alts = append(alts, Alt{holding(unset).Pointer(), alts[0].When.sibling})
	}
	return Choose(alts...)
}

// fillArray notes that code which the evaluator does not follow element by element may change an array.
func (m *Machine) fillArray(array *Object, source *Value) {
	perhaps, _ := m.site.Cond.Maybe()
	m.write(array, m.derive(array.Type, source), perhaps, false)
}

// elementAt returns the place of an element of a slice that is not known. One place
// stands for any, as long as the code has only one index in hand at a time.
func (m *Machine) elementAt(slice, index *Value) *Object {
	element := anyElement(slice)
	held := element.heldBy
	if held == nil || held.run != m.run || held.pass != nil && held.pass.done {
		element.heldBy = &holder{index, m.watch, m.run}
	} else if !same(held.index, index) {
		return slice.target().entryFor(index)
	}
	return element
}

type holder struct {
	index *Value
	pass  *watch
	run   *Run
}

// index returns v[index], for an array or a string.
func (m *Machine) index(f *Frame, v, index *Value, t *summary.Type) *Value {
	if v.Kind != Struct {
		return m.derive(t, v, index)
	}
	return each(m.indexAddr(f, v.Obj.Pointer(), index), m.site.Cond, func(pointer *Value) *Value {
		return pointer.Obj.read(v.born, v.cond)
	})
}

func (m *Machine) slice(f *Frame, in *summary.Instr) *Value {
	var bounds [2]*Value
	for i, ref := range in.Args[1:] {
		if ref >= 0 || f.Func.Consts[^ref].Kind != summary.ConstAbsent {
			bounds[i] = m.operand(f, ref)
		}
	}
	t := f.typeOf(in.Type)
	bytes := t.Kind == summary.Slice && t.Elem().ID == "uint8"
	tracked := in.Aux >= 0 && in.Aux <= maxArray && !bytes // it is an array whose elements are kept apart
	if array := f.place(in.Args[0]); array != nil && tracked && bounds == [2]*Value{} {
		return array.elements(int(in.Aux)) // variadic arguments, which need no pointer
	}
	return eachOrNil(m.operand(f, in.Args[0]), m.site.Cond, func(v *Value) *Value {
		if v.Kind == Pointer && (bytes || in.Aux > maxArray) && v.Obj.isBlankBuffer() {
			m.fillArray(v.Obj, unset)
		}
		if v.Kind == Pointer && tracked {
			if high := bounds[1]; high != nil && high.Kind == Int && high.Int == 0 {
				return newList(nil, true)
			}
			v = v.Obj.elements(int(in.Aux))
		}
		switch {
		case v.Kind == List:
			return slice(v, bounds[0], bounds[1], m.site.Cond)
		case v.Kind == Zero || bounds == [2]*Value{} && v.Kind != Pointer:
			return v
		}
		part := m.derive(t, v)
		part.Text, part.Int = Substring, longest(bounds[0], bounds[1])
		return part
	})
}

// isBlankBuffer reports whether o is a variable that is no literal, and that nothing has been stored in.
func (o *Object) isBlankBuffer() bool {
	return len(o.children)+len(o.stores) == 0 && o.Made != nil && o.Made.Instr.Aux&summary.AllocLiteral == 0
}

// Substring is the Text of an Unknown value that is a slice of Args[0]. Its Int, unless 0, bounds its length.
const Substring = "[:]"

func (m *Machine) makeSlice(size *Value) *Value {
	backing := m.NewVariable(nil)
	if n, known := size.position(); known && (n == 0 || size.counted && n <= maxArray) {
		list := backing.elements(n)
		list.exact = !size.Soft
		return list
	}
	m.Set(backing, m.derive(nil, size))
	return newList([]item{{loc: backing, many: true}}, false)
}

func (m *Machine) lookup(table, key *Value, t *summary.Type, commaOK bool) *Value {
	if t.Kind == summary.String {
		return m.derive(nil, table, key)
	}
	both := eachOrNil(table, m.site.Cond, func(table *Value) *Value {
		if table.Kind == Map && table.Obj.base != nil {
			table = table.Obj.base // a library has filled it
		}
		if table.Kind == Map {
			v, found := lookup(table.Obj, key, m.now(), m.site.Cond)
			if table.Soft || m.isLoose(table.Obj) {
				if found.Kind == Bool && found.Int == 0 || found.Kind == Unknown && v == unset {
					v, found = m.derive(t.Elem(), table, key), &Value{Kind: HasKey, Args: []*Value{table, key}, labels: key.Labels()}
				}
				if key.Labels() != 0 {
					m.run.Lookups = append(m.run.Lookups, &Access{Site: m.tick(), Map: table, Key: key, CommaOK: commaOK})
				}
				v, found = soften(v), soften(found)
			}
			m.observeEntry(table.Obj, key, v)
			m.noteRead(table.Obj)
			return NewTuple(v, found)
		}
		if table.Kind == Zero && !table.Soft {
			return NewTuple(unset, truth(false))
		}
		if !table.Symbolic() {
			table = m.derive(t, table)
		}
		m.run.Lookups = append(m.run.Lookups, &Access{Site: m.tick(), Map: table, Key: key, CommaOK: commaOK})
		entry := table.target().entryFor(key)
		entry.Type = t.Elem()
		found := &Value{Kind: HasKey, Args: []*Value{table, key}, labels: labelsOf(table, key)}
		values := []*Value{entry.read(m.now(), m.site.Cond)}
		for _, other := range table.Obj.children {
			storedLater := other != entry && other.changed > entry.changed && entry.changed > 0
			if is, known := equalLeaves(key.Unbox(), cmp.Or(other.Key, key).Unbox()); storedLater && (is || !known) {
				values = append(values, other.read(m.now(), m.site.Cond))
			}
		}
		return NewTuple(m.anyOf(values), found)
	})
	if commaOK {
		return both
	}
	return both.Nth(0)
}

// newIterator returns an iterator: a Tuple of the map, then keys and values by
// turns, with the conditions of the entries in Alts and its progress in Int.
func (m *Machine) newIterator(table *Value, t *summary.Type) *Value {
	iterator := NewTuple(table)
	iterator.Type = t
	entries, complete := entriesOf(table, m.now(), m.site.Cond)
	for _, e := range entries {
		iterator.Args = append(iterator.Args, e.Key, e.Value)
		iterator.Alts = append(iterator.Alts, Alt{When: e.When})
	}
	stale := table.Kind == Map && m.isLoose(table.Obj)
	if table.Kind == Map {
		m.observe(reading{place: table.Obj, value: unset, entry: true})
		m.noteRead(table.Obj)
		complete = complete && table.Obj.loosened == 0
	}
	complete = complete || table.Soft && !slices.ContainsFunc(table.Leaves(), (*Value).Symbolic)
	if t.Kind != summary.Map || !complete || len(entries) == 0 && (stale || table.Soft) {
		m.run.Ranges = append(m.run.Ranges, &Access{Site: m.tick(), Map: table})
		key := m.derive(t.Key(), table)
		when, _ := m.site.Cond.Maybe()
		element := &Value{Kind: Element, Type: t.Elem(), Args: []*Value{table, key}, labels: table.Labels(), born: m.clock}
		iterator.Args = append(iterator.Args, key, element)
		iterator.Alts = append(iterator.Alts, Alt{When: when})
		iterator.Soft = len(entries) == 0
	}
	return iterator
}

func (m *Machine) next(f *Frame, iterator *Value) *Value {
	i := int(iterator.Int)
	switch {
	case iterator.Kind != Tuple:
		return NewTuple(m.derive(nil), m.derive(nil, iterator), m.derive(nil, iterator))
	case iterator.Soft || f.loop == nil && len(iterator.Alts) > 0:
		// Nothing is known of it, or the loop is not being unrolled.
		var keys, values []Alt
		for i, alt := range iterator.Alts {
			keys, values = append(keys, Alt{iterator.Args[1+2*i], alt.When}), append(values, Alt{iterator.Args[2+2*i], alt.When})
		}
		return NewTuple(m.derive(nil), Choose(keys...), Choose(values...))
	case i >= len(iterator.Alts):
		return NewTuple(&plain[1][0], unset, unset)
	}
	iterator.Int++
	f.loop.repeats = !iterator.Args[1+2*i].Unbox().Scalar()
	f.loop.records = f.loop.records || isRecord(iterator.Args[2+2*i])
	f.loop.unordered = len(iterator.Alts) > 1 || !iterator.Args[1].Unbox().Scalar()
	if key := iterator.Args[1+2*i]; !m.assume(f, entryFace(key, iterator.Args[2+2*i]), iterator.Alts[i].When, !key.Unbox().Scalar()) {
		return nil
	}
	return NewTuple(&plain[1][1], iterator.Args[1+2*i], iterator.Args[2+2*i])
}

// entryFace returns the part of a map entry that tells it from others.
func entryFace(key, v *Value) *Value {
	if inner := v.Unbox(); inner.Kind == Func || inner.Kind == Pointer {
		return v
	}
	return key
}

// box converts v, of type t, to an interface type.
func (m *Machine) box(v *Value, t, iface *summary.Type) *Value {
	if t.Kind == summary.TypeParam && v.Kind == Zero {
		return m.derive(iface, v) // the zero of a type that is not known need not be nil
	}
	if t.Kind == summary.Interface || t.Kind == summary.TypeParam {
		return v
	}
	box := &Value{Kind: Box, Type: t, Args: []*Value{v}, labels: v.Labels()}
	if m.config.Whole && m.run.lasting && m.Own(iface.Pkg) {
		m.wire(iface.ID, box)
	}
	return box
}

// wire notes that the program binds an interface to the type of box.
func (m *Machine) wire(iface string, box *Value) {
	if !slices.ContainsFunc(m.wired[iface], func(old *Value) bool { return old.Type.ID == box.Type.ID }) {
		m.wired[iface] = append(m.wired[iface], box)
	}
}

func (m *Machine) assert(v *Value, t *summary.Type, commaOK bool) *Value {
	var values, outcomes []Alt
	for _, alt := range v.Options(m.site.Cond) {
		var value, ok *Value
		m.Under(m.site.Cond.And(alt.When), func() { value, ok = m.assertLeaf(alt.Value, t, commaOK) })
		outcomes = append(outcomes, Alt{ok, alt.When})
		if value != nil {
			values = append(values, Alt{value, alt.When})
		} else if commaOK && t.Kind <= summary.Pointer && v.Kind == Choice {
			values = append(values, Alt{unset, alt.When})
		}
	}
	value, ok := unset, Choose(outcomes...)
	if len(values) > 0 {
		value = Choose(values...)
	} else if v.Soft {
		value = m.derive(t, v)
	}
	if !commaOK {
		return value
	}
	if v.Soft {
		ok = soften(ok)
	}
	return NewTuple(value, ok)
}

// KnowType says, for the current run, which type the unknown interface value v holds.
func (m *Machine) KnowType(v *Value, is func(*summary.Type) bool) {
	if m.run.typed == nil {
		m.run.typed = map[*Value]func(*summary.Type) bool{}
	}
	m.run.typed[v] = is
}

// KnownType returns what [Machine.KnowType] was told of v, or nil.
func (m *Machine) KnownType(v *Value) func(*summary.Type) bool { return m.run.typed[v] }

// assertLeaf returns v.(t), or nil if that fails, and whether it succeeds.
func (m *Machine) assertLeaf(v *Value, t *summary.Type, commaOK bool) (value, ok *Value) {
	unsure := &Value{Kind: HasType, Type: t, Args: []*Value{v}, labels: v.Labels()}
	switch {
	case v.Kind == Zero:
		return nil, truth(false)
	case v.Symbolic():
		if is := m.run.typed[v]; is != nil && t.Kind != summary.Interface {
			if unsure = truth(is(t)); !is(t) {
				return nil, unsure
			}
		}
		m.run.Asserts = append(m.run.Asserts, &Assert{Site: m.tick(), Value: v, Type: t, CommaOK: commaOK})
		slot := v.target().Child("(" + t.ID + ")")
		if slot.base == nil {
			slot.base = &Value{Kind: Cast, Type: t, Args: []*Value{v}, labels: v.labels, born: v.born}
		}
		if v.NonNil {
			return v, unsure
		}
		return slot.base, unsure
	case v.Kind != Box:
		return v, unsure // a model made it
	case t.Kind == summary.TypeParam:
		return v.Args[0], unsure
	case t.Kind != summary.Interface && sameType(v.Type, t):
		return v.Args[0], truth(true)
	case t.Kind != summary.Interface && v.Type.ID == t.ID:
		return v.Args[0], unsure // a type argument may be a parameter
	case t.Kind != summary.Interface:
		return nil, truth(false)
	case len(t.Methods) > 0 && m.Declaration(v.Type.Deref()) == nil:
		return v, unsure
	case m.implements(v.Type, t):
		return v, truth(true)
	}
	return nil, truth(false)
}
