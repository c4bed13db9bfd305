// Package ignore reads //mcplint:ignore comments and checks them.
package ignore

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Directive is one ignore comment.
type Directive struct {
	Pos    summary.Position
	Names  []string // each a RULE or RULE/CHECK
	Reason string
	// Line is the line that it covers: its own if it follows code, or else the
	// next one that is not itself an ignore comment.
	Line int
}

// Directives returns the ignore comments of a package, in source order.
func Directives(pkg *summary.Package) []Directive {
	directives := make([]Directive, len(pkg.Ignores))
	for i, comment := range slices.Backward(pkg.Ignores) {
		d := &directives[i]
		d.Pos = pkg.Position(comment.Pos)
		d.Names, d.Reason = parse(comment.Text)
		d.Line = d.Pos.Line
		if comment.Trailing {
			continue
		}
		d.Line++
		if i+1 < len(directives) && directives[i+1].Pos.File == d.Pos.File && directives[i+1].Pos.Line == d.Line {
			d.Line = directives[i+1].Line
		}
	}
	return directives
}

func parse(comment string) (names []string, reason string) {
	rest := strings.TrimPrefix(comment, summary.IgnorePrefix)
	if rest == strings.TrimLeftFunc(rest, unicode.IsSpace) {
		return nil, "" // nothing follows, or the word goes on
	}
	words := strings.Fields(rest)
	list := ""
	for len(words) > 0 && (list == "" || strings.HasSuffix(list, ",")) {
		list, words = list+words[0], words[1:]
	}
	names = strings.FieldsFunc(strings.TrimSuffix(list, ":"), func(r rune) bool { return r == ',' })
	reason = strings.TrimLeft(strings.Join(words, " "), "/-: ")
	if !strings.ContainsFunc(reason, unicode.IsLetter) && !strings.ContainsFunc(reason, unicode.IsDigit) {
		reason = ""
	}
	return names, reason
}

// Silences returns the names by which d covers a finding. A comment without a reason covers none.
func (d Directive) Silences(f finding.Finding) []string {
	if d.Reason == "" || d.Line != f.Pos.Line || d.Pos.File != f.Pos.File {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(d.Names), func(name string) bool { return name != f.Rule && name != f.ID() })
}
