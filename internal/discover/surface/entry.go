package surface

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A graph knows which functions can lead, by the names in their code alone, to
// one that makes part of the surface. It picks where evaluation starts.
type graph struct {
	*Builder
	leads   map[*summary.Func]bool // to making something
	offers  map[*summary.Func]bool // to building or registering an offer
	wires   map[*summary.Func]bool // to registering or serving, perhaps through an interface
	callers summary.Callers
	makers  []*summary.Func // that make something themselves
	order   []*summary.Func // those that lead, as in the source
}

func (b *Builder) newGraph() *graph {
	g := &graph{Builder: b, callers: summary.Callers{}}
	// Only a package that imports an SDK, however indirectly, can name one's functions.
	linked := map[string]bool{}
	var packages []*summary.Package
	for _, p := range b.evaluated(b.Model.Packages) {
		linked[p.Path] = slices.ContainsFunc(p.Imports, func(path string) bool {
			return linked[path] || b.sdkOf(path) != nil || b.Model.Layer.Owns(path)
		})
		if linked[p.Path] && !b.Model.Layer.Owns(p.Path) {
			packages = append(packages, p)
		}
	}
	if !slices.Contains(packages, b.Model.Root) {
		return g
	}
	direct := map[part][]*summary.Func{}
	for _, p := range packages {
		g.addPackage(p, direct)
	}
	g.makers = slices.Concat(direct[buildsOffer], direct[registers], direct[servesOffers])
	g.leads = g.callers.AllLeadingTo(g.makers, false)
	g.offers = g.callers.AllLeadingTo(slices.Concat(direct[buildsOffer], direct[registers]), false)
	g.wires = g.callers.AllLeadingTo(slices.Concat(direct[registers], direct[servesOffers]), true)
	for _, p := range packages {
		for _, fn := range p.Funcs {
			if g.leads[fn] {
				g.order = append(g.order, fn)
			}
		}
	}
	return g
}

// A part is what a library function does towards the surface.
type part uint8

const (
	noPart part = iota
	buildsOffer
	registers    // or does more than build a value in some other way
	servesOffers // it makes a server or a transport, which only a program is asked about
)

// addPackage records who names whom, and collects the functions that themselves play each part.
func (g *graph) addPackage(p *summary.Package, direct map[part][]*summary.Func) {
	g.callers.Add(p)
	parts := make([]part, len(p.Callees))
	for i, callee := range p.Callees {
		parts[i] = g.partOf(callee)
	}
	for _, fn := range p.Funcs {
		for index := range fn.Named() {
			if played := parts[index]; played != noPart {
				direct[played] = append(direct[played], fn)
			}
		}
		if slices.ContainsFunc(fn.Code, func(in summary.Instr) bool { return g.namesOffer(fn, in) }) {
			direct[buildsOffer] = append(direct[buildsOffer], fn)
		}
	}
}

func (g *graph) partOf(callee *summary.Callee) part {
	sdk := g.sdkOf(callee.Pkg)
	switch {
	case g.layerModels[callee.ID] != nil && callee.Recv == "":
		return registers
	case g.layerModels[callee.ID] != nil:
		return noPart
	case callee.Interface == 0 && g.registrarOf(callee.Pkg, callee.Signature()) != nil:
		g.registrars[callee.ID] = true
		return registers
	case sdk == nil || sdk.standIn(callee.ID) == nil:
		return noPart
	}
	onlyValues := sdk.Values == callee.Pkg
	switch makes := sdk.Makers[callee.ID] != nil; {
	case makes && onlyValues:
		return buildsOffer
	case makes:
		return registers
	case !onlyValues && g.Model.Scope != model.PackageScope:
		return servesOffers
	}
	return noPart
}

// namesOffer reports whether an instruction sets the Name of an SDK's tool, resource or prompt.
func (g *graph) namesOffer(fn *summary.Func, store summary.Instr) bool {
	field := fn.FieldSetBy(store)
	if field == nil || field.Name != "Name" {
		return false
	}
	owner := fn.Package().Type(field.Owner)
	sdk := g.sdkOf(owner.Pkg)
	return sdk != nil && sdk.Offers[owner.ID] != ""
}

// relevant reports whether there is anything to evaluate. A package answers only
// for what it names, so one that just starts another's server is left to its program.
func (g *graph) relevant() bool {
	if g.Model.Scope != model.PackageScope {
		return len(g.order) > 0
	}
	inRoot := func(fn *summary.Func) bool { return fn.Package() == g.Model.Root }
	return slices.ContainsFunc(g.makers, inRoot) || slices.ContainsFunc(g.order, inRoot) && slices.ContainsFunc(g.Model.Root.Funcs, g.spellsName)
}

// spellsName reports whether fn has a constant that may be a tool's name: one that it hands to
// a function which leads to the surface, or stores in a table or in an own struct's field for a name.
func (g *graph) spellsName(fn *summary.Func) bool {
	p := fn.Package()
	return slices.ContainsFunc(fn.Code, func(in summary.Instr) bool {
		isName := func(ref summary.Ref) bool { return ref < 0 && toolName.MatchString(fn.Consts[^ref].Text) }
		switch {
		case !slices.ContainsFunc(in.Args, isName):
			return false
		case in.Op == summary.OpCall && in.Aux >= 0:
			home := g.Model.Package(p.Callees[in.Aux].Pkg)
			return home != nil && g.leads[home.Func(p.Callees[in.Aux].ID)]
		case fn.FieldSetBy(in) != nil:
			field := fn.FieldSetBy(in)
			return strings.HasSuffix(strings.ToLower(field.Name), "name") && g.Model.Package(p.Type(field.Owner).Pkg) != nil || g.leads[fn] && p.Type(field.Owner).Pkg == ""
		}
		return false
	})
}

var toolName = regexp.MustCompile(`^[\w.-]+$`)

// start runs main or, in a package, each function that leads to the surface and that no other has called.
func (g *graph) start() {
	root := g.Model.Root
	if main := root.Func(root.Path + ".main"); main != nil && g.Model.Scope == model.ProgramScope {
		g.run(main)
		return
	}
	g.runAll(func(fn *summary.Func) bool { return fn.Package() == root })
	if g.Model.Scope == model.ModuleScope && len(g.Model.Tools)+len(g.built) == 0 {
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
			if desperate && len(g.Model.Tools) > 0 {
				return
			}
			progress = false
			taken, invoked := g.taken()
			// Once it is known what is registered, code that only builds tools, as for documentation, adds none.
			settled := len(g.Model.Tools) > 0 && !slices.ContainsFunc(slices.Concat(g.Model.Tools, g.Model.Others), (*Tool).lost)
			for _, fn := range g.order {
				wanted := taken[fn.ID] || invoked[fn.Method] || desperate && fn.Exported && fn.Method != "" && len(g.callers[fn.ID]) == 0
				if !wanted || g.Ran(fn) || !g.leadsToNew(fn) || settled && !g.wires[fn] {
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
	for _, gap := range slices.Concat(g.Model.Startup.Gaps, g.Run().Gaps) {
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
	return len(g.Model.Tools) == 0 || !slices.ContainsFunc(sig.Members, func(param summary.Member) bool {
		t := sig.TypeOf(param).Deref()
		return g.sdkOf(t.Pkg) != nil && g.Serves(sig)
	})
}

// Entries returns the functions of the root from which the evaluation of a library starts.
func (b *Builder) Entries() []*summary.Func {
	g := b.newGraph()
	return slices.DeleteFunc(slices.Clone(g.order), func(fn *summary.Func) bool { return fn.Package() != g.Model.Root || fn.Literal })
}

// Started returns the functions that lead to the surface and that have been evaluated.
func (m *Model) Started() map[*summary.Func]bool {
	started := map[*summary.Func]bool{}
	for _, fn := range m.builder.graph.order {
		started[fn] = m.Machine.Ran(fn)
	}
	return started
}
