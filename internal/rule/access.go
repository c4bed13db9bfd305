package rule

import (
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// AccessChecks are the checks for faults of access, which one rule reports of tools and another of use-cases.
type AccessChecks []*Check

// NewAccessChecks declares those for the kinds, in that order.
func NewAccessChecks(kinds ...model.AccessFaultKind) (checks AccessChecks) {
	for _, kind := range kinds {
		about := accessKinds[kind]
		checks = append(checks, &Check{Name: string(kind), Summary: about.summary, Severity: finding.Error, Scope: model.ProgramScope, CWE: about.cwe})
	}
	return checks
}

var accessKinds = map[model.AccessFaultKind]struct {
	summary, harm, help string
	cwe                 int
}{
	model.UncheckedRecord: {
		"a record that an argument chooses is not tied to the caller, as it is elsewhere", "a caller can get at another's",
		"check the record, or the parent that it belongs to, against the caller before it is shown or changed", 639,
	},
	model.TenantFilter: {
		"a statement or a cache leaves out the owner or tenant that others filter on", "a caller can get at those of others",
		"put the caller's owner or tenant column in the condition or key, outside any OR", 863,
	},
	model.SkippedPermission: {
		"a tool calls a method without the role or permission that the routes demand", "the agent can do what its user cannot",
		"move the check into the method, so that every way to it has one", 862,
	},
	model.IdentityFromArgument: {
		"the acting user, tenant or role comes from an argument", "a caller can act as anyone",
		"take it from the verified caller, or check it against the caller's memberships", 290,
	},
}

// Report reports the faults of the entries that are wanted, each once.
func (checks AccessChecks) Report(pass *Pass, wanted func(model.Entry) bool) {
	var tally Tally
	for _, check := range checks {
		for _, f := range pass.Model.AccessFaults {
			if string(f.Kind) != check.Name || !wanted(f.Entry) {
				continue
			}
			// A use-case stands for itself as a tool of its name would.
			who := f.Tool
			if who == nil {
				who = &model.Tool{Definition: model.Definition{Kind: "use-case", Name: f.Name, NameText: model.Text{Value: f.Name}}}
			}
			tally.Add(check, who, f.Pos, f.Subject, func(who string) finding.Finding { return describeAccess(who, f) })
		}
	}
	tally.Report(pass)
}

func describeAccess(who string, f model.AccessFault) finding.Finding {
	about := accessKinds[f.Kind]
	found := finding.Finding{Message: who + " " + f.Deed + ", although " + f.Habit.Deed + "; " + about.harm, Help: about.help, Path: Path(f.Site, f.Subject)}
	note := finding.Note{Pos: f.Habit.Pos, Message: "compare this"}
	if len(f.Habit.Calls) > 0 {
		note.Message = "the other path: " + Chain(Path(f.Habit.Site, f.Subject))
	}
	if found.Notes = append(found.Notes, note); f.Habit.At.IsValid() && f.Habit.At != f.Habit.Pos {
		found.Notes = append(found.Notes, finding.Note{Pos: f.Habit.At, Message: "that has its check here"})
	}
	return found
}
