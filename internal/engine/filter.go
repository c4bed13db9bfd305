package engine

import (
	"github.com/mcplint/mcplint/internal/engine/ignore"
	"github.com/mcplint/mcplint/internal/knowledge/literal"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/baseline"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A filter takes out the findings that a module has accepted, and records why.
type filter struct {
	engine  *Engine
	rules   rule.Set
	secrets func() *literal.Secrets

	ignored, excluded, baselined []finding.Finding
	used                         map[ignoreUse]bool
	baselineLeft                 map[*project.Module]baseline.Baseline
}

type ignoreUse struct {
	comment summary.Position
	name    string
}

func newFilter(e *Engine, rules rule.Set) *filter {
	return &filter{engine: e, rules: rules, secrets: e.lazySecrets(), used: map[ignoreUse]bool{}, baselineLeft: map[*project.Module]baseline.Baseline{}}
}

// keep returns the findings that pass, of some in the Go files of main modules.
func (fl *filter) keep(findings []finding.Finding) []finding.Finding {
	var kept []finding.Finding
	for _, f := range findings {
		if f = fl.mask(f); fl.passes(f, fl.engine.byFile[f.Pos.File].Module) {
			kept = append(kept, f)
		}
	}
	return kept
}

// mask comes before all else, so that neither a report nor the baseline gets a credential.
func (fl *filter) mask(f finding.Finding) finding.Finding { return f.Masked(fl.secrets().Known) }

func (fl *filter) passes(f finding.Finding, module *project.Module) bool {
	r, _ := fl.rules.Lookup(f.Rule)
	switch {
	case r.Binding:
		return true
	case ignore.CanSilence(r) && fl.isIgnored(f):
		fl.ignored = append(fl.ignored, f)
	case module.Settings.Excludes(f.Pos.File):
		fl.excluded = append(fl.excluded, f)
	case fl.takeFromBaseline(f, module):
		fl.baselined = append(fl.baselined, f)
	default:
		return true
	}
	return false
}

func (fl *filter) isIgnored(f finding.Finding) bool {
	home := fl.engine.byFile[f.Pos.File]
	if home == nil {
		return false
	}
	ignored := false
	for _, d := range home.ignores() {
		for _, name := range d.Silences(f) {
			fl.used[ignoreUse{d.Pos, name}], ignored = true, true
		}
	}
	return ignored
}

// takeFromBaseline uses up one of the baseline's places for f, if one is left.
func (fl *filter) takeFromBaseline(f finding.Finding, module *project.Module) bool {
	if len(module.Baseline) == 0 {
		return false
	}
	if fl.baselineLeft[module] == nil {
		fl.baselineLeft[module] = module.Baseline.Masked(fl.secrets().Known)
	}
	key := baseline.KeyOf(f, module.Settings)
	fl.baselineLeft[module][key]--
	return fl.baselineLeft[module][key] >= 0
}
