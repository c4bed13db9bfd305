// Package nomodulefromtool checks that a tool's handler runs its capability and nothing else.
package nomodulefromtool

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/inspect/role"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	callsModule = &rule.Check{
		Name: "calls-module", Severity: finding.Error, House: true,
		Summary: "a handler reaches a module's service without a capability",
	}
	doesIO = &rule.Check{
		Name: "does-io", Severity: finding.Error, House: true,
		Summary: "a handler reaches a database, the network, the file system or a process",
	}
	callsAdapter = &rule.Check{
		Name: "calls-adapter", Severity: finding.Error, House: true,
		Summary: "a handler calls an HTTP handler or another tool's handler",
	}
	secondCapability = &rule.Check{
		Name: "second-capability", Severity: finding.Error, House: true,
		Summary: "a handler runs more than one capability",
	}
	wrongCapability = &rule.Check{
		Name: "wrong-capability", Severity: finding.Error, House: true,
		Summary: "a handler runs a capability other than its contract's",
	}
	noCapability = &rule.Check{
		Name: "no-capability", Severity: finding.Error, House: true,
		Summary: "a handler given to ToTool runs no capability",
	}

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

var checkFor = map[role.Target]*rule.Check{role.Service: callsModule, role.IO: doesIO, role.OtherHandler: callsAdapter}

func run(pass *rule.Pass) {
	if pass.Model.Machine == nil || !slices.ContainsFunc(checks, pass.Enabled) {
		return
	}
	var wrappers rule.Tally
	for _, h := range role.Of(pass.Model).Handlers() {
		checkCapabilities(pass, h)
		for _, r := range nearest(h) {
			if h.InWrapper(r.Site) {
				wrappers.Add(checkFor[r.Target], h.Tool, r.Site.Pos(), r.Name, func(who string) finding.Finding { return describe("a wrapper around "+who, r) })
				continue
			}
			f := describe("the handler of "+h.Label(), r)
			f.Pos, f.Tool = h.Pos, h.Name
			pass.Report(checkFor[r.Target], f)
		}
	}
	wrappers.Report(pass)
}

// nearest keeps the reach with the shortest path for each check: one in the handler itself, and one in its wrappers.
func nearest(h *role.Handler) []role.Reach {
	var kept []role.Reach
	for _, r := range slices.SortedStableFunc(slices.Values(h.Reaches), func(a, b role.Reach) int { return a.Site.Depth() - b.Site.Depth() }) {
		if !slices.ContainsFunc(kept, func(k role.Reach) bool { return k.Target == r.Target && h.InWrapper(k.Site) == h.InWrapper(r.Site) }) {
			kept = append(kept, r)
		}
	}
	return kept
}

func describe(who string, r role.Reach) finding.Finding {
	path := rule.Path(r.Site, r.Name)
	return finding.Finding{
		Message: fmt.Sprintf("%s %s outside any capability: %s", who, r.What, rule.Chain(path)),
		Help:    "move this into the use-case, so that the grant and the approval cover it",
		Path:    path,
	}
}

// checkCapabilities checks which capabilities a handler runs.
func checkCapabilities(pass *rule.Pass, h *role.Handler) {
	var run []*surface.UseCase
	for _, u := range h.Direct {
		if u.Capability != nil && u.Capability.Contract != nil && u.Capability.Contract.Name != "" && !h.InOtherHandler(u.Call.Site) {
			run = append(run, u)
		}
	}
	if len(h.Direct) == 0 && h.SDK.Name == surface.Adapter && h.InSight() {
		help := "pass the capability's Run as the handler"
		if len(h.Reaches) > 0 {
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
	if slices.ContainsFunc(run, isOwn) || len(run) < len(h.Direct) {
		f.Message = fmt.Sprintf("the handler of %s runs a second capability, %q, beside %q: %s", h.Label(), other.Name, own.Name, rule.Chain(f.Path))
		f.Help = "write one use-case that does both, with a contract that says so"
		pass.Report(secondCapability, f)
		return
	}
	f.Message = fmt.Sprintf("the handler of %s runs the capability of %s instead of its own: %s", h.Label(), other.Label(), rule.Chain(f.Path))
	f.Help = "give ToTool the contract that the capability implements"
	pass.Report(wrongCapability, f)
}
