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
		for _, values := range [][]*Value{req.args, req.free} {
			for _, v := range values {
				d.value(v)
			}
		}
		req.key = d.Sum64() | 1
	}
	if req.sym != nil && req.sym.readsContext {
		return req.key + 2*req.contextWrites
	}
	return req.key
}

// A digester hashes values by what they hold. Of one that is too large
// it hashes the identity, so two that differ never look the same.
type digester struct {
	maphash.Hash
	run     *Run
	values  int
	objects set[*Object]
}

func (d *digester) text(s string) { _, _ = d.WriteString(s) }

func (d *digester) value(v *Value) {
	_ = d.WriteByte(byte(v.Labels()))
	switch d.values++; {
	case v.Scalar():
		d.text(v.Text)
		maphash.WriteComparable(&d.Hash, v.Int)
	case v.Symbolic():
		d.symbolic(v)
	case v.Kind == Choice && !slices.ContainsFunc(v.Alts, func(alt Alt) bool { return !alt.Value.opaque() }):
		// One unknown is as good as another.
	case d.values > maxDigest && v.Kind == Pointer:
		maphash.WriteComparable(&d.Hash, v.Obj)
	case d.values > maxDigest:
		maphash.WriteComparable(&d.Hash, v)
	default:
		d.parts(v)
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

func (d *digester) parts(v *Value) {
	_ = d.WriteByte(byte(v.Kind))
	switch v.Kind {
	case Func:
		maphash.WriteComparable(&d.Hash, v.Sym)
	case Box, Mirror:
		d.text(v.Type.ID)
	}
	for _, arg := range v.Args {
		d.value(arg)
	}
	for _, alt := range v.Alts {
		if alt.Value != nil {
			d.value(alt.Value)
		}
	}
	for _, it := range v.list() {
		d.object(it.loc)
	}
	if v.Obj != nil {
		d.object(v.Obj)
	}
}

func (d *digester) object(o *Object) {
	if o.born < d.run.start && o.base == nil {
		maphash.WriteComparable(&d.Hash, o)
		return
	}
	if !d.objects.add(o) {
		return
	}
	if n := len(o.stores); n > 0 {
		d.value(o.stores[n-1].value)
	} else if o.base != nil {
		d.value(o.base)
	}
	for _, child := range o.children {
		if len(child.stores) > 0 || child.hasParts {
			d.text(child.Name)
			d.object(child)
		}
	}
}
