package report

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/report/change"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Diff is a report on the working tree, with how one of its modules differs from a revision.
type Diff struct {
	*Report
	*change.Diff
	Module *Module
	// Commit is the revision, and Label its name for people.
	Commit, Label string
}

// NewFindings returns those that the revision does not have.
func (d *Diff) NewFindings() (found []finding.Finding) {
	for _, i := range d.New {
		found = append(found, d.Whole.Findings[i])
	}
	return found
}

// Write writes the difference as "text", "json" or "review".
func (d *Diff) Write(out io.Writer, format string) error {
	w := bufio.NewWriter(out) // keeps the first error
	switch format {
	case "json":
		if err := writeIndented(w, d.asJSON()); err != nil {
			return err
		}
	case "review":
		d.writeForPullRequest(w)
	default:
		d.writeForTerminal(w)
	}
	return w.Flush()
}

// Summary returns the line that closes it.
func (d *Diff) Summary() string {
	if d.IsEmpty() {
		return "no change to the tool surface or the findings since " + finding.Printable(d.Label)
	}
	breaking := 0
	for _, c := range d.Changes {
		if lock.Breaks(c.Details) {
			breaking++
		}
	}
	return fmt.Sprintf("since %s: %s, %d breaking clients; %s, %d fixed", finding.Printable(d.Label),
		finding.Count(len(d.Changes), "change"), breaking, finding.Count(len(d.New), "new finding"), len(d.Fixed))
}

// Signs stand for what happened to an entry.
var Signs = map[lock.Op]string{lock.Added: "+", lock.Changed: "~", lock.Removed: "-"}

// spellDetail adds the word diff, if there is one, with each span as mark has it.
func spellDetail(detail lock.Detail, text func(string) string, mark func(change.Span) string) string {
	spans := change.Words(detail.Was, detail.Now)
	if spans == nil && detail.Was != detail.Now {
		return text(detail.String() + ", only in its blanks")
	} else if spans == nil {
		return text(detail.String())
	}
	parts := []string{text(detail.String()) + ":"}
	for _, span := range spans {
		parts = append(parts, mark(span))
	}
	return strings.Join(parts, " ")
}

func (d *Diff) writeForTerminal(w io.Writer) {
	mark := func(span change.Span) string {
		switch {
		case span.Lost:
			return d.paint(red, "[-"+span.Text+"-]")
		case span.Gained:
			return d.paint(green, "{+"+span.Text+"+}")
		}
		return finding.Printable(span.Text)
	}
	for _, c := range change.Grouped(d.Changes) {
		fmt.Fprintln(w, d.paint(bold, Signs[c.Op]+" "+c.Subject(strconv.Quote)))
		for _, detail := range c.Details {
			fmt.Fprintf(w, "    %s\n", spellDetail(detail, finding.Printable, mark))
		}
	}
	if len(d.Changes) > 0 {
		fmt.Fprintln(w)
	}
	d.writeByHarm(w, d.NewFindings())
	for _, line := range d.spellListed(d.Silenced) {
		fmt.Fprintf(w, "%s %s\n", d.paint(yellow, "silenced:"), finding.Printable(line))
	}
	for _, line := range d.spellListed(d.Fixed) {
		fmt.Fprintf(w, "%s %s\n", d.paint(green, "fixed:"), finding.Printable(line))
	}
}

func (d *Diff) placeOf(f change.Finding) summary.Position {
	return summary.Position{File: filepath.Join(d.Module.Settings.Root, filepath.FromSlash(f.File)), Line: f.Line, Col: 1}
}

func (d *Diff) spellListed(findings []change.Finding) (lines []string) {
	fold(findings, d.All, func(f change.Finding) string { return f.Check },
		func(f change.Finding) {
			lines = append(lines, fmt.Sprintf("%s: %s [%s]", d.line(d.placeOf(f)), f.Message, f.Check))
		},
		func(more string) { lines = append(lines, more) })
	return lines
}

func (d *Diff) writeForPullRequest(w io.Writer) {
	p := page{d.Report, w}
	p.printf("# What this change lets an agent do\n\n%s.\n", prose(strings.ToUpper(d.Summary()[:1])+d.Summary()[1:]))
	var unchecked, changes []string
	for _, text := range d.errorTexts() {
		unchecked = append(unchecked, "Error: "+prose(text))
	}
	mark := func(span change.Span) string {
		switch {
		case span.Lost:
			return "<del>" + prose(span.Text) + "</del>"
		case span.Gained:
			return "<ins>" + prose(span.Text) + "</ins>"
		}
		return prose(span.Text)
	}
	for _, c := range change.Grouped(d.Changes) {
		lines := []string{fmt.Sprintf("**%s:** %s", c.Op, c.Subject(code))}
		for _, detail := range c.Details {
			lines = append(lines, spellDetail(detail, prose, mark))
		}
		changes = append(changes, strings.Join(lines, "\n  - "))
	}
	listed := func(findings []change.Finding) (items []string) {
		for _, line := range d.spellListed(findings) {
			items = append(items, prose(line))
		}
		return items
	}
	var fresh []string
	fold(d.byHarm(d.NewFindings()), d.All, finding.Finding.ID,
		func(f finding.Finding) { fresh = append(fresh, p.findings([]finding.Finding{f})...) },
		func(more string) { fresh = append(fresh, prose(more)) })
	p.list("Could not be checked", unchecked, "")
	p.list("New findings", fresh, "")
	p.list("Changes", changes, "")
	p.list("Findings that are now silenced", listed(d.Silenced), "")
	p.list("Fixed findings", listed(d.Fixed), "")
}
