package engine

import (
	"github.com/mcplint/mcplint/internal/engine/ignore"
	"github.com/mcplint/mcplint/internal/inspect/secret/literal"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/baseline"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A sieve takes out the findings that a module has accepted, and records why.
type sieve struct {
	engine  *Engine
	rules   rule.Set
	secrets func() *literal.Secrets

	ignored, excluded, baselined []finding.Finding
	used                         map[ignoreUse]bool
	left                         map[*project.Module]baseline.Baseline
}

type ignoreUse struct {
	comment summary.Position
	name    string
}

func newSieve(e *Engine, rules rule.Set) *sieve {
	return &sieve{engine: e, rules: rules, secrets: e.lazySecrets(), used: map[ignoreUse]bool{}, left: map[*project.Module]baseline.Baseline{}}
}

// keep returns the findings that stand, of some in the Go files of main modules.
func (s *sieve) keep(findings []finding.Finding) []finding.Finding {
	var kept []finding.Finding
	for _, f := range findings {
		if f = s.mask(f); s.stands(f, s.engine.byFile[f.Pos.File].Module) {
			kept = append(kept, f)
		}
	}
	return kept
}

// mask comes before all else, so that neither a report nor the baseline gets a credential.
func (s *sieve) mask(f finding.Finding) finding.Finding { return f.Masked(s.secrets().Known) }

func (s *sieve) stands(f finding.Finding, module *project.Module) bool {
	r, _ := s.rules.Lookup(f.Rule)
	switch {
	case r.Binding:
		return true
	case ignore.CanSilence(r) && s.isIgnored(f):
		s.ignored = append(s.ignored, f)
	case module.Settings.Excludes(f.Pos.File):
		s.excluded = append(s.excluded, f)
	case s.spend(f, module):
		s.baselined = append(s.baselined, f)
	default:
		return true
	}
	return false
}

func (s *sieve) isIgnored(f finding.Finding) bool {
	home := s.engine.byFile[f.Pos.File]
	if home == nil {
		return false
	}
	ignored := false
	for _, d := range home.ignores() {
		for _, name := range d.Silences(f) {
			s.used[ignoreUse{d.Pos, name}], ignored = true, true
		}
	}
	return ignored
}

// spend uses up one of the baseline's places for f, if one is left.
func (s *sieve) spend(f finding.Finding, module *project.Module) bool {
	if len(module.Baseline) == 0 {
		return false
	}
	if s.left[module] == nil {
		s.left[module] = module.Baseline.Masked(s.secrets().Known)
	}
	key := baseline.KeyOf(f, module.Settings)
	s.left[module][key]--
	return s.left[module][key] >= 0
}
