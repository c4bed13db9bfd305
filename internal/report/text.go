package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// foldAfter is the number of examples of each rule that survive folding.
const foldAfter = 2

// A style is the parameters of a terminal's escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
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
	sources := newSources(r.Whole.Secrets)
	var defects, examples []finding.Finding
	folded := map[string]int{}
	for _, f := range r.Findings {
		if !r.folds(f) {
			defects = append(defects, f)
		} else if folded[f.Rule]++; folded[f.Rule] <= foldAfter {
			examples = append(examples, f)
		}
	}
	// The defects come last, where a terminal leaves them in sight.
	for _, f := range examples {
		r.writeFinding(w, f, sources)
	}
	if len(folded) > 0 {
		for _, name := range slices.Sorted(maps.Keys(folded)) {
			if more := folded[name] - foldAfter; more > 0 {
				fmt.Fprintf(w, "... and %s of %s\n", finding.Count(more, "more finding"), name)
			}
		}
		fmt.Fprintf(w, "%s\n\n", r.paint(bold, "The findings above are house policy, and this module has tools but no contract. To see only defects, use -preset=audit."))
	}
	for _, f := range defects {
		r.writeFinding(w, f, sources)
	}
	return nil
}

// folds reports whether a finding only says that a plain SDK server is not built the house way.
func (r *Report) folds(f finding.Finding) bool {
	module := r.moduleOf(f.Pos.File)
	if module == nil || !module.Catalog.IsPlainSDK() {
		return false
	}
	audit := *module.Settings
	audit.Preset = config.Audit
	_, checks := r.Rules.Lookup(f.ID())
	return !audit.Enables(f.Rule, f.Check, checks[0].House)
}

func (r *Report) writeFinding(w io.Writer, f finding.Finding, sources *sources) {
	tone := yellow
	if f.Severity == finding.Error {
		tone = red
	}
	fmt.Fprintf(w, "%s %s %s %s\n", r.paint(bold, fmt.Sprintf("%s:%d:", r.line(f.Pos), f.Pos.Col)),
		r.paint(tone, string(f.Severity)+":"), finding.Printable(f.Message), r.paint(faint, "["+f.ID()+"]"))
	if code, indent, ok := sources.excerpt(f.Pos); ok {
		number := fmt.Sprintf("%6d", f.Pos.Line)
		fmt.Fprintf(w, "%s %s\n", r.paint(faint, number+" |"), code)
		fmt.Fprintf(w, "%s %s%s\n", r.paint(faint, strings.Repeat(" ", len(number))+" |"), strings.Repeat(" ", indent), r.paint(tone, "^"))
	}
	for _, d := range r.details(f) {
		fmt.Fprintf(w, "    %s %s\n", r.paint(cyan, d.label+":"), finding.Printable(d.text))
	}
	fmt.Fprintln(w)
}
