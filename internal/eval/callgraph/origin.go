package callgraph

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// An origin is a set of the places that a function can get a pointer from: one bit for each
// parameter, and the two below. It is empty for memory that the function has made.
type origin uint64

const (
	captured origin = 1 << 62 // a free variable
	anywhere origin = 1 << 63 // memory that anyone may have written it to
)

func parameter(i int) origin {
	if i >= 62 {
		return anywhere
	}
	return 1 << i
}

// A tracer finds the origins of the operands of one function.
type tracer struct {
	*Graph
	fn   *summary.Func
	phis []summary.Ref // that it has passed
}

func (g *Graph) originOf(fn *summary.Func, ref summary.Ref) origin {
	return (&tracer{Graph: g, fn: fn}).origin(ref)
}

func (t *tracer) origin(ref summary.Ref) origin {
	fn := t.fn
	switch {
	case ref < 0 && fn.Consts[^ref].Kind == summary.ConstGlobal:
		return anywhere
	case ref < 0:
		return 0
	case int(ref) < len(fn.Params):
		return parameter(int(ref))
	case int(ref) < len(fn.Params)+int(fn.FreeVars):
		return captured
	}
	switch in := fn.Instr(ref); in.Op {
	case summary.OpAlloc, summary.OpMakeMap, summary.OpMakeSlice, summary.OpMakeChan, summary.OpClosure, summary.OpBinary:
		return 0
	case summary.OpFieldAddr, summary.OpIndexAddr, summary.OpField, summary.OpSlice, summary.OpCopy, summary.OpBox, summary.OpExtract:
		return t.origin(in.Args[0])
	case summary.OpPhi:
		if slices.Contains(t.phis, ref) {
			return 0
		}
		t.phis = append(t.phis, ref)
		return t.union(in.Args)
	case summary.OpLoad:
		return t.loaded(ref, in.Args[0])
	case summary.OpCall:
		return t.returned(&in)
	}
	return anywhere
}

func (t *tracer) union(refs []summary.Ref) (all origin) {
	for _, ref := range refs {
		all |= t.origin(ref)
	}
	return all
}

// loaded sees through a local variable. A map or slice in a field is taken to belong to its struct.
func (t *tracer) loaded(load, address summary.Ref) origin {
	switch variable, kind := t.fn.Instr(address), typeOf(t.fn, load).Kind; {
	case variable.Op == summary.OpAlloc && variable.Aux&summary.AllocEscapes == 0:
		if slices.Contains(t.phis, address) {
			return 0
		}
		t.phis = append(t.phis, address)
		return t.union(storedIn(t.fn, address))
	case kind != summary.Map && kind != summary.Slice:
		return anywhere
	}
	root := address
	for t.fn.Instr(root).Op == summary.OpFieldAddr {
		root = t.fn.Instr(root).Args[0]
	}
	if t.fn.Instr(root).Op == summary.OpAlloc && !slices.Contains(t.phis, root) {
		t.phis = append(t.phis, root)
		return t.union(storedIn(t.fn, root)) // a copy of a struct shares its maps
	}
	return t.origin(address)
}

// storedIn returns what fn assigns to a variable as a whole.
func storedIn(fn *summary.Func, variable summary.Ref) (values []summary.Ref) {
	for _, in := range fn.Code {
		if in.Op == summary.OpStore && in.Args[0] == variable {
			values = append(values, in.Args[1])
		}
	}
	return values
}

// returned takes what a library returns for new. What it merely hands back comes as an interface, through an assertion.
func (t *tracer) returned(call *summary.Instr) origin {
	if call.Aux < 0 {
		return anywhere
	}
	callee, body := t.fn.Package().Callees[call.Aux], t.body(t.fn, call.Aux)
	switch {
	case callee.ID == "append":
		return t.origin(call.Args[0])
	case body == nil && (t.byPath[callee.Pkg] != nil || strings.HasPrefix(callee.Pkg, "sync")):
		return anywhere
	case body == nil:
		return 0
	}
	from := t.resultsOf(body)
	all := from & anywhere
	for i, arg := range call.Args {
		if from&parameter(i) != 0 {
			all |= t.origin(arg)
		}
	}
	return all
}

// resultsOf returns the origins of what a function returns, errors aside.
func (g *Graph) resultsOf(fn *summary.Func) origin {
	from, known := g.makes[fn]
	if known {
		return from
	}
	g.makes[fn] = anywhere // for a function that calls itself
	for _, in := range fn.Code {
		for _, result := range in.Args {
			if in.Op == summary.OpReturn && typeOf(fn, result).Kind > summary.String && typeOf(fn, result).ID != "error" {
				from |= g.originOf(fn, result)
			}
		}
	}
	g.makes[fn] = from
	return from
}
