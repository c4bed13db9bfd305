package toolcatalog

import (
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

func checkDuplicates(pass *rule.Pass) {
	var tally rule.Tally
	for _, d := range pass.Model.Duplicates() {
		first, second := d.First.Pos, d.Second.Pos
		problem, help := "is defined twice for one server", "rename one of them, or register only one"
		if first == second {
			// If a table holds it twice, the one call that registers them all is not at fault.
			if a, b := parting(d.FirstSite, d.SecondSite); a != b {
				first, second = a, b
			}
			problem, help = "is registered twice on one server", "remove one registration, or correct it if another tool was meant"
		}
		outcome := "the later one silently replaces the earlier"
		if d.Second.SDK.Name == surface.Adapter {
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

// parting returns the first calls in which the ways to two points of a run differ.
func parting(a, b flow.Site) (first, second summary.Position) {
	way := func(site flow.Site) []summary.Position {
		var steps []summary.Position
		for _, frame := range site.Stack() {
			steps = append(steps, frame.Site.Pos())
		}
		return append(steps, site.Pos())
	}
	left, right := way(a), way(b)
	for i := range min(len(left), len(right)) {
		if left[i] != right[i] && left[i].IsValid() && right[i].IsValid() {
			return left[i], right[i]
		}
	}
	return a.Pos(), b.Pos()
}
