// Package nomodulefromtool checks that a tool's handler runs its capability and nothing else.
package nomodulefromtool

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/analyzer"
	"github.com/mcplint/mcplint/internal/effect"
	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/role"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

//go:embed doc.md
var doc string

func newCheck(name, summary string) *rule.Check {
	return &rule.Check{Name: name, Summary: summary, Severity: finding.Error, House: true}
}

var (
	callsModule      = newCheck("calls-module", "a handler reaches a module's service without a capability")
	doesIO           = newCheck("does-io", "a handler reaches a database, the network, the file system or a process")
	callsAdapter     = newCheck("calls-adapter", "a handler calls an HTTP handler or another tool's handler")
	secondCapability = newCheck("second-capability", "a handler runs more than one capability")
	wrongCapability  = newCheck("wrong-capability", "a handler runs a capability other than its contract's")
	noCapability     = newCheck("no-capability", "a handler given to ToTool runs no capability")

	checks = []*rule.Check{callsModule, doesIO, callsAdapter, secondCapability, wrongCapability, noCapability}
)

// Rule declares the rule.
var Rule = &rule.Rule{
	Name:    "nomodulefromtool",
	Summary: "a tool's handler runs the capability of its own contract and nothing else",
	Doc:     doc,
	Checks:  checks,
	Run:     run,
}

// Analyzer runs the rule under go/analysis.
var Analyzer = analyzer.New(Rule)

// A reach is something that a handler gets to outside its capability.
type reach struct {
	check *rule.Check
	site  flow.Site
	name  string // of the function or call
	what  string // completes "the handler ..."
}

func run(pass *rule.Pass) {
	m := pass.Model
	if m.Machine == nil || !slices.ContainsFunc(checks, pass.Enabled) {
		return
	}
	offers := slices.DeleteFunc(slices.Concat(m.Tools, m.Others), func(t *surface.Tool) bool { return t.Run == nil })
	roles, owners := role.Of(m), map[*summary.Func]*surface.Tool{}
	handlers := make([]*handler, len(offers))
	for i, t := range offers {
		handlers[i] = newHandler(t, roles)
		if own := handlers[i].own; own != nil && owners[own.Func] == nil {
			owners[own.Func] = t
		}
	}
	// A wrapper that many tools share is reported once.
	type place struct {
		check *rule.Check
		pos   summary.Position
	}
	shared, first := map[place][]*surface.Tool{}, map[place]reach{}
	for _, h := range handlers {
		reaches := h.reaches(owners)
		checkCapabilities(pass, h, len(reaches) > 0)
		for _, r := range nearest(reaches, h) {
			if !h.inWrapper(r.site) {
				report(pass, r, h.Pos, h.Name, "the handler of "+h.Label())
				continue
			}
			at := place{r.check, r.site.Pos()}
			if shared[at] = append(shared[at], h.Tool); len(shared[at]) == 1 {
				first[at] = r
			}
		}
	}
	for at, tools := range shared {
		who := "a wrapper around " + tools[0].Label()
		if len(tools) > 1 {
			who = fmt.Sprintf("a wrapper around %d tools, such as %q,", len(tools), tools[0].Pattern())
		}
		report(pass, first[at], at.pos, "", who)
	}
}

// nearest keeps the reach with the shortest path for each check: one in the handler itself, and one in its wrappers.
func nearest(reaches []reach, h *handler) []reach {
	slices.SortStableFunc(reaches, func(a, b reach) int { return len(a.site.Stack()) - len(b.site.Stack()) })
	var kept []reach
	for _, r := range reaches {
		if !slices.ContainsFunc(kept, func(k reach) bool { return k.check == r.check && h.inWrapper(k.site) == h.inWrapper(r.site) }) {
			kept = append(kept, r)
		}
	}
	return kept
}

func report(pass *rule.Pass, r reach, pos summary.Position, tool, who string) {
	f := finding.Finding{
		Pos: pos, Tool: tool, Path: rule.Path(r.site, r.name),
		Help: "move this into the use-case, so that the grant and the approval cover it",
	}
	if tool == "" {
		f.Subject = r.name
	}
	f.Message = fmt.Sprintf("%s %s outside any capability: %s", who, r.what, rule.Chain(f.Path))
	pass.Report(r.check, f)
}

// checkCapabilities checks which capabilities a handler runs.
func checkCapabilities(pass *rule.Pass, h *handler, reachesOthers bool) {
	var run []*surface.UseCase
	for _, u := range h.useCases {
		if u.Capability != nil && u.Capability.Contract != nil && u.Capability.Contract.Name != "" && !h.inAdapter(u.Call.Site) {
			run = append(run, u)
		}
	}
	if len(h.useCases) == 0 && h.SDK.Name == surface.Adapter && h.inSight() {
		help := "pass the capability's Run as the handler"
		if reachesOthers {
			help = "move the work into a capability, and pass its Run as the handler"
		}
		pass.Report(noCapability, finding.Finding{
			Pos: h.Pos, Tool: h.Name, Help: help,
			Message: "the handler of " + h.Label() + " runs no capability, so it does not do what its contract describes",
		})
	}
	if len(run) == 0 {
		return
	}
	own := run[0].Capability.Contract
	if h.Contract != nil && h.Contract.Name != "" {
		own = h.Contract
	}
	isOwn := func(u *surface.UseCase) bool { return u.Capability.Contract.Name == own.Name }
	i := slices.IndexFunc(run, func(u *surface.UseCase) bool { return !isOwn(u) })
	if i < 0 {
		return
	}
	other := run[i].Capability.Contract
	f := finding.Finding{Pos: h.Pos, Tool: h.Name, Path: rule.Path(run[i].Call.Site, other.Name+".Run")}
	// A capability that could not be worked out may be the tool's own.
	if slices.ContainsFunc(run, isOwn) || len(run) < len(h.useCases) {
		f.Message = fmt.Sprintf("the handler of %s runs a second capability, %q, beside %q: %s", h.Label(), other.Name, own.Name, rule.Chain(f.Path))
		f.Help = "write one use-case that does both, with a contract that says so"
		pass.Report(secondCapability, f)
		return
	}
	f.Message = fmt.Sprintf("the handler of %s runs the capability of %s instead of its own: %s", h.Label(), other.Label(), rule.Chain(f.Path))
	f.Help = "give ToTool the contract that the capability implements"
	pass.Report(wrongCapability, f)
}

// inSight reports whether all that the handler calls could be followed.
func (h *handler) inSight() bool {
	return len(h.Run.Frames) > 0 && len(h.Run.Gaps) == 0 && !slices.ContainsFunc(h.effects, func(e *effect.Effect) bool {
		return e.Kind == effect.Unknown && e.Medium == ""
	}) && !slices.ContainsFunc(h.Run.Calls, func(c *flow.Call) bool { return c.ID == "" && c.Fn.From() == nil })
}
