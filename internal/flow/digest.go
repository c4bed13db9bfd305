package flow

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// The seed differs between processes, but only equality of keys matters.
var seed = maphash.MakeSeed()

// keyOf digests what a function could tell its arguments apart by.
func (m *Machine) keyOf(req *request) uint64 {
	if req.key == 0 {
		d := digester{run: m.run}
		d.SetSeed(seed)
		for _, t := range req.typeArgs {
			d.text(t.ID)
		}
		for _, v := range req.args {
			d.value(v, 3)
		}
		for _, v := range req.free {
			d.value(v, 4)
		}
		if m.onlyWorks() {
			d.distant()
		}
		req.key = d.Sum64() | 1
	}
	if req.sym != nil && req.sym.readsContext {
		return req.key + 2*req.contextWrites
	}
	return req.key
}

// A digester hashes values by what they hold: their first few levels in full, and the rest by its texts and functions.
type digester struct {
	maphash.Hash
	run    *Run
	beyond []*Value // what lies past those levels
}

func (d *digester) text(s string) { _, _ = d.WriteString(s) }

func (d *digester) value(v *Value, depth int) {
	_ = d.WriteByte(byte(v.Labels()))
	switch {
	case v.Scalar():
		d.text(v.Text)
		maphash.WriteComparable(&d.Hash, v.Int)
	case v.Symbolic():
		d.symbolic(v)
	case v.Kind == Choice && !slices.ContainsFunc(v.Alts, func(alt Alt) bool { return !alt.Value.opaque() }):
		// One unknown is as good as another.
	default:
		d.parts(v, depth)
	}
}

func (d *digester) symbolic(v *Value) {
	switch {
	case v.NonNil && v.Kind == Result && v.Type.Deref() != nil && v.Type.Deref().Kind == summary.Struct:
		maphash.WriteComparable(&d.Hash, v) // a model has made it
	case d.run.lasting && v.Kind == Result && strings.HasPrefix(v.Call.Name, "Marshal"):
		maphash.WriteComparable(&d.Hash, v) // it may be decoded again, as when a schema is copied
	case v.Kind == Global || v.Has(FromInput) && (v.Kind == Field || v.Kind == Element):
		d.text(v.Text)
	}
}

func (d *digester) parts(v *Value, depth int) {
	const width = 8
	_ = d.WriteByte(byte(v.Kind))
	switch v.Kind {
	case Func:
		maphash.WriteComparable(&d.Hash, v.Sym)
	case Box, Mirror:
		d.text(v.Type.ID)
		depth++
	}
	if depth--; depth <= 0 || max(len(v.Args), len(v.Alts), len(v.list())) > width {
		d.beyond = append(d.beyond, v)
	}
	if depth <= 0 {
		return
	}
	for _, arg := range v.Args[:min(len(v.Args), width)] {
		d.value(arg, depth)
	}
	for _, alt := range v.Alts[:min(len(v.Alts), width)] {
		if alt.Value != nil {
			d.value(alt.Value, depth)
		}
	}
	for _, it := range v.list()[:min(len(v.list()), width)] {
		d.object(it.loc, depth)
	}
	if v.Obj != nil {
		d.object(v.Obj, depth)
	}
}

func (d *digester) object(o *Object, depth int) {
	if d.older(o) {
		maphash.WriteComparable(&d.Hash, o)
		return
	}
	if v := o.newest(); v != nil {
		d.value(v, depth)
	}
	for _, child := range o.children[:min(len(o.children), maxCases)] {
		if len(child.stores) > 0 || child.hasParts {
			d.text(child.Name)
			d.object(child, depth)
		}
	}
}

func (d *digester) older(o *Object) bool { return o.born < d.run.start && o.base == nil }

// newest returns what was last stored in o as a whole, or nil.
func (o *Object) newest() *Value {
	if n := len(o.stores); n > 0 {
		return o.stores[n-1].value
	}
	return o.base
}

// distant adds the set of texts and functions that the request has put beyond the first levels.
// They can make a helper do something else, as a method in a request's options does.
func (d *digester) distant() {
	var objects set[*Object]
	var found set[uint64]
	var sum uint64
	var open func(o *Object)
	open = func(o *Object) {
		if d.older(o) || !objects.add(o) {
			return
		}
		if v := o.newest(); v != nil && !v.Symbolic() {
			d.beyond = append(d.beyond, v)
		}
		for _, child := range o.children {
			open(child)
		}
	}
	for i := 0; i < min(len(d.beyond), maxDigest); i++ { //nolint:intrange // the list grows
		v := d.beyond[i]
		if v.Symbolic() {
			continue
		}
		if v.Kind == String || v.Kind == Func {
			if h := maphash.String(seed, v.Text) ^ maphash.Comparable(seed, v.Sym); found.add(h) {
				sum += h
			}
		}
		d.beyond = append(d.beyond, v.Args...)
		for _, alt := range v.Alts {
			if alt.Value != nil {
				d.beyond = append(d.beyond, alt.Value)
			}
		}
		for _, it := range v.list()[:min(len(v.list()), maxDigest)] {
			open(it.loc)
		}
		if v.Obj != nil {
			open(v.Obj)
		}
	}
	if sum != 0 {
		maphash.WriteComparable(&d.Hash, sum)
	}
}
