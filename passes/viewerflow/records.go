package viewerflow

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/access"
	"github.com/mcplint/mcplint/internal/effect"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/words"
)

var (
	sharedWords = words.SetOf("public published")
	// ownerField leaves out authors and accounts, which shared data has too.
	ownerField  = regexp.MustCompile(`(?i)^(owner(_?id)?|(user|viewer|actor|tenant)_?id|created_?by)$`)
	identifiers = regexp.MustCompile(`\w+`)
)

// checkDropped reports a call that reaches users' records in a use-case that makes no use of the viewer.
func (u *useCase) checkDropped(call moduleCall) {
	if u.use != access.Unused || call.frame == nil || call.passesViewer() {
		return
	}
	steered := slices.ContainsFunc(call.args, func(arg *flow.Value) bool { return arg.Has(flow.FromInput) })
	isCount := len(call.sig.Results) > 0 && call.sig.TypeOf(call.sig.Results[0]).Kind <= summary.Float
	if !steered && isCount && effectsIn(u.Model, u.run, call.frame).Kind()&effect.Changes == 0 {
		return
	}
	if records := u.usersRecords(call.frame); records != "" {
		u.report(dropped, call, "calls "+call.name+" without the viewer, and that reaches "+records+"; any caller could get at any user's data",
			"give the method the viewer, and check access with it in the module")
	}
}

// usersRecords names something with an owner that a call reaches, unless the call speaks of public data.
func (u *useCase) usersRecords(entry *flow.Frame) string {
	records, shared := "", sharedWords.In(entry.Func.Name)
	for _, frame := range framesIn(u.run, entry) {
		for name, t := range stateOf(frame.Func) {
			shared = shared || sharedWords.In(name)
			if record := u.Model.Machine.Declaration(elementOf(t)); isCollection(t) && record != nil && u.hasOwner(record) {
				records = "the stored " + record.Name + " records, which have an owner"
			}
		}
	}
	library := effect.For(u.Model)
	for _, e := range effectsIn(u.Model, u.run, entry) {
		if e.Table == "" || e.Purpose != "" {
			continue
		}
		shared = shared || slices.ContainsFunc(library.SQL(e.Call), func(s effect.Statement) bool {
			_, conditions, _ := strings.Cut(strings.ToLower(s.Text), "where")
			return sharedWords.In(strings.ReplaceAll(conditions, "public.", ""))
		})
		if hasOwnerColumn(e.Frame.Func.Package(), e.Table) {
			records = "the table " + e.Table + ", whose rows have an owner"
		}
	}
	if shared {
		return ""
	}
	return records
}

func (u *useCase) hasOwner(record *summary.Type) bool {
	return slices.ContainsFunc(record.Members, func(field summary.Member) bool {
		return ownerField.MatchString(field.Name) || u.isViewerType(record.TypeOf(field))
	})
}

// hasOwnerColumn reports whether any statement of the package on just this table names an owner.
func hasOwnerColumn(p *summary.Package, table string) bool {
	for s := range effect.StatementsIn(p, table) {
		if !strings.Contains(strings.ToLower(s.Text), "join") && slices.ContainsFunc(identifiers.FindAllString(s.Text, -1), ownerField.MatchString) {
			return true
		}
	}
	return false
}
