package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"

	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// A qualityIssue is an entry of GitLab's code quality report.
type qualityIssue struct {
	Description string `json:"description"`
	Check       string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func (r *Report) writeGitLab(w io.Writer) error {
	issues, seen := []qualityIssue{}, map[string]int{}
	add := func(issue qualityIssue, path string, line int, identity string) {
		// GitLab tells new findings by their fingerprints, so those leave out the line.
		identity = fmt.Sprintf("%q %q %s", issue.Check, path, identity)
		seen[identity]++
		issue.Fingerprint = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, identity, seen[identity])))
		issue.Location.Path, issue.Location.Lines.Begin = path, line
		issues = append(issues, issue)
	}
	for _, f := range r.Findings {
		issue := qualityIssue{Description: finding.Printable(f.Message), Check: f.ID(), Severity: r.qualitySeverity(f)}
		add(issue, relative(r.CheckoutDir, f.Pos.File), f.Pos.Line, fmt.Sprintf("%q %q", f.Tool, f.Subject))
	}
	for _, text := range r.errorTexts() {
		issue := qualityIssue{Description: "mcplint could not check everything: " + finding.Printable(text), Check: "unchecked", Severity: "blocker"}
		add(issue, relative(r.CheckoutDir, filepath.Join(r.Dir, "go.mod")), 1, text)
	}
	return writeIndented(w, issues)
}

func (r *Report) qualitySeverity(f finding.Finding) string {
	switch _, checks := r.Rules.Lookup(f.ID()); {
	case f.Severity == finding.Warning:
		return "minor"
	case checks[0].Harm() == rule.Security:
		return "critical"
	}
	return "major"
}
