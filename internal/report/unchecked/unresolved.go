package unchecked

import (
	"slices"

	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/gap"
)

// Unresolved returns what some checks of the rule unresolved find in the programs of a module, whether or not they are on.
// It only reads records, so it evaluates nothing again. It masks no credentials.
func Unresolved(r *rule.Rule, checks []*rule.Check, module *project.Module, record *model.Program, whole *engine.Result) (found []finding.Finding, errs []error) {
	if len(checks) == 0 {
		return nil, nil
	}
	pass := rule.Pass{
		Settings: module.Settings, Lock: module.Lock, Requirements: module.Requirements,
		Enabled: func(c *rule.Check) bool { return slices.Contains(checks, c) },
		Report: func(c *rule.Check, f finding.Finding) {
			if slices.Contains(checks, c) {
				f.Rule, f.Check, f.Severity = r.Name, c.Name, c.Severity
				found = append(found, f.Redacted())
			}
		},
	}
	for _, pass.Model = range record.Parts {
		if err := engine.Guard("rule "+r.Name+" on what was not checked", func() { r.Run(&pass) }); err != nil {
			errs = append(errs, err)
		}
	}
	for _, g := range whole.Unbuilt {
		if g.Settings == module.Settings {
			pass.Report(gap.Unbuilt, g.Finding())
		}
	}
	return found, errs
}
