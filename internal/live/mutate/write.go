package mutate

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/mcplint/mcplint/internal/rule/finding"
)

// WriteText writes each mutant that needs attention or, if all is set, every one.
// Relative shortens a file's name.
func (r *Report) WriteText(w io.Writer, relative func(string) string, all bool) error {
	var out strings.Builder
	for _, m := range r.Mutants {
		if !all && m.Status != Survived && !m.Status.Inconclusive() {
			continue
		}
		lines := []string{
			fmt.Sprintf("%s:%d:%d: %s: access check `%s` in %s", relative(m.Pos.File), m.Pos.Line, m.Pos.Col, m.Status, m.Check, m.Function),
			"    tools: " + strings.Join(m.Tools, ", "),
		}
		if m.Detail != "" {
			lines = append(lines, "    note: "+m.Detail)
		}
		if m.Status == Survived {
			lines = append(lines, "    help: add a test in which a user whom only this check stops is refused")
		}
		for _, line := range lines {
			out.WriteString(finding.Printable(line) + "\n")
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// WriteJSON writes the whole report.
func (r *Report) WriteJSON(w io.Writer, relative func(string) string) error {
	type check struct {
		File     string   `json:"file"`
		Line     int      `json:"line"`
		Column   int      `json:"column"`
		Check    string   `json:"check"`
		Function string   `json:"function"`
		Tools    []string `json:"tools"`
		Status   Status   `json:"status"`
		Detail   string   `json:"detail,omitempty"`
		Twin     string   `json:"twin,omitempty"`
	}
	doc := struct {
		Version    int      `json:"version"`
		Checks     []check  `json:"checks"`
		Unchecked  []string `json:"toolsWithoutChecks"`
		Unresolved []string `json:"toolsUnresolved"`
	}{1, []check{}, append([]string{}, r.Unchecked...), append([]string{}, r.Unresolved...)}
	for _, m := range r.Mutants {
		twin := ""
		if m.Twin != nil {
			twin = fmt.Sprintf("%s:%d:%d", relative(m.Twin.Pos.File), m.Twin.Pos.Line, m.Twin.Pos.Col)
		}
		doc.Checks = append(doc.Checks, check{relative(m.Pos.File), m.Pos.Line, m.Pos.Col, m.Check, m.Function, m.Tools, m.Status, m.Detail, twin})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(doc)
}

// Summary returns a line of counts, after one for each kind of tool that has no mutant.
func (r *Report) Summary() []string {
	var lines []string
	if len(r.Unchecked) > 0 {
		lines = append(lines, finding.Printable("no access check found in: "+strings.Join(r.Unchecked, ", ")))
	}
	if len(r.Unresolved) > 0 {
		lines = append(lines, finding.Printable("could not follow the handler of: "+strings.Join(r.Unresolved, ", ")))
	}
	counts := []string{fmt.Sprintf("access checks: %d found", len(r.Mutants))}
	for _, status := range []Status{Caught, Survived, Redundant, NotCompiled, TimedOut, Killed, Failing, NotRemovable} {
		if n := r.Count(func(s Status) bool { return s == status }); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, status))
		}
	}
	return append(lines, strings.Join(counts, ", "))
}
