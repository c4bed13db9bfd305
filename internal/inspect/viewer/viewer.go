// Package viewer follows the viewer from each use-case into the modules, where it has to decide something.
package viewer

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/access"
	"github.com/mcplint/mcplint/internal/inspect/role"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Search is shown the run of each capability of a model, and notes where that loses hold of the viewer.
type Search struct {
	Model  *surface.Model
	roles  *role.Roles
	Faults []model.ViewerFault
	// unchecked holds the places of the faults within modules, each of which counts once, whichever use-cases lead to it.
	unchecked map[summary.Position]bool
}

// A useCase is one run of a capability's handler.
type useCase struct {
	*Search
	name     string
	run      *flow.Run
	viewer   *flow.Value
	use      access.Use
	isFaulty bool
}

// NewSearch returns one that has seen none.
func NewSearch(m *surface.Model) *Search {
	return &Search{Model: m, roles: role.Of(m), unchecked: map[summary.Position]bool{}}
}

// Follow reads the run of a use-case, and reports whether it has a fault, even one that is known.
func (s *Search) Follow(name string, run *flow.Run, viewer *flow.Value) bool {
	u := &useCase{Search: s, name: name, run: run, viewer: viewer}
	u.use = access.UseOf(s.Model, u.run)
	// Only a program knows what stands behind a module's interfaces.
	wired := s.Model.Scope != model.PackageScope
	u.checkInnerRuns()
	for _, call := range u.moduleCalls() {
		if !u.checkViewerArg(call) {
			u.checkDropped(call)
		}
		if call.frame != nil && wired {
			u.checkMethod(call)
		}
	}
	if len(u.run.Frames) > 0 && u.use == access.Decides && wired {
		u.checkVerdicts(u.run, moduleCall{})
	}
	return u.isFaulty
}

// A moduleCall leads from a use-case into a module.
type moduleCall struct {
	flow.Site
	name  string
	sig   *summary.Type
	args  []*flow.Value // without the receiver
	frame *flow.Frame   // nil for a call through an interface that nothing in sight implements
}

func (u *useCase) moduleCalls() []moduleCall {
	inModule := func(site flow.Site) bool {
		stack := site.Stack()
		return len(stack) > 0 && u.roles.IsModule(stack[len(stack)-1].Func.Package())
	}
	var calls []moduleCall
	for _, f := range u.run.Frames {
		sig := f.Func.Signature()
		if !f.Func.Wrapper && !f.Func.Literal && u.roles.IsModule(f.Func.Package()) && !inModule(f.Site) && len(f.Args) >= len(f.Func.Params) {
			args := f.Args[len(f.Func.Params)-len(sig.Members) : len(f.Func.Params)]
			calls = append(calls, moduleCall{f.Site, f.Func.Package().Name + "." + f.Func.Name, sig, args, f})
		}
	}
	for _, c := range u.run.Calls {
		if c.Interface != nil && c.Sig != nil && u.Model.Package(c.Pkg) != nil && !inModule(c.Site) {
			calls = append(calls, moduleCall{c.Site, c.Short(), c.Sig, c.Params(), nil})
		}
	}
	return calls
}

// isViewerType reports whether t is the use-case's viewer type, and that is more telling than string.
func (u *useCase) isViewerType(t *summary.Type) bool {
	return u.viewer.Type != nil && u.viewer.Type.Deref().Pkg != "" && t.Is(u.viewer.Type.Deref().ID)
}

func (call moduleCall) passesViewer() bool {
	return slices.ContainsFunc(call.args, func(arg *flow.Value) bool { return holds(call.Site, arg, flow.FromViewer) })
}

// holds reports whether v, as it is at site, derives from something with the label.
func holds(site flow.Site, v *flow.Value, label flow.Label) bool {
	return site.Find(v, func(part *flow.Value) bool { return part.Symbolic() && part.Has(label) }) != nil
}

// atCall notes a fault of a call that the use-case makes.
func (u *useCase) atCall(kind model.ViewerFaultKind, call moduleCall, what string) {
	if pos := call.Pos(); pos.IsValid() {
		u.isFaulty = true
		u.Faults = append(u.Faults, model.ViewerFault{Kind: kind, Pos: pos, UseCase: u.name, Callee: call.name, What: what})
	}
}

// within notes a fault in what a call leads to.
func (u *useCase) within(call moduleCall, fault model.ViewerFault) {
	if u.isFaulty = true; !u.unchecked[fault.Pos] {
		u.unchecked[fault.Pos] = true
		fault.UseCase, fault.Callee, fault.Call = u.name, call.name, surface.Plain(call.Site)
		u.Faults = append(u.Faults, fault)
	}
}
