package analyzer

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// Files turns positions into a pass's terms, adding the files of other packages to its file set.
type Files struct {
	fset   *token.FileSet
	read   func(name string) string
	byName map[string]*token.File // nil if unreadable
}

// NewFiles returns the files of a pass. Read gives the text of any other, or "".
func NewFiles(pass *analysis.Pass, read func(name string) string) *Files {
	files := &Files{fset: pass.Fset, read: read, byName: map[string]*token.File{}}
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.Package)
		files.byName[file.Name()] = file
	}
	return files
}

// Diagnostic returns a finding as a diagnostic. OneLine is as in [Family].
func (files *Files) Diagnostic(f finding.Finding, oneLine bool) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: files.pos(f.Pos), Category: f.ID(), Message: f.Headline()}
	if oneLine {
		if len(f.Path) > 0 {
			d.Message += " (path: " + finding.Printable(f.Route()) + ")"
		}
	} else {
		for _, note := range f.Related() {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: files.pos(note.Pos), Message: finding.Printable(note.Message)})
		}
	}
	if f.Fix != nil {
		d.SuggestedFixes = files.fixes(f.Fix)
	}
	return d
}

func (files *Files) fixes(fix *finding.Fix) []analysis.SuggestedFix {
	suggested := analysis.SuggestedFix{Message: fix.Message}
	for _, edit := range fix.Edits {
		file := files.open(edit.File)
		if file == nil || edit.End > file.Size() {
			return nil
		}
		suggested.TextEdits = append(suggested.TextEdits, analysis.TextEdit{Pos: file.Pos(edit.Start), End: file.Pos(edit.End), NewText: []byte(edit.Text)})
	}
	return []analysis.SuggestedFix{suggested}
}

func (files *Files) open(name string) *token.File {
	file, ok := files.byName[name]
	if !ok {
		if content := files.read(name); content != "" {
			file = files.fset.AddFile(name, -1, len(content))
			file.SetLinesForContent([]byte(content))
		}
		files.byName[name] = file
	}
	return file
}

func (files *Files) pos(at summary.Position) token.Pos {
	if file := files.open(at.File); file != nil && at.Line <= file.LineCount() {
		pos := file.Pos(file.Offset(file.LineStart(at.Line)) + at.Col - 1)
		if got := file.Position(pos); got.Line == at.Line && got.Column == at.Col || got.Filename != at.File {
			return pos
		}
	}
	// A line directive can name a place that no file has.
	file := files.fset.AddFile(at.File, -1, 1)
	file.AddLineColumnInfo(0, at.File, at.Line, at.Col)
	return file.Pos(0)
}
