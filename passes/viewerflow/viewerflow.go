// Package viewerflow checks that the viewer reaches the module, and decides something there.
package viewerflow

import (
	_ "embed"
	"path"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/access"
	"github.com/mcplint/mcplint/internal/inspect/role"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

//go:embed doc.md
var doc string

var (
	wrongViewer = &rule.Check{
		Name: "wrong-viewer", Severity: finding.Error, House: true,
		Summary: "a use-case gives a module a viewer that is zero, fixed or made from the input",
	}
	dropped = &rule.Check{
		Name: "dropped", Severity: finding.Error, House: true,
		Summary: "a use-case reaches users' records and makes no use of the viewer",
	}
	unchecked = &rule.Check{
		Name: "unchecked", Severity: finding.Error, House: true, Scope: surface.ProgramScope,
		Summary: "a module method takes the viewer and lets it decide nothing, or ignores what it decides",
	}
)

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name:    "viewerflow",
	Summary: "a use-case passes its viewer on, and the module checks access with it",
	Doc:     doc,
	Checks:  []*rule.Check{wrongViewer, dropped, unchecked},
	Run:     run,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = analyzer.New(Rule)

// A useCase is one run of a capability's handler.
type useCase struct {
	*rule.Pass
	roles      *role.Roles
	capability *surface.Capability
	run        *flow.Run
	viewer     *flow.Value
	use        access.Use
	reported   map[summary.Position]bool // as unchecked, for any use-case
}

func run(pass *rule.Pass) {
	type identity struct {
		pos      summary.Position
		contract *surface.Contract
	}
	roles, seen, reported := role.Of(pass.Model), map[identity]bool{}, map[summary.Position]bool{}
	for _, c := range pass.Model.Capabilities {
		id := identity{c.Call.Pos(), c.Contract}
		if seen[id] {
			continue
		}
		seen[id] = c.Contract != nil
		run, viewer := pass.Model.RunCapability(c)
		u := &useCase{Pass: pass, roles: roles, capability: c, run: run, viewer: viewer, reported: reported}
		u.use = access.UseOf(pass.Model, run)
		u.checkInnerRuns()
		for _, call := range u.moduleCalls() {
			if !u.checkViewerArg(call) {
				u.checkDropped(call)
			}
			if call.frame != nil && pass.Enabled(unchecked) {
				u.checkMethod(call)
			}
		}
		if len(run.Frames) > 0 && u.use == access.Decides && pass.Enabled(unchecked) {
			u.checkVerdicts(run, u.label(), flow.Site{})
		}
	}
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

func (u *useCase) label() string {
	if c := u.capability.Contract; c != nil && c.Name != "" {
		return `use-case "` + c.Name + `"`
	}
	return "a use-case"
}

// report points at a call. The subject is the method's bare name, which an interface shares with its implementation.
func (u *useCase) report(check *rule.Check, call moduleCall, message, help string) {
	f := finding.Finding{Pos: call.Pos(), Subject: path.Ext(call.name)[1:], Message: u.label() + " " + message, Help: help}
	if c := u.capability.Contract; c != nil {
		f.Tool = c.Name
	}
	if f.Pos.IsValid() {
		u.Report(check, f)
	}
}
