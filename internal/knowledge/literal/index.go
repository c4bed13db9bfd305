package literal

import "github.com/mcplint/mcplint/internal/summary"

// A value is an operand of a function.
type value struct {
	fn  *summary.Func
	ref summary.Ref
}

// constant returns nil for a register.
func (v value) constant() *summary.Const {
	if v.ref >= 0 {
		return nil
	}
	return &v.fn.Consts[^v.ref]
}

// kind is [summary.Invalid] for a free variable.
func (v value) kind() summary.Kind {
	ref := v.fn.Instr(v.ref).Type
	if c := v.constant(); c != nil {
		ref = c.Type
	} else if int(v.ref) < len(v.fn.Params) {
		ref = v.fn.Params[v.ref].Type
	}
	return v.fn.Package().Type(ref).Kind
}

// mayBeText is false for the empty string, which tells only whether there is a credential.
func (v value) mayBeText() bool {
	if c := v.constant(); c != nil {
		return c.Kind == summary.ConstString && c.Text != ""
	}
	switch v.kind() {
	case summary.String, summary.Slice, summary.Array, summary.Interface, summary.TypeParam:
		return true
	}
	return false
}

// A site is an instruction of a function.
type site struct {
	fn *summary.Func
	summary.Instr
}

func (s site) arg(i int) value { return value{s.fn, s.Args[i]} }

// callee returns nil for a call of a function value.
func (s site) callee() *summary.Callee {
	if s.Aux < 0 {
		return nil
	}
	return s.fn.Package().Callees[s.Aux]
}

// field returns the name of the field that s selects, and the type that has it.
func (s site) field() (name string, owner *summary.Type) {
	key := s.fn.Package().Fields[s.Aux]
	return key.Name, s.fn.Package().Type(key.Owner)
}

// A place is a package variable or a field of all values of a type, by its name, or else something that a function makes.
type place struct {
	name string
	made value
}

// An index leads from where a value is used back to where it may come from.
type index struct {
	own      map[string]bool            // by import path
	bodies   map[string][]*summary.Func // by ID, and by "." and the name for a method
	callers  map[string][]site          // likewise
	closures map[string]site            // by the ID of the literal

	stored, keys, elements map[place][]value
}

func newIndex(packages []*summary.Package) *index {
	x := &index{
		own: map[string]bool{}, bodies: map[string][]*summary.Func{}, callers: map[string][]site{}, closures: map[string]site{},
		stored: map[place][]value{}, keys: map[place][]value{}, elements: map[place][]value{},
	}
	for _, p := range packages {
		x.own[p.Path] = true
		for _, fn := range p.Funcs { // a literal comes after the function that makes it
			x.bodies[fn.ID] = append(x.bodies[fn.ID], fn)
			if fn.Method != "" {
				x.bodies["."+fn.Method] = append(x.bodies["."+fn.Method], fn)
			}
			for _, in := range fn.Code {
				x.add(site{fn, in})
			}
		}
	}
	return x
}

func (x *index) add(at site) {
	switch at.Op {
	case summary.OpStore:
		to := x.placeOf(at.arg(0))
		x.stored[to] = append(x.stored[to], at.arg(1))
	case summary.OpUpdate:
		to := x.placeOf(at.arg(0))
		x.keys[to], x.elements[to] = append(x.keys[to], at.arg(1)), append(x.elements[to], at.arg(2))
	case summary.OpClosure:
		x.closures[at.fn.Package().Callees[at.arg(0).constant().Int].ID] = at
	case summary.OpCall, summary.OpGo, summary.OpDefer:
		if target := x.targetOf(at); target != "" {
			x.callers[target] = append(x.callers[target], at)
		}
	}
}

// targetOf returns the key of bodies and callers for a call, or "" if that is of an unknown function value.
func (x *index) targetOf(call site) string {
	callee := call.callee()
	switch {
	case callee != nil && callee.Interface != 0:
		return "." + callee.Name
	case callee != nil:
		return callee.ID
	}
	if made := call.fn.Instr(call.Args[0]); made.Op == summary.OpClosure {
		return call.fn.Package().Callees[call.fn.Consts[^made.Args[0]].Int].ID
	}
	return ""
}

// placeOf returns the place that an address, a slice or a map stands for.
func (x *index) placeOf(v value) place {
	if c := v.constant(); c != nil {
		return place{name: c.Text}
	}
	if bound, ok := x.binding(v); ok {
		return x.placeOf(bound)
	}
	switch at := (site{v.fn, v.fn.Instr(v.ref)}); at.Op {
	case summary.OpFieldAddr, summary.OpField:
		name, owner := at.field()
		return place{name: owner.ID + "." + name}
	case summary.OpIndexAddr, summary.OpSlice, summary.OpCopy, summary.OpLoad:
		return x.placeOf(at.arg(0))
	}
	return place{made: v}
}

// binding returns what a free variable is bound to.
func (x *index) binding(v value) (value, bool) {
	i := int(v.ref) - len(v.fn.Params)
	if i < 0 || i >= int(v.fn.FreeVars) {
		return value{}, false
	}
	closure, ok := x.closures[v.fn.ID]
	if !ok || 1+i >= len(closure.Args) {
		return value{}, false
	}
	return closure.arg(1 + i), true
}
