package vet

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/report/fix"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// The JSON that the go command reads, keyed by package and then by analyzer.
type (
	diagnostic struct {
		Category string      `json:"category"`
		Posn     string      `json:"posn"`
		Message  string      `json:"message"`
		Fixes    []suggested `json:"suggested_fixes,omitempty"`
		Related  []related   `json:"related,omitempty"`
	}
	related struct {
		Posn    string `json:"posn"`
		Message string `json:"message"`
	}
	suggested struct {
		Message string `json:"message"`
		Edits   []edit `json:"edits"`
	}
	edit struct {
		File  string `json:"filename"`
		Start int    `json:"start"`
		End   int    `json:"end"`
		Text  string `json:"new"`
	}
)

func (t *tool) report(u *unit, e *engine.Engine, findings []finding.Finding, errs []error) error {
	switch {
	case len(errs) == 0 && t.fix:
		return t.writeFixes(u, e, findings)
	case len(errs) == 0 && t.json:
		return u.writeDiagnostics(findings)
	}
	for _, f := range findings {
		fmt.Fprintf(os.Stderr, "%s: %s\n", f.Pos, f.Headline())
	}
	if len(errs) == 0 && len(findings) > 0 {
		return fmt.Errorf("findings in %s", u.ImportPath)
	}
	return errors.Join(errs...)
}

func (u *unit) print(data []byte) error {
	if u.Stdout != "" {
		return os.WriteFile(u.Stdout, data, 0o666)
	}
	_, err := os.Stdout.Write(data)
	return err
}

func (u *unit) writeDiagnostics(findings []finding.Finding) error {
	if len(findings) == 0 {
		return nil
	}
	var diagnostics []diagnostic
	for _, f := range findings {
		d := diagnostic{Category: f.ID(), Posn: f.Pos.String(), Message: f.Headline()}
		for _, note := range f.Related() {
			d.Related = append(d.Related, related{note.Pos.String(), finding.Printable(note.Message)})
		}
		if f.Fix != nil {
			d.Fixes = []suggested{{Message: f.Fix.Message}}
			for _, e := range f.Fix.Edits {
				d.Fixes[0].Edits = append(d.Fixes[0].Edits, edit(e))
			}
		}
		diagnostics = append(diagnostics, d)
	}
	data, err := json.MarshalIndent(map[string]map[string][]diagnostic{u.ID: {"mcplint": diagnostics}}, "", "\t")
	if err != nil {
		return err
	}
	return u.print(append(data, '\n'))
}

func (t *tool) writeFixes(u *unit, e *engine.Engine, findings []finding.Finding) error {
	// The go command refuses two versions of a file, so each package fixes only its own.
	findings = slices.DeleteFunc(findings, func(f finding.Finding) bool { return filepath.Dir(f.Pos.File) != u.Dir })
	changes, err := fix.Plan(findings)
	if err != nil {
		return err
	}
	if t.diff {
		diff, err := changes.Diff(filepath.ToSlash, e.SecretLines(findings))
		if err != nil {
			return err
		}
		return u.print([]byte(diff))
	}
	if u.FixArchive == "" {
		return nil // a dependency, which is not to be changed
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, file := range changes.Files {
		entry, err := w.Create(file.Path)
		if err != nil {
			return err
		}
		if _, err := entry.Write(file.New); err != nil {
			return err
		}
	}
	if err := w.Close(); err != nil {
		return err
	}
	return os.WriteFile(u.FixArchive, archive.Bytes(), 0o666)
}
