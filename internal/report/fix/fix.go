// Package fix applies the edits that findings suggest.
package fix

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"slices"

	"github.com/mcplint/mcplint/internal/project/textfile"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// Changes are the files that a set of fixes would rewrite.
type Changes struct {
	Files    []File // sorted by path
	Fixed    int    // findings whose fixes are included
	Deferred int    // findings whose fixes overlap an included one
}

// A File is a file before and after its fixes.
type File struct {
	Path     string
	Old, New []byte
}

type source struct {
	text      []byte
	generated bool
	edits     []finding.Edit
}

// Plan works out the result of the findings' fixes, and writes nothing. A fix is
// taken whole or not at all. Generated files are left to their generators.
func Plan(findings []finding.Finding) (*Changes, error) {
	changes, sources := new(Changes), map[string]*source{}
	for _, f := range findings {
		if f.Fix == nil {
			continue
		}
		generated, overlaps := false, false
		for _, edit := range f.Fix.Edits {
			src, err := open(sources, edit.File)
			if err != nil {
				return nil, err
			}
			if edit.Start < 0 || edit.Start > edit.End || edit.End > len(src.text) {
				return nil, fmt.Errorf("%s: the fix for %s lies outside the file", f.Pos, f.ID())
			}
			generated = generated || src.generated
			overlaps = overlaps || slices.ContainsFunc(src.edits, func(taken finding.Edit) bool { return conflict(taken, edit) })
		}
		switch {
		case generated:
		case overlaps:
			changes.Deferred++
		default:
			changes.Fixed++
			for _, edit := range f.Fix.Edits {
				if src := sources[edit.File]; !slices.Contains(src.edits, edit) {
					src.edits = append(src.edits, edit)
				}
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		if src := sources[path]; len(src.edits) > 0 {
			fixed, err := src.edited()
			if err != nil {
				return nil, fmt.Errorf("%s: the fixes would break the file: %w", path, err)
			}
			changes.Files = append(changes.Files, File{Path: path, Old: src.text, New: fixed})
		}
	}
	return changes, nil
}

func open(sources map[string]*source, path string) (*source, error) {
	if sources[path] == nil {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		header, err := parser.ParseFile(token.NewFileSet(), path, text, parser.PackageClauseOnly|parser.ParseComments)
		if err != nil {
			return nil, err
		}
		sources[path] = &source{text: text, generated: ast.IsGenerated(header)}
	}
	return sources[path], nil
}

// conflict reports whether the order of two edits would matter. Equal edits are one edit.
func conflict(a, b finding.Edit) bool {
	return a != b && (a.Start == b.Start || a.Start < b.End && b.Start < a.End)
}

// edited returns the text with its edits, formatted, and with its line ends and byte-order mark as they were.
func (src *source) edited() ([]byte, error) {
	slices.SortStableFunc(src.edits, func(a, b finding.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var text []byte
	at := 0
	for _, edit := range src.edits {
		if edit.Start < at {
			return nil, fmt.Errorf("edits overlap at byte %d", edit.Start)
		}
		text, at = append(append(text, src.text[at:edit.Start]...), edit.Text...), edit.End
	}
	text, err := format.Source(append(text, src.text[at:]...))
	if err != nil {
		return nil, err
	}
	if first, _, _ := bytes.Cut(src.text, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	if bom := []byte("\uFEFF"); bytes.HasPrefix(src.text, bom) {
		text = append(bom, text...)
	}
	return text, nil
}

// Apply writes the new contents.
func (c *Changes) Apply() error { return c.write(func(f File) []byte { return f.New }) }

// Undo writes the old contents back.
func (c *Changes) Undo() error { return c.write(func(f File) []byte { return f.Old }) }

func (c *Changes) write(contents func(File) []byte) error {
	files := make([]textfile.File, len(c.Files))
	for i, file := range c.Files {
		files[i] = textfile.File{Path: file.Path, Data: contents(file)}
	}
	return textfile.Write(files...)
}
