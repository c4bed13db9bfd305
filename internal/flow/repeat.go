package flow

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// stats decide whether an own function is worth running again.
type stats struct {
	active      []uint64 // the keys of its frames on the stack
	run         *Run     // that the rest is about
	spent, most int      // steps, in all and in one call
	precious    bool     // it has led to a call that matters by itself
	earlier     map[uint64][]*Frame
	gaveUp      bool
}

func (s *stats) costly() bool {
	if s.precious {
		return s.most > heavySteps
	}
	return s.most > cheapSteps || !s.run.lasting && s.most > cheapSteps/10 && s.spent > 2*cheapSteps
}

// admit reports whether to run a call. If not, it may return an earlier frame that stands for it.
func (m *Machine) admit(req request) (key uint64, earlier *Frame, ok bool) {
	sym := req.sym
	if sym.run != m.run {
		sym.stats, m.counted = stats{run: m.run}, append(m.counted, sym)
	}
	if m.site.Depth() >= MaxDepth {
		m.gap("calls nest deeper than the evaluator follows", true)
		return 0, nil, false
	}
	if len(sym.active) == 0 && !sym.costly() {
		return 0, nil, true
	}
	key = m.keyOf(req)
	if slices.Contains(sym.active, key) || len(sym.active) >= maxRecursion {
		return key, nil, false
	}
	if !sym.costly() {
		return key, nil, true
	}
	frames := sym.earlier[key]
	// Start-up code and guards are asked under which conditions they do things; a tool only what it does.
	if len(frames) > 0 && !sym.precious && !m.run.lasting && labelsOf(req.args...)&m.run.watched == 0 {
		return key, frames[0], false
	}
	for _, f := range frames {
		// A second run shows a tool that is registered twice, or gives a constructor's callers a value each.
		if len(frames) > 1 && !opposes(f.Site.Cond, m.site.Cond) {
			return key, f, false
		}
	}
	if len(frames) >= maxRepeats && (!sym.precious || len(frames) >= 4*maxRepeats) {
		return key, frames[0], false
	}
	if frames == nil && !sym.precious && len(sym.active) > 0 && len(sym.earlier) >= maxAlts {
		return key, nil, false // it recurses on a growing path or the like, and has shown what it does
	}
	if frames == nil && !sym.precious && len(sym.earlier) >= MaxContexts && sym.spent > m.run.limit()/4 {
		if !sym.gaveUp {
			m.gap(sym.Body.Name+" is called with more different arguments than the evaluator tries", true)
		}
		sym.gaveUp = true
		return key, nil, false
	}
	return key, nil, true
}

// rehome returns the result of an earlier call as a value of the paths where at holds.
func rehome(v *Value, at *Cond) *Value {
	out := *v
	switch v.Kind {
	case Tuple:
		out.Args = make([]*Value, len(v.Args))
		for i, result := range v.Args {
			out.Args[i] = rehome(result, at)
		}
	case Choice:
		out.Alts = slices.Clone(v.Alts)
		first, others := at.Maybe()
		for i := range out.Alts {
			out.Alts[i].When = others
		}
		out.Alts[0].When = first
	case List:
		out.items = new(slices.Clone(v.list()))
		for i := range *out.items {
			(*out.items)[i].when = nil
		}
	default:
		return v
	}
	return &out
}

func (m *Machine) remember(req request, key uint64, f *Frame, steps int, kept bool) {
	sym := req.sym
	sym.precious = sym.precious || kept
	sym.spent, sym.most = sym.spent+steps, max(sym.most, steps)
	if sym.costly() && m.run.Steps <= m.run.maxSteps {
		if key == 0 {
			key = m.keyOf(req)
		}
		if sym.earlier == nil {
			sym.earlier = map[uint64][]*Frame{}
		}
		sym.earlier[key] = append(sym.earlier[key], f)
	}
}

// keyOf digests what a function could tell its arguments apart by. The seed
// differs between processes, but only equality of keys matters.
func (m *Machine) keyOf(req request) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	for _, t := range req.typeArgs {
		_, _ = h.WriteString(t.ID)
	}
	for _, v := range req.args {
		m.digest(&h, v, 3)
	}
	for _, v := range req.free {
		m.digest(&h, v, 4)
	}
	return h.Sum64() | 1
}

var seed = maphash.MakeSeed()

func (m *Machine) digest(h *maphash.Hash, v *Value, depth int) {
	_ = h.WriteByte(byte(v.Labels()))
	if v.Symbolic() {
		switch {
		case v.NonNil && v.Kind == Result && v.Type.Deref() != nil && v.Type.Deref().Kind == summary.Struct:
			maphash.WriteComparable(h, v)
		case m.run.lasting && v.Kind == Result && strings.HasPrefix(v.Call.Name, "Marshal"):
			maphash.WriteComparable(h, v) // it may be decoded again, as when a schema is copied
		case v.Kind == Global || v.Has(FromInput) && (v.Kind == Field || v.Kind == Element):
			_, _ = h.WriteString(v.Text)
		}
		return
	}
	_ = h.WriteByte(byte(v.Kind))
	switch {
	case v.Scalar():
		_, _ = h.WriteString(v.Text)
		maphash.WriteComparable(h, v.Int)
	case v.Kind == Func:
		maphash.WriteComparable(h, v.Sym)
	case v.Kind == Box || v.Kind == Mirror:
		_, _ = h.WriteString(v.Type.ID)
		depth++
	}
	if depth--; depth <= 0 || v.Scalar() {
		return
	}
	for _, arg := range v.Args[:min(len(v.Args), 8)] {
		m.digest(h, arg, depth)
	}
	for _, alt := range v.Alts[:min(len(v.Alts), 8)] {
		if alt.Value != nil {
			m.digest(h, alt.Value, depth)
		}
	}
	for _, it := range v.list()[:min(len(v.list()), 8)] {
		m.digestObject(h, it.loc, depth)
	}
	if v.Obj != nil {
		m.digestObject(h, v.Obj, depth)
	}
}

func (m *Machine) digestObject(h *maphash.Hash, o *Object, depth int) {
	if o.born < m.run.start && o.base == nil {
		maphash.WriteComparable(h, o)
		return
	}
	if n := len(o.stores); n > 0 {
		m.digest(h, o.stores[n-1].value, depth)
	} else if o.base != nil {
		m.digest(h, o.base, depth)
	}
	for _, child := range o.children[:min(len(o.children), 24)] {
		if len(child.stores) > 0 || child.hasParts {
			_, _ = h.WriteString(child.Name)
			m.digestObject(h, child, depth)
		}
	}
}
