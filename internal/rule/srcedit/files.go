package srcedit

import (
	"go/token"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// Files parses each file once. The zero value reads them from disk. It may not be used concurrently.
type Files struct {
	model  *model.Program
	parsed map[string]source // zero if the file cannot be parsed
}

// Of returns the files that a model was made from. They are freed with it, so no later run sees them.
func Of(m *model.Program) *Files {
	return model.Derive(m, func() *Files { return &Files{model: m} })
}

// File returns the place at the start of a file.
func (f *Files) File(name string) Place { return f.At(summary.Position{File: name, Line: 1, Col: 1}) }

// At returns the place of pos.
func (f *Files) At(pos summary.Position) Place {
	s := f.holding(pos)
	if s.file == nil || pos.Line < 1 || pos.Line > s.lines.LineCount() {
		return Place{}
	}
	at := s.lines.LineStart(pos.Line) + token.Pos(max(pos.Col, 1)-1)
	return Place{s, at, s.enclosing(at)}
}

func (f *Files) holding(pos summary.Position) source {
	s, ok := f.parsed[pos.File]
	if ok {
		return s
	}
	file := summary.File{Name: pos.File}
	if f.model != nil {
		file = f.model.PackageAt(pos).File(pos.File)
	}
	s, _ = parse(file.Name, []byte(file.Read())) // what does not parse gets no edit
	if f.parsed == nil {
		f.parsed = map[string]source{}
	}
	f.parsed[pos.File] = s
	return s
}
