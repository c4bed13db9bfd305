// Package report writes findings and the tool catalogue. Each format has a file, and a line in formats.
package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/engine/ignore"
	"github.com/mcplint/mcplint/internal/live/mutate"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/report/catalog"
	"github.com/mcplint/mcplint/internal/report/unchecked"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// formats lists the values of -format. The first is the default.
var formats = []struct {
	name  string
	write func(*Report, io.Writer) error
}{
	{"text", (*Report).writeText},
	{"json", (*Report).writeJSON},
	{"sarif", (*Report).writeSARIF},
	{"github", (*Report).writeGitHub},
	{"gitlab", (*Report).writeGitLab},
	{"review", (*Report).writeReview},
}

// A Report is the outcome of a run, for the packages that were asked about.
type Report struct {
	Dir         string // paths are written from here
	CheckoutDir string // or from here, in the formats that GitHub and GitLab read
	Colour      bool
	All         bool // text folds no findings
	// ListsUnchecked has text show each of Unchecked, and not only count them.
	ListsUnchecked bool
	Rules          rule.Set
	Modules        []*Module

	// Findings stand. The other two were silenced by a comment and by the baseline.
	Findings, Ignored, Baselined []finding.Finding
	Ignores                      []ignore.Directive
	// Errors tells what could not be checked.
	Errors []error
	// Unchecked is what else the rules had no hold on. It fails no run.
	Unchecked unchecked.Account
	// Nested lists the folders of modules that a pattern covers but that were not checked.
	Nested []string
	// Whole is the result for all packages.
	Whole *engine.Result
	// Mutants are nil unless they were run. Narrowed says that only those of some packages were.
	Mutants  *mutate.Report
	Narrowed bool
}

// A Module is a main module and what was found in it.
type Module struct {
	*project.Module
	Model   *model.Program
	Catalog *catalog.Catalog
}

// FormatNames returns the names of the formats, the default first.
func FormatNames() []string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.name
	}
	return names
}

// Write writes the findings in the named format.
func (r *Report) Write(out io.Writer, name string) error {
	for _, format := range formats {
		if format.name == name {
			w := bufio.NewWriter(out) // keeps the first error, so formats need not check each write
			if err := format.write(r, w); err != nil {
				return err
			}
			return w.Flush()
		}
	}
	return fmt.Errorf("unknown format %q", name)
}

// Path returns a file's path from the working directory.
func (r *Report) Path(file string) string { return relative(r.Dir, file) }

func relative(dir, file string) string {
	if path, err := filepath.Rel(dir, file); err == nil {
		file = path
	}
	return filepath.ToSlash(file)
}

// line returns FILE:LINE.
func (r *Report) line(at summary.Position) string {
	return fmt.Sprintf("%s:%d", r.Path(at.File), at.Line)
}

// moduleOf returns the innermost module that holds a file, or nil.
func (r *Report) moduleOf(file string) *Module {
	var inner *Module
	for _, m := range r.Modules {
		root := m.Settings.Root
		if strings.HasPrefix(file, root+string(filepath.Separator)) && (inner == nil || len(root) > len(inner.Settings.Root)) {
			inner = m
		}
	}
	return inner
}

// A detail is a labelled line below a finding's message.
type detail struct{ label, text string }

func (r *Report) details(f finding.Finding) []detail {
	var details []detail
	at := func(pos summary.Position) string {
		if !pos.IsValid() {
			return ""
		}
		return " (" + r.line(pos) + ")"
	}
	if len(f.Path) > 0 {
		details = append(details, detail{"path", f.Route() + at(f.Path[len(f.Path)-1].Pos)})
	}
	for _, note := range f.Notes {
		details = append(details, detail{"note", note.Message + at(note.Pos)})
	}
	if f.Help != "" {
		details = append(details, detail{"help", f.Help})
	}
	if f.Fix != nil {
		details = append(details, detail{"fix", f.Fix.Message + " (mcplint -fix)"})
	}
	return details
}

func writeIndented[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
