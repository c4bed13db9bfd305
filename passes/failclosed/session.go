package failclosed

import (
	"cmp"
	"fmt"

	"github.com/mcplint/mcplint/internal/inspect/guard"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// checkSessions reports the ways past a session check, other than its public paths.
func checkSessions(pass *rule.Pass) {
	for _, check := range pass.Model.SessionChecks() {
		name := guard.Name(check.Test).Name
		lapses := check.Lapses
		if check.IsBare() {
			lapses = []guard.Lapse{{Kind: guard.CarriesOn, Cause: guard.Cause{Site: check.Test}}}
		}
		for _, lapse := range lapses {
			wording, ok := wordings[lapse.Kind]
			if !ok {
				wording = wordings[guard.CarriesOn] // it writes its refusal, and goes on
			}
			pass.Report(session, finding.Finding{
				Pos: cmp.Or(lapse.Site.Pos(), check.Test.Pos()), Subject: cmp.Or(lapse.Setting, name), Help: wording.help,
				Message: fmt.Sprintf(wording.message, "the site behind "+name, lapse.Cause),
			})
		}
	}
}
