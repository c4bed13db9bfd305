// Package viewerflow checks that the viewer reaches the module, and decides something there.
package viewerflow

import (
	"cmp"
	_ "embed"
	"path"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	wrongViewer = &rule.Check{
		Name: "wrong-viewer", Severity: finding.Error, House: true, CWE: 863,
		Summary: "a use-case gives a module a viewer that is zero, fixed or made from the input",
	}
	dropped = &rule.Check{
		Name: "dropped", Severity: finding.Error, House: true, CWE: 862,
		Summary: "a use-case reaches users' records and makes no use of the viewer",
	}
	unchecked = &rule.Check{
		Name: "unchecked", Severity: finding.Error, House: true, Scope: model.ProgramScope, CWE: 862,
		Summary: "a module method takes the viewer and lets it decide nothing, or ignores what it decides",
	}
	ofRecords = rule.NewAccessChecks(model.UncheckedRecord, model.TenantFilter, model.IdentityFromArgument)
)

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name:    "viewerflow",
	Summary: "a use-case passes its viewer on, and the module checks access with it",
	Doc:     doc,
	Checks:  append([]*rule.Check{wrongViewer, dropped, unchecked}, ofRecords...),
	Run:     run,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = analyzer.New(Rule)

const (
	passOn  = "pass on the viewer that the handler was given"
	anyData = "; any caller could get at any user's data"
)

func run(pass *rule.Pass) {
	ofRecords.Report(pass, func(e model.Entry) bool { return e.Tool == nil })
	for _, fault := range pass.Model.ViewerFaults {
		switch fault.Kind {
		case model.WrongViewer:
			pass.Report(wrongViewer, atCall(fault, passOn,
				"calls "+fault.Callee+" with "+fault.What+", so the module checks access for someone other than the caller"))
		case model.WrongInnerViewer:
			pass.Report(wrongViewer, atCall(fault, passOn,
				"runs another capability with "+fault.What+", so that acts for someone other than the caller"))
		case model.DroppedViewer:
			pass.Report(dropped, atCall(fault, "give the method the viewer, and check access with it in the module",
				"calls "+fault.Callee+" without the viewer, and that reaches "+fault.What+anyData))
		default:
			f := finding.Finding{Pos: fault.Pos, Subject: fault.Func}
			if f.Message, f.Help = describeUnchecked(fault); fault.Call.Pos.IsValid() {
				f.Path = rule.Path(fault.Call, fault.Func)
			}
			pass.Report(unchecked, f)
		}
	}
}

// atCall points at a call. The subject is the method's bare name, which an interface shares with its implementation.
func atCall(fault model.ViewerFault, help, message string) finding.Finding {
	return finding.Finding{Pos: fault.Pos, Tool: fault.UseCase, Subject: path.Ext(fault.Callee)[1:], Message: useCase(fault) + " " + message, Help: help}
}

func useCase(fault model.ViewerFault) string {
	if fault.UseCase == "" {
		return "a use-case"
	}
	return `use-case "` + fault.UseCase + `"`
}

func describeUnchecked(fault model.ViewerFault) (message, help string) {
	const (
		compare = "compare the record's owner with the viewer, or put the viewer in the query's condition; if the data is shared, drop the parameter"
		obey    = "wait for the check, and return its error before anything is read or changed"
	)
	switch who := cmp.Or(fault.Callee, useCase(fault)); {
	case fault.Kind == model.UnusedViewer:
		return who + " takes the viewer but never lets it decide a branch or a query" + anyData, compare
	case fault.Kind == model.RecordedViewer:
		return who + " only records the viewer while it changes an existing record; any caller could change any user's data", compare
	case fault.Kind == model.DroppedRefusal:
		return who + " throws away the error of " + fault.What + ", which checks access" + anyData, obey
	case fault.What != "":
		return who + " goes on after " + fault.What + " has said that the viewer has no access" + anyData, obey
	default:
		return who + " goes on after it has found that the viewer has no access" + anyData, obey
	}
}
