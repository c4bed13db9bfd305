package toolcatalog

import (
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

func checkDuplicates(pass *rule.Pass) {
	var tally rule.Tally
	for _, d := range pass.Model.Duplicates {
		first, second := d.First.Pos, d.Second.Pos
		problem, help := "is defined twice for one server", "rename one of them, or register only one"
		if first == second {
			// If a table holds it twice, the one call that registers them all is not at fault.
			if d.FirstCall != d.SecondCall {
				first, second = d.FirstCall, d.SecondCall
			}
			problem, help = "is registered twice on one server", "remove one registration, or correct it if another tool was meant"
		}
		outcome := "the later one silently replaces the earlier"
		if d.Second.SDK.Name == model.Adapter {
			outcome = "the server does not start"
		}
		tally.Add(duplicateName, d.Second, second, "", func(who string) finding.Finding {
			f := finding.Finding{Message: who + " " + problem + ", so " + outcome, Help: help}
			if first != second {
				f.Notes = []finding.Note{{Pos: first, Message: "the earlier one"}}
			}
			return f
		})
	}
	tally.Report(pass)
}
