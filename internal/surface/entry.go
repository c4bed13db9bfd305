package surface

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// A graph knows which functions can lead, by the names in their code alone, to
// one that makes part of the surface. It picks where evaluation starts.
type graph struct {
	*builder
	leads   map[*summary.Func]bool     // to making something
	wires   map[*summary.Func]bool     // to registering or serving, perhaps through an interface
	callers map[string][]*summary.Func // by function ID, or by name for an interface method
	order   []*summary.Func            // those that lead, as in the source
}

func (b *builder) newGraph() *graph {
	g := &graph{builder: b, callers: map[string][]*summary.Func{}}
	// Only a package that imports an SDK, however indirectly, can name one's functions.
	linked := map[string]bool{}
	var packages []*summary.Package
	for _, p := range b.evaluated(b.model.Packages) {
		linked[p.Path] = slices.ContainsFunc(p.Imports, func(path string) bool {
			return linked[path] || b.sdkOf(path) != nil || b.model.Layer.Owns(path)
		})
		if linked[p.Path] && !b.model.Layer.Owns(p.Path) {
			packages = append(packages, p)
		}
	}
	if !slices.Contains(packages, b.model.Root) {
		return g
	}
	var makers, wirers []*summary.Func
	for _, p := range packages {
		g.addPackage(p, &makers, &wirers)
	}
	g.leads = g.callersOf(makers, false)
	g.wires = g.callersOf(wirers, true)
	for _, p := range packages {
		for _, fn := range p.Funcs {
			if g.leads[fn] {
				g.order = append(g.order, fn)
			}
		}
	}
	return g
}

// callersOf returns funcs and all that lead to them.
func (g *graph) callersOf(funcs []*summary.Func, throughInterfaces bool) map[*summary.Func]bool {
	all := map[*summary.Func]bool{}
	for len(funcs) > 0 {
		fn := funcs[len(funcs)-1]
		if funcs = funcs[:len(funcs)-1]; all[fn] {
			continue
		}
		all[fn] = true
		funcs = append(funcs, g.callers[fn.ID]...)
		if throughInterfaces && fn.Method != "" {
			funcs = append(funcs, g.callers[fn.Method]...)
		}
	}
	return all
}

// addPackage records who names whom. It collects the functions that themselves
// make part of the surface, and those that do more than build a value.
func (g *graph) addPackage(p *summary.Package, makers, wirers *[]*summary.Func) {
	makes := make([]bool, len(p.Callees))
	for i, callee := range p.Callees {
		makes[i] = g.makes(callee)
	}
	for _, fn := range p.Funcs {
		maker, wirer := false, false
		for index := range fn.Named() {
			callee := p.Callees[index]
			maker, wirer = maker || makes[index], wirer || makes[index] && callee.Pkg+"." != markMCP
			id := callee.ID
			if callee.Interface != 0 {
				id = callee.Name
			}
			if callers := g.callers[id]; len(callers) == 0 || callers[len(callers)-1] != fn {
				g.callers[id] = append(callers, fn)
			}
		}
		if maker || slices.ContainsFunc(fn.Code, func(in summary.Instr) bool { return g.namesOffer(fn, in) }) {
			*makers = append(*makers, fn)
		}
		if wirer {
			*wirers = append(*wirers, fn)
		}
	}
}

func (g *graph) makes(callee *summary.Callee) bool {
	if g.layerModels[callee.ID] != nil {
		return callee.Recv == ""
	}
	if callee.Interface == 0 && g.registrarOf(callee.Pkg, callee.Signature()) != nil {
		g.registrars[callee.ID] = true
		return true
	}
	sdk := g.sdkOf(callee.Pkg)
	if sdk == nil || sdk.models[callee.ID] == nil {
		return false
	}
	// Servers and transports are the wiring, which only a program is asked about.
	return slices.Contains(sdk.makes, callee.ID) || g.model.Scope != PackageScope && callee.Pkg+"." != markMCP
}

// namesOffer reports whether an instruction sets the Name of an SDK's tool, resource or prompt.
func (g *graph) namesOffer(fn *summary.Func, store summary.Instr) bool {
	first := summary.Ref(len(fn.Params)) + summary.Ref(fn.FreeVars)
	if store.Op != summary.OpStore || store.Args[0] < first {
		return false
	}
	p, in := fn.Package(), fn.Code[store.Args[0]-first]
	if in.Op != summary.OpFieldAddr || p.Fields[in.Aux].Name != "Name" {
		return false
	}
	owner := p.Type(p.Fields[in.Aux].Owner)
	sdk := g.sdkOf(owner.Pkg)
	return sdk != nil && sdk.offers[owner.ID] != ""
}

// relevant reports whether there is anything to evaluate.
func (g *graph) relevant() bool {
	return slices.ContainsFunc(g.order, func(fn *summary.Func) bool {
		return g.model.Scope != PackageScope || fn.Package() == g.model.Root
	})
}

// start runs main or, in a package, each function that leads to the surface and that no other has called.
func (g *graph) start() {
	root := g.model.Root
	if main := root.Func(root.Path + ".main"); main != nil && g.model.Scope == ProgramScope {
		g.run(main)
		return
	}
	g.runAll(func(fn *summary.Func) bool { return fn.Package() == root })
	if g.model.Scope == ModuleScope && len(g.model.Tools)+len(g.built) == 0 {
		g.runAll(func(fn *summary.Func) bool { return fn.Exported })
	}
}

// run evaluates fn as an entry point, with the functions that it leaves to libraries.
func (g *graph) run(fn *summary.Func) {
	g.enter(func() {
		g.Call(g.FuncValue(fn))
		g.RunParked()
	})
}

// mayRun does that for an entry point that need not be called.
func (g *graph) mayRun(fn *summary.Func) {
	perhaps, _ := g.Here().Cond.Maybe()
	g.Under(perhaps, func() { g.run(fn) })
}

// runAll runs the chosen functions that lead to the surface and have not run, callers first.
func (g *graph) runAll(chosen func(*summary.Func) bool) {
	waiting := func(fn *summary.Func) bool { return g.leads[fn] && !g.Ran(fn) && chosen(fn) }
	for _, callersFirst := range []bool{true, false} {
		for _, fn := range g.order {
			if !waiting(fn) || callersFirst && (fn.Literal || slices.ContainsFunc(g.callers[fn.ID], waiting)) {
				continue
			}
			g.mayRun(fn)
		}
	}
}

// sweep runs what a program leaves to libraries to call, where that leads to the
// surface: functions whose value was taken, and methods called through interfaces.
func (g *graph) sweep() {
	// What has not been taken can only be reached by reflection, as some command-line parsers do.
	for _, desperate := range []bool{false, true} {
		for progress := true; progress; {
			if desperate && len(g.model.Tools) > 0 {
				return
			}
			progress = false
			taken, invoked := g.taken()
			for _, fn := range g.order {
				wanted := taken[fn.ID] || invoked[fn.Method] || desperate && fn.Exported && fn.Method != "" && len(g.callers[fn.ID]) == 0
				if !wanted || g.Ran(fn) || !g.leadsToNew(fn) {
					continue
				}
				progress = true
				g.mayRun(fn)
			}
		}
	}
}

// taken returns the functions that code which ran uses as values, and the
// methods that it, or a library, may call through an interface.
func (g *graph) taken() (funcs, methods map[string]bool) {
	funcs, methods = map[string]bool{}, map[string]bool{"ServeHTTP": true}
	for _, fn := range g.order {
		if !g.Ran(fn) {
			continue
		}
		for _, c := range fn.Consts {
			if c.Kind == summary.ConstFunc {
				funcs[fn.Package().Callees[c.Int].ID] = true
			}
		}
	}
	for _, gap := range slices.Concat(g.model.Startup.Gaps, g.Run().Gaps) {
		if gap.Instr != nil && gap.Instr.Op >= summary.OpCall && gap.Instr.Op <= summary.OpDefer && gap.Instr.Aux >= 0 {
			methods[gap.Frame.Func.Package().Callees[gap.Instr.Aux].Name] = true
		}
	}
	return funcs, methods
}

// leadsToNew reports whether fn is worth running: a handler that was registered is run later, as a handler.
func (g *graph) leadsToNew(fn *summary.Func) bool {
	if fn.Wrapper && g.sdkOf(fn.ID[:strings.LastIndexByte(fn.ID, '$')]) != nil {
		return false // an SDK's method as a value, which nothing has called
	}
	sig := fn.Signature()
	return len(g.model.Tools) == 0 || !slices.ContainsFunc(sig.Members, func(param summary.Member) bool {
		t := sig.TypeOf(param).Deref()
		return g.sdkOf(t.Pkg) != nil && g.serves(sig)
	})
}
