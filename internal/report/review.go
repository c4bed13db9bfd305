package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/live/mutate"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/project/lock/snapshot"
	"github.com/mcplint/mcplint/internal/report/checklist"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// reviewFindings is how many findings one list shows, so that the page fits a pull request.
const reviewFindings = 20

var statusMarks = map[checklist.Status]string{checklist.Passed: "✅", checklist.Failed: "❌", checklist.NotChecked: "⚠️"}

// A page is a review that is being written. Whatever comes from the checked code goes through prose or code.
type page struct {
	*Report
	io.Writer
}

// printf masks what the review takes from the model and the lock, rather than from findings.
func (p page) printf(format string, args ...any) {
	fmt.Fprint(p.Writer, p.Whole.Known().Mask(fmt.Sprintf(format, args...)))
}

func (p page) row(cells ...string) { p.printf("| %s |\n", strings.Join(cells, " | ")) }

func (p page) table(heads ...string) {
	p.row(heads...)
	p.printf("|%s\n", strings.Repeat("---|", len(heads)))
}

func (p page) list(title string, items []string, none string) {
	if len(items) == 0 && none == "" {
		return
	}
	p.printf("\n### %s\n\n", title)
	for _, item := range items {
		p.printf("- %s\n", item)
	}
	if len(items) == 0 {
		p.printf("%s\n", none)
	}
}

// nested makes a list item of the first line, with the others as a list below it.
func nested(lines []string) string { return strings.Join(lines, "\n  - ") }

func (p page) place(pos summary.Position) string { return code(p.line(pos)) }

func (r *Report) writeReview(w io.Writer) error {
	p := page{r, w}
	p.printf("# MCP review\n")
	var unchecked []string
	for _, text := range r.errorTexts() {
		unchecked = append(unchecked, "Error: "+prose(text))
	}
	for _, dir := range r.Nested {
		unchecked = append(unchecked, code(r.Path(dir))+" is a module of its own")
	}
	p.list("Could not be checked", unchecked, "")
	for _, module := range r.Modules {
		p.module(module)
	}
	return nil
}

func (p page) module(m *Module) {
	// A finding in no module that was asked about, as in a dependency, is shown with each.
	holds := func(file string) bool { return cmp.Or(p.moduleOf(file), m) == m }
	review := checklist.Fill(checklist.Input{
		Module: m.Module, Model: m.Model, Rules: p.Rules, Holds: holds,
		Findings: p.Findings, Whole: p.Whole, Narrowed: p.Narrowed, Errors: p.Errors, Mutants: p.Mutants,
	})
	tally := map[checklist.Status]int{}
	for _, v := range review.Verdicts {
		tally[v.Status()]++
	}
	p.printf("\n## %s\n\n**%d passed, %d failed, %d not checked**", code(m.Settings.Module), tally[checklist.Passed], tally[checklist.Failed], tally[checklist.NotChecked])
	if n := len(review.Others); n > 0 {
		p.printf(", and **%s** of other rules", finding.Count(n, "finding"))
	}
	p.printf(", with the %s preset.\n\n", m.Settings.Preset)

	p.table("#", "Item", "Status", "Evidence")
	for _, v := range review.Verdicts {
		p.row(number(v.Item), v.Title, statusMarks[v.Status()]+" "+string(v.Status()), prose(evidence(v)))
	}
	for _, v := range review.Verdicts {
		p.list("Failed: "+strings.TrimPrefix(number(v.Item)+". ", "-. ")+v.Title, p.findings(v.Findings), "")
	}
	p.list("Other findings", p.findings(review.Others), "")
	p.toolTable(m)
	p.list("Tables", tableLines(m.Model.Tables), "")
	p.list("What the caller chooses in full", p.choices(m), "")
	p.lockChanges(m)
	p.list("Unresolved", slices.Concat(p.unresolvedFields(m), p.findings(review.Unresolved)), "Nothing.")
	p.list("Accepted gaps", p.acceptedGaps(m), "")
	p.list("Ignore comments", p.comments(holds), "None.")
}

func number(item *checklist.Item) string {
	if item.Number == 0 {
		return "-"
	}
	return fmt.Sprint(item.Number)
}

func evidence(v *checklist.Verdict) string {
	switch v.Status() {
	case checklist.Failed:
		return finding.Count(len(v.Findings), "finding") + ", listed below"
	case checklist.NotChecked:
		return strings.Join(v.Doubts, "; ")
	}
	return v.Evidence
}

func (p page) findings(findings []finding.Finding) []string {
	var items []string
	for _, f := range findings[:min(len(findings), reviewFindings)] {
		lines := []string{fmt.Sprintf("%s %s (%s)", p.place(f.Pos), prose(f.Message), code(f.ID()))}
		for _, d := range p.details(f) {
			show := prose
			if d.label == "path" {
				show = code
			}
			lines = append(lines, d.label+": "+show(d.text))
		}
		items = append(items, nested(lines))
	}
	if more := len(findings) - len(items); more > 0 {
		items = append(items, fmt.Sprintf("and %d more, which the other formats list", more))
	}
	return items
}

func (p page) toolTable(m *Module) {
	if len(m.Catalog.Tools) == 0 {
		return
	}
	p.printf("\n### Tools\n\n")
	p.table("Tool", "Read-only", "Destructive", "Idempotent", "Open-world", "Permission", "Needs approval", "Effects", "Defined at")
	for _, tool := range m.Catalog.Tools {
		permission, approval := "-", "-"
		if c := tool.Contract; c != nil {
			permission, approval = code(cmp.Or(c.Permission, "?")), answer(c.NeedsApproval)
		}
		effects := cmp.Or(strings.Join(tool.Effects(), ", "), "none")
		p.row(slices.Concat([]string{code(tool.Label())}, hintCells(tool), []string{permission, approval, effects, p.place(tool.Pos)})...)
	}
}

func tableLines(tables model.Tables) (lines []string) {
	add := func(lead string, names []string) {
		if len(names) > 0 {
			lines = append(lines, lead+": "+code(strings.Join(names, ", ")))
		}
	}
	add("Judged", tables.Judged)
	add("Not judged, since nothing ties them to a caller", tables.Unowned)
	add("With a statement whose conditions could not be read", tables.Unread)
	return lines
}

func (p page) choices(m *Module) []string {
	var items []string
	for _, tool := range m.Catalog.Tools {
		for _, c := range tool.Choices() {
			items = append(items, fmt.Sprintf("%s: %s is the whole %s for %s at %s", code(tool.Label()), code(c.Argument), c.Of, code(c.Sink), p.place(c.Pos)))
		}
	}
	return items
}

func (p page) lockChanges(m *Module) {
	const title = "Differences from the lock"
	switch {
	case m.Lock == nil:
		p.list(title, nil, "There is no "+code(lock.FileName)+".")
		return
	case len(p.Errors) > 0:
		p.list(title, nil, "Not known, since the run had errors.")
		return
	}
	var items []string
	for _, change := range lock.Diff(m.Lock, snapshot.Of(m.Model, m.Requirements, m.Catalogue)) {
		item := fmt.Sprintf("%s %s: %s", change.Kind, code(change.Name), change.Op)
		if change.Free {
			item += "; needs no approval"
		}
		lines := []string{item}
		for _, detail := range change.Details {
			lines = append(lines, prose(detail.String()))
		}
		items = append(items, nested(lines))
	}
	p.list(title, items, "None.")
}

func (p page) unresolvedFields(m *Module) []string {
	var items []string
	for _, tool := range m.Catalog.Tools {
		if len(tool.Unresolved) > 0 {
			items = append(items, fmt.Sprintf("%s tool %s: %s", p.place(tool.Pos), code(tool.Label()), strings.Join(tool.Unresolved, ", ")))
		}
	}
	return items
}

func (p page) acceptedGaps(m *Module) []string {
	var items []string
	for _, g := range p.Whole.Accepted {
		if reason, _ := g.Accepted(); g.Settings == m.Settings {
			items = append(items, nested([]string{code(g.Name()) + ": " + prose(reason), p.place(g.Pos) + " " + prose(g.Message)}))
		}
	}
	return items
}

func (p page) comments(holds func(file string) bool) []string {
	var items []string
	add := func(pos summary.Position, names, reason string) {
		if holds(pos.File) {
			items = append(items, fmt.Sprintf("%s %s: %s", p.place(pos), code(names), cmp.Or(prose(reason), "*no reason*")))
		}
	}
	for _, d := range p.Whole.Ignores {
		add(d.Pos, strings.Join(d.Names, ","), d.Reason)
	}
	if p.Mutants != nil {
		for _, m := range p.Mutants.Mutants {
			if m.Status == mutate.Redundant {
				add(m.Pos, string(m.Status), m.Reason)
			}
		}
	}
	return items
}
