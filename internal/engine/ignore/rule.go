package ignore

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/suggest"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// RuleName names the rule that checks ignore comments.
const RuleName = "ignore"

//go:embed doc.md
var doc string

var (
	noReason    = &rule.Check{Name: "no-reason", Summary: "an ignore comment gives no reason", Severity: finding.Error}
	unknownRule = &rule.Check{Name: "unknown-rule", Summary: "an ignore comment names no rule, or one that does not exist", Severity: finding.Error}
	binding     = &rule.Check{Name: "binding", Summary: "an ignore comment names a rule that no comment can silence", Severity: finding.Error}

	// Unused is reported by the engine, which alone sees what every comment silenced.
	Unused = &rule.Check{Name: "unused", Summary: "an ignore comment silences nothing", Severity: finding.Warning, Scope: model.ModuleScope}
)

// NewRule returns the rule that checks ignore comments against the other rules.
func NewRule(others rule.Set) *rule.Rule {
	self := &rule.Rule{
		Name:    RuleName,
		Summary: "ignore comments name a rule, give a reason and silence something",
		Doc:     doc,
		Checks:  []*rule.Check{noReason, unknownRule, binding, Unused},
	}
	all := slices.Concat(others, rule.Set{self})
	self.Run = func(pass *rule.Pass) {
		for _, d := range Directives(pass.Model.Root) {
			check(pass, d, all)
		}
	}
	return self
}

// CanSilence reports whether an ignore comment works on the rule.
func CanSilence(r *rule.Rule) bool { return !r.Binding && r.Name != RuleName }

func check(pass *rule.Pass, d Directive, rules rule.Set) {
	const form = "write //mcplint:ignore RULE reason"
	if len(d.Names) == 0 {
		pass.Report(unknownRule, finding.Finding{Pos: d.Pos, Message: "ignore comment names no rule, so it silences nothing", Help: form})
		return
	}
	for _, name := range d.Names {
		if r, _ := rules.Lookup(name); r == nil {
			pass.Report(unknownRule, finding.Finding{
				Pos: d.Pos, Subject: name,
				Message: fmt.Sprintf("ignore comment names unknown rule or check %q; the nearest is %q", name, suggest.Nearest(name, rules.Names())),
				Help:    `"mcplint rules" lists the names`,
			})
		} else if !CanSilence(r) {
			pass.Report(binding, finding.Finding{
				Pos: d.Pos, Subject: name,
				Message: fmt.Sprintf("no ignore comment can silence %q", name),
				Help:    fmt.Sprintf("remove the comment; \"mcplint explain %s\" tells how to satisfy the rule", r.Name),
			})
		}
	}
	if d.Reason == "" {
		names := strings.Join(d.Names, ",")
		pass.Report(noReason, finding.Finding{
			Pos: d.Pos, Subject: names, Help: form,
			Message: fmt.Sprintf("ignore comment for %q gives no reason, so it silences nothing", names),
		})
	}
}

// UnusedFinding is the finding for a name in d that silenced nothing.
func UnusedFinding(d Directive, name string) finding.Finding {
	return finding.Finding{
		Rule: RuleName, Check: Unused.Name, Severity: Unused.Severity, Pos: d.Pos, Subject: name,
		Message: fmt.Sprintf("ignore comment for %q silences nothing, and would hide a later fault on its line", name),
		Help:    "remove it, or move it to the reported line or the line above",
	}
}
