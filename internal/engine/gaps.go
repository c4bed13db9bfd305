package engine

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/gap"
)

// Check is [Engine.Package], with an error for each gap in the package or its program that the settings do not accept.
func (e *Engine) Check(path string, rules rule.Set) ([]finding.Finding, []error) {
	findings, errs := e.Package(path, rules)
	// The record is made even if no rule is on, since turning rules off checks no more of the code.
	record, err := e.byPath[path].view.record()
	if err != nil && slices.Contains(errs, err) {
		return findings, errs
	} else if err != nil {
		return findings, append(errs, err)
	}
	for _, g := range distinct(gapsIn(record)) {
		if _, accepted := g.Accepted(); !accepted {
			errs = append(errs, g)
		}
	}
	return findings, errs
}

func gapsIn(record *model.Program) []*gap.Gap {
	return slices.Concat(gap.Limits(record), gap.Servers(record))
}

// distinct keeps the first gap of each name and module.
func distinct(gaps []*gap.Gap) []*gap.Gap {
	order := func(a, b *gap.Gap) int {
		return cmp.Or(cmp.Compare(a.Settings.Root, b.Settings.Root), cmp.Compare(a.Name(), b.Name()))
	}
	slices.SortStableFunc(gaps, order)
	return slices.CompactFunc(gaps, func(a, b *gap.Gap) bool { return order(a, b) == 0 })
}

// lacksTools reports whether a gap may have kept tools out of the module's model, which can then show no absence.
func (run *moduleRun) lacksTools(module *project.Module) bool {
	return slices.ContainsFunc(run.gaps, func(g *gap.Gap) bool {
		_, accepted := g.Accepted()
		return g.Settings == module.Settings && g.Kind == config.StartupGap && !accepted
	})
}

// reportGaps makes each gap an error or an accepted one, and reports the acceptances that are left over.
func (run *moduleRun) reportGaps(opts Options) {
	sure := !opts.Partial && len(run.Errors) == 0
	var unbuilt []*gap.Gap
	for _, module := range run.modules() {
		record := run.Models[module]
		if record == nil {
			continue
		}
		run.gaps = append(run.gaps, gap.Unread(record, opts.Unread[module])...)
		for _, g := range gap.UnbuiltFiles(record, opts.Unread[module]) {
			if _, accepted := g.Accepted(); accepted {
				unbuilt = append(unbuilt, g)
			} else {
				run.Unbuilt = append(run.Unbuilt, g)
				run.report(gap.Unbuilt, g.Finding(), module)
			}
		}
	}
	for _, g := range distinct(slices.Concat(run.gaps, unbuilt)) {
		if _, accepted := g.Accepted(); accepted {
			run.Accepted = append(run.Accepted, g)
		} else {
			run.fail(g)
		}
	}
	for _, module := range run.modules() {
		if sure && !run.lacksTools(module) {
			run.findStaleGaps(module, opts.Narrowed)
		}
	}
}

func (run *moduleRun) findStaleGaps(module *project.Module, narrowed bool) {
	for _, accepted := range module.Settings.Gaps {
		isIt := func(g *gap.Gap) bool { return g.Settings == module.Settings && g.Name() == accepted.Name }
		outOfSight := narrowed && accepted.Kind() == config.ModuleGap
		if !outOfSight && !slices.ContainsFunc(run.Accepted, isIt) {
			run.report(gap.Stale, gap.StaleFinding(accepted, module.Settings), module)
		}
	}
}

// report adds a finding of one of package gap's checks, if that is on.
func (run *moduleRun) report(check *rule.Check, f finding.Finding, module *project.Module) {
	if r, _ := run.rules.Lookup(gap.RuleName); r != nil && module.Settings.Enables(r.Name, check.Name, check.House) {
		f.Rule, f.Check, f.Severity = r.Name, check.Name, check.Severity
		run.add(f.Redacted(), module)
	}
}
