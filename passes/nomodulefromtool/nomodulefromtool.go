// Package nomodulefromtool checks that a tool's handler runs its capability and nothing else.
package nomodulefromtool

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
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

var checkFor = map[model.ReachKind]*rule.Check{model.Service: callsModule, model.IO: doesIO, model.OtherHandler: callsAdapter}

func run(pass *rule.Pass) {
	var wrappers rule.Tally
	for _, t := range pass.Model.Offers() {
		if t.Call == nil || t.Call.Duties == nil {
			continue
		}
		checkCapabilities(pass, t, t.Call.Duties)
		for _, r := range t.Call.Duties.Reaches {
			if r.InWrapper {
				wrappers.Add(checkFor[r.Kind], t, r.Pos, r.Name, func(who string) finding.Finding { return describe("a wrapper around "+who, r) })
				continue
			}
			f := describe("the handler of "+t.Label(), r)
			f.Pos, f.Tool = t.Pos, t.Name
			pass.Report(checkFor[r.Kind], f)
		}
	}
	wrappers.Report(pass)
}

func describe(who string, r model.Reach) finding.Finding {
	path := rule.Path(r.Site, r.Name)
	return finding.Finding{
		Message: fmt.Sprintf("%s %s outside any capability: %s", who, r.What, rule.Chain(path)),
		Help:    "move this into the use-case, so that the grant and the approval cover it",
		Path:    path,
	}
}

// checkCapabilities checks which capabilities a handler runs.
func checkCapabilities(pass *rule.Pass, t *model.Tool, duties *model.Duties) {
	run := slices.DeleteFunc(slices.Clone(duties.Runs), func(u model.CapabilityRun) bool { return u.Contract == nil || u.Contract.Name == "" })
	if len(duties.Runs) == 0 && t.SDK.Name == model.Adapter && duties.InSight {
		help := "pass the capability's Run as the handler"
		if len(duties.Reaches) > 0 {
			help = "move the work into a capability, and pass its Run as the handler"
		}
		pass.Report(noCapability, finding.Finding{
			Pos: t.Pos, Tool: t.Name, Help: help,
			Message: "the handler of " + t.Label() + " runs no capability, so it does not do what its contract describes",
		})
	}
	if len(run) == 0 {
		return
	}
	own := run[0].Contract
	if t.Contract != nil && t.Contract.Name != "" {
		own = t.Contract
	}
	isOwn := func(u model.CapabilityRun) bool { return u.Contract.Name == own.Name }
	i := slices.IndexFunc(run, func(u model.CapabilityRun) bool { return !isOwn(u) })
	if i < 0 {
		return
	}
	other := run[i].Contract
	f := finding.Finding{Pos: t.Pos, Tool: t.Name, Path: rule.Path(run[i].Site, other.Name+".Run")}
	// A capability that could not be worked out may be the tool's own.
	if slices.ContainsFunc(run, isOwn) || len(run) < len(duties.Runs) {
		f.Message = fmt.Sprintf("the handler of %s runs a second capability, %q, beside %q: %s", t.Label(), other.Name, own.Name, rule.Chain(f.Path))
		f.Help = "write one use-case that does both, with a contract that says so"
		pass.Report(secondCapability, f)
		return
	}
	f.Message = fmt.Sprintf("the handler of %s runs the capability of %s instead of its own: %s", t.Label(), other.Label(), rule.Chain(f.Path))
	f.Help = "give ToTool the contract that the capability implements"
	pass.Report(wrongCapability, f)
}
