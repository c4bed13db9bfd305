package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// A check with more than foldAbove findings is shown as some examples and a count.
const (
	foldAbove = 5
	examples  = 3
)

// A style is the parameters of a terminal's escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "32"
	yellow style = "1;33"
	cyan   style = "36"
)

// paint returns text that is safe to print, in colour if that is on.
func (r *Report) paint(s style, text string) string {
	text = finding.Printable(text)
	if !r.Colour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (r *Report) writeText(w io.Writer) error {
	r.writeByHarm(w, r.Findings)
	if r.ListsUnchecked {
		r.writeUnchecked(w)
	}
	return nil
}

// writeUnchecked quotes no source, since only the files with findings were searched for lines that hold a credential.
func (r *Report) writeUnchecked(w io.Writer) {
	for _, item := range r.Unchecked {
		f := item.Masked(r.Whole.Known())
		fmt.Fprintf(w, "%s %s %s %s\n", r.place(f), r.paint(cyan, "not checked:"), finding.Printable(f.Message), r.paint(faint, "["+string(item.Kind)+"]"))
		r.writeDetails(w, f)
	}
}

// writeByHarm keeps the findings of one check together.
func (r *Report) writeByHarm(w io.Writer, findings []finding.Finding) {
	sources := newSources(r.Whole.Secrets)
	fold(r.byHarm(findings), r.All, finding.Finding.ID,
		func(f finding.Finding) { r.writeFinding(w, f, sources) },
		func(more string) { fmt.Fprintf(w, "%s\n\n", r.paint(bold, more)) })
}

// fold shows findings in order. Unless all are wanted, a count takes the place of the rest of a check that has many.
func fold[F any](findings []F, all bool, checkOf func(F) string, show func(F), count func(text string)) {
	total, seen := map[string]int{}, map[string]int{}
	for _, f := range findings {
		total[checkOf(f)]++
	}
	for _, f := range findings {
		check := checkOf(f)
		switch seen[check]++; {
		case all || total[check] <= foldAbove || seen[check] <= examples:
			show(f)
		case seen[check] == examples+1:
			count(fmt.Sprintf("... and %d more of %s; -all shows them", total[check]-examples, check))
		}
	}
}

// byHarm orders findings by harm, then by severity, then by check. Those of one check keep their order.
func (r *Report) byHarm(findings []finding.Finding) []finding.Finding {
	harm := func(f finding.Finding) rule.Harm {
		_, checks := r.Rules.Lookup(f.ID())
		return checks[0].Harm()
	}
	return slices.SortedStableFunc(slices.Values(findings), func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(harm(a), harm(b)), cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.ID(), b.ID()))
	})
}

func (r *Report) writeFinding(w io.Writer, f finding.Finding, sources *sources) {
	tone := yellow
	if f.Severity == finding.Error {
		tone = red
	}
	fmt.Fprintf(w, "%s %s %s %s\n", r.place(f), r.paint(tone, string(f.Severity)+":"), finding.Printable(f.Message), r.paint(faint, "["+f.ID()+"]"))
	if code, indent, ok := sources.excerpt(f.Pos); ok {
		number := fmt.Sprintf("%6d", f.Pos.Line)
		fmt.Fprintf(w, "%s %s\n", r.paint(faint, number+" |"), code)
		fmt.Fprintf(w, "%s %s%s\n", r.paint(faint, strings.Repeat(" ", len(number))+" |"), strings.Repeat(" ", indent), r.paint(tone, "^"))
	}
	r.writeDetails(w, f)
}

func (r *Report) place(f finding.Finding) string {
	return r.paint(bold, fmt.Sprintf("%s:%d:", r.line(f.Pos), f.Pos.Col))
}

func (r *Report) writeDetails(w io.Writer, f finding.Finding) {
	for _, d := range r.details(f) {
		fmt.Fprintf(w, "    %s %s\n", r.paint(cyan, d.label+":"), finding.Printable(d.text))
	}
	fmt.Fprintln(w)
}
