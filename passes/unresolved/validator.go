package unresolved

import (
	"cmp"
	"fmt"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var validator = &rule.Check{
	Name: "validator", Severity: finding.Warning, House: true, Scope: model.ProgramScope,
	Summary: "what a check or a cleaner lets through to a command, query, path or URL cannot be worked out",
}

func checkValidators(pass *rule.Pass) {
	var tally rule.Tally
	for _, t := range offers(pass.Model) {
		if t.Call == nil {
			continue
		}
		for _, unread := range t.Call.Given.Unread {
			tally.Add(validator, t, unread.At, cmp.Or(unread.Through, unread.Func()), func(who string) finding.Finding {
				return finding.Finding{
					Message: fmt.Sprintf("cannot work out what %s lets through, so argument %q of %s is not checked on its way to %s",
						cmp.Or(unread.Through, "the code"), unread.Argument, who, unread.Sink),
					Help: "if a function makes the argument safe, list it under sanitisers in the settings",
					Path: rule.Path(unread.Site, unread.Sink),
				}
			})
		}
	}
	tally.Report(pass)
}
