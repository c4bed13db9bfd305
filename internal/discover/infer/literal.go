package infer

import (
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// rawLiteral finds the raw string literal that spells a constant of several
// lines. The evaluator knows only where a named constant is used.
func (r *Reader) rawLiteral(v *flow.Value) (summary.Position, bool) {
	if v.Kind != flow.String || v.Origin == nil || !strings.Contains(v.Text, "\n") {
		return summary.Position{}, false
	}
	use := v.Origin.Pos()
	var found []summary.Position
	for _, file := range v.Origin.Package.Files {
		source := r.source(file)
		for offset := 0; !file.Test; offset++ {
			i := strings.Index(source[offset:], "`"+v.Text+"`")
			if i < 0 {
				break
			}
			offset += i
			before := source[:offset]
			pos := summary.Position{File: file.Name, Line: strings.Count(before, "\n") + 1, Col: offset - strings.LastIndexByte(before, '\n')}
			if pos == use {
				return pos, true
			}
			found = append(found, pos)
		}
	}
	if len(found) != 1 {
		return summary.Position{}, false
	}
	return found[0], true
}

// source returns a file as raw strings hold it, without carriage returns, or "" if it cannot be read.
func (r *Reader) source(file summary.File) string {
	text, ok := r.sources[file.Name]
	if !ok {
		if r.sources == nil {
			r.sources = map[string]string{}
		}
		text = strings.ReplaceAll(file.Read(), "\r", "")
		r.sources[file.Name] = text
	}
	return text
}
