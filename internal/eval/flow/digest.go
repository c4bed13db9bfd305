package flow

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// The seed differs between processes, but only equality of keys matters.
var seed = maphash.MakeSeed()

// unique is the key of a call whose arguments are too large to compare. It equals no other.
const unique = 2

// keyOf digests all that a function could tell its arguments apart by.
func (m *Machine) keyOf(req *pendingCall) uint64 {
	if req.key == 0 {
		d := m.newDigester(m.addressCutoff(req))
		d.general = req.general
		for _, t := range req.typeArgs {
			d.text(t.ID)
		}
		for _, v := range slices.Concat(req.args, req.free) {
			d.value(v, m.now(), m.site.Cond)
		}
		if req.key, req.places = d.Sum64()|1, d.places; d.left < 0 {
			req.key = unique
		}
	}
	if req.key != unique && req.sym != nil && req.sym.readsContext {
		return req.key + 2*req.contextWrites
	}
	return req.key
}

// Alike reports whether two functions are the same code, and have captured the same constants and functions.
func (m *Machine) Alike(a, b *Value) bool { return same(a, b) || m.shapeOf(a) == m.shapeOf(b) }

// shapeOf digests the constants and functions that lie nearest in the values.
func (m *Machine) shapeOf(values ...*Value) uint64 {
	d := m.newDigester(0)
	d.shapeOnly = true
	for _, v := range values {
		d.left = maxCases
		d.value(v, m.now(), m.site.Cond)
	}
	return d.Sum64()
}

// A digester hashes values by all that they hold, and by which of their parts are the same.
type digester struct {
	maphash.Hash
	machine   *Machine
	cutoff    int64
	left      int // values that it may still look at
	general   bool
	shapeOnly bool
	places    map[*Object]int
	unknowns  map[*Value]int
}

func (m *Machine) newDigester(cutoff int64) *digester {
	d := &digester{machine: m, cutoff: cutoff, left: maxDigest}
	d.SetSeed(seed)
	return d
}

func (d *digester) text(s string) {
	_, _ = d.WriteString(s)
	_ = d.WriteByte(0)
}

// again reports whether x has been met, and if so hashes when that was.
func again[T comparable](d *digester, met *map[T]int, x T) bool {
	if n, ok := (*met)[x]; ok {
		maphash.WriteComparable(&d.Hash, n)
		return true
	} else if *met == nil {
		*met = map[T]int{}
	}
	(*met)[x] = len(*met)
	return false
}

func (d *digester) value(v *Value, time int64, at *Cond) {
	if d.left--; d.left < 0 {
		return
	}
	says := func(alt Alt) bool { return !alt.Value.opaque() && (!d.shapeOnly || !alt.Value.Symbolic()) }
	if v.Kind == Choice && !d.watches(v) && !slices.ContainsFunc(v.Alts, says) {
		if _ = d.WriteByte(byte(Unknown)); !d.shapeOnly {
			_ = d.WriteByte(byte(v.Labels())) // one unknown is as good as another
		}
		return
	}
	if v.Symbolic() {
		d.symbolic(v, time, at)
		return
	}
	_, _ = d.Write([]byte{byte(v.Kind), byte(v.Labels()), byte(side(v.Soft)), byte(side(v.exact)), byte(len(v.Args))})
	switch v.Kind {
	case Zero, Bool, Int, Float, String:
		d.text(v.Text)
		maphash.WriteComparable(&d.Hash, v.Int)
		return
	case Func:
		maphash.WriteComparable(&d.Hash, v.Sym)
		d.bound(v.bound)
	case Box, Mirror:
		d.text(v.Type.ID)
	case Struct:
		time, at = v.born, v.cond
	case Choice:
		for _, alt := range v.Options(at) {
			d.value(alt.Value, time, at)
		}
	}
	for _, arg := range v.Args {
		d.value(arg, time, at)
	}
	for _, it := range v.list() {
		_ = d.WriteByte(byte(side(it.vague()) + 2*side(it.when == nil || at.Implies(it.when))))
		d.object(it.loc, time, at)
	}
	if v.Obj != nil {
		d.object(v.Obj, time, at)
	}
}

func (d *digester) bound(types map[string]*summary.Type) {
	var sum uint64
	for name, t := range types {
		sum += maphash.String(seed, name+t.ID)
	}
	maphash.WriteComparable(&d.Hash, sum)
}

// watches reports whether rules ask which value v is, and not only what kind.
func (d *digester) watches(v *Value) bool {
	return !d.shapeOnly && !d.general && v.Has(d.machine.run.watched)
}

func (d *digester) symbolic(v *Value, time int64, at *Cond) {
	if _ = d.WriteByte(byte(Unknown)); d.shapeOnly {
		return
	}
	_, _ = d.Write([]byte{byte(v.Labels()), byte(side(v.NonNil))})
	made := v.Kind == Result && v.NonNil && v.Type.Deref() != nil && v.Type.Deref().Kind == summary.Struct
	// What start-up code has encoded may be decoded again, as when a schema is copied.
	encoded := d.machine.run.lasting && v.Kind == Result && strings.HasPrefix(v.Call.Name, "Marshal")
	switch {
	case d.general && v.Kind != Global && v.born >= d.cutoff:
	case made || encoded || d.watches(v) || v.Kind == Setting || len(v.hooks()) > 0:
		maphash.WriteComparable(&d.Hash, v)
	case v.Kind == Global || v.Has(FromInput) && (v.Kind == Field || v.Kind == Element):
		d.text(v.Text)
	}
	if !again(d, &d.unknowns, v) && v.Obj != nil && v.Obj.changed > 0 {
		d.object(v.Obj, time, at)
	}
}

func (d *digester) object(o *Object, time int64, at *Cond) {
	if o.born < d.cutoff && o.base == nil {
		maphash.WriteComparable(&d.Hash, o)
		return
	}
	if d.left < 0 || again(d, &d.places, o) {
		return
	}
	_ = d.WriteByte(byte(side(o.mutable && o.born < d.machine.epoch || o.escapedAt > 0)))
	if o.channel {
		maphash.WriteComparable(&d.Hash, o)
	} else if s, _ := o.latest(time); s != nil || !o.symbolic || o.Parent == nil && o.base.Obj != o {
		for v := range o.contents(time, at) {
			d.value(v, time, at)
		}
	}
	for _, child := range o.children {
		if child.changed == 0 {
			continue
		}
		if child.entry && child.Key.Symbolic() {
			d.value(child.Key, time, at)
		} else {
			d.text(child.Name)
		}
		d.object(child, time, at)
	}
}
