// Package callgraph answers questions about all that a function could do, from summaries alone.
//
// It takes every branch, and a call through an interface or a function value for a call of
// anything that fits. What it rules out therefore cannot happen, so the evaluator may leave that out.
package callgraph

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// A Graph covers the own packages of a program. It may not be used concurrently.
type Graph struct {
	packages []*summary.Package
	byPath   map[string]*summary.Package

	methods map[string][]*summary.Func          // by name
	values  map[string][]*summary.Func          // functions that are kept as values, by signature
	serving map[*summary.Callee][]*summary.Func // the methods that may stand behind one of an interface
	fitting map[*summary.Type][]*summary.Func   // those values, by the type of one that is called
	idle    map[*summary.Func]bool
	makes   map[*summary.Func]origin
}

// New returns the graph of the packages. It does no work until it is asked.
func New(packages []*summary.Package) *Graph {
	g := &Graph{packages: packages, byPath: map[string]*summary.Package{}, idle: map[*summary.Func]bool{}, makes: map[*summary.Func]origin{}}
	for _, p := range packages {
		g.byPath[p.Path] = p
	}
	return g
}

// body returns the own function that code of fn names by an index of its package's callees, or nil.
func (g *Graph) body(fn *summary.Func, index int32) *summary.Func {
	callee := fn.Package().Callees[index]
	if callee.Interface != 0 {
		return nil
	}
	if local := fn.Package().Func(callee.ID); local != nil || g.byPath[callee.Pkg] == nil {
		return local
	}
	return g.byPath[callee.Pkg].Func(callee.ID)
}

// named returns the own function that an operand is, with or without free variables, or nil.
func (g *Graph) named(fn *summary.Func, ref summary.Ref) *summary.Func {
	if in := fn.Instr(ref); in.Op == summary.OpClosure {
		ref = in.Args[0]
	}
	if ref >= 0 || fn.Consts[^ref].Kind != summary.ConstFunc {
		return nil
	}
	return g.body(fn, int32(fn.Consts[^ref].Int))
}

func isCall(in *summary.Instr) bool {
	return in.Op == summary.OpCall || in.Op == summary.OpGo || in.Op == summary.OpDefer
}

// targets returns the own functions that a call may run, and the arguments that they get.
func (g *Graph) targets(fn *summary.Func, call *summary.Instr) ([]*summary.Func, []summary.Ref) {
	if call.Aux >= 0 && fn.Package().Callees[call.Aux].Interface == 0 {
		if body := g.body(fn, call.Aux); body != nil {
			return []*summary.Func{body}, call.Args
		}
		return nil, nil
	}
	g.index()
	if call.Aux >= 0 {
		method := fn.Package().Callees[call.Aux]
		bodies, known := g.serving[method]
		if !known {
			iface := fn.Package().Type(method.Interface)
			bodies = slices.DeleteFunc(slices.Clone(g.methods[method.Name]), func(m *summary.Func) bool { return !mayServe(m, method, iface) })
			g.serving[method] = bodies
		}
		return bodies, call.Args
	}
	if direct := g.named(fn, call.Args[0]); direct != nil {
		return []*summary.Func{direct}, call.Args[1:]
	}
	sig := typeOf(fn, call.Args[0])
	values, known := g.fitting[sig]
	if !known {
		values = g.values[shape(sig)]
		g.fitting[sig] = values
	}
	return values, call.Args[1:]
}

// mayServe reports whether a method may be the one that a call through an interface runs.
func mayServe(body *summary.Func, method *summary.Callee, iface *summary.Type) bool {
	if sameShape(body.Signature(), method.Signature()) || len(iface.ArgRefs) > 0 {
		return true
	}
	receiver := body.Package().Declaration(body.Package().Type(body.Params[0].Type).Deref().ID)
	return receiver == nil || len(receiver.TypeParams) > 0
}

// sameShape compares what [shape] spells.
func sameShape(a, b *summary.Type) bool {
	sameType := func(x, y summary.Member) bool { return a.TypeOf(x).ID == b.TypeOf(y).ID }
	return slices.EqualFunc(a.Members, b.Members, sameType) && slices.EqualFunc(a.Results, b.Results, sameType)
}

// shape is equal for function types that can be converted to each other.
func shape(sig *summary.Type) string {
	var text strings.Builder
	for _, member := range sig.Members {
		text.WriteString(sig.TypeOf(member).ID + ",")
	}
	for _, result := range sig.Results {
		text.WriteString("=" + sig.TypeOf(result).ID)
	}
	return text.String()
}

func (g *Graph) index() {
	if g.methods != nil {
		return
	}
	g.methods, g.values = map[string][]*summary.Func{}, map[string][]*summary.Func{}
	g.serving, g.fitting = map[*summary.Callee][]*summary.Func{}, map[*summary.Type][]*summary.Func{}
	kept := map[*summary.Func]bool{}
	for _, p := range g.packages {
		for _, fn := range p.Funcs {
			if fn.Method != "" {
				g.methods[fn.Method] = append(g.methods[fn.Method], fn)
			}
			for _, value := range g.keeps(fn) {
				if !kept[value] {
					kept[value] = true
					key := shape(value.Signature())
					g.values[key] = append(g.values[key], value)
				}
			}
		}
	}
}

// keeps returns the functions that fn does more with than call them or hand them to a library.
func (g *Graph) keeps(fn *summary.Func) (kept []*summary.Func) {
	if !slices.ContainsFunc(fn.Consts, func(c summary.Const) bool { return c.Kind == summary.ConstFunc }) {
		return nil
	}
	for i := range fn.Code {
		in := &fn.Code[i]
		args := in.Args
		switch {
		case in.Op == summary.OpClosure, isCall(in) && in.Aux < 0:
			args = args[1:]
		case isCall(in) && g.byPath[fn.Package().Callees[in.Aux].Pkg] == nil && fn.Package().Type(in.Type).Kind != summary.Signature:
			continue
		}
		for _, ref := range args {
			if value := g.named(fn, ref); value != nil {
				kept = append(kept, value)
			}
		}
	}
	return kept
}

// typeOf returns the type of an operand. That of a free variable is not recorded, and is invalid.
func typeOf(fn *summary.Func, ref summary.Ref) *summary.Type {
	switch {
	case ref < 0:
		return fn.Package().Type(fn.Consts[^ref].Type)
	case int(ref) < len(fn.Params):
		return fn.Package().Type(fn.Params[ref].Type)
	}
	return fn.Package().Type(fn.Instr(ref).Type)
}
