package report

import (
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// An excerpt shows at most this many characters before and from the reported column.
const excerptBefore, excerptAfter = 60, 90

// sources reads lines of the checked code.
type sources struct {
	lines   map[string][]string
	secrets map[summary.Position]bool // without columns
}

func newSources(secrets []summary.Position) *sources {
	s := &sources{lines: map[string][]string{}, secrets: map[summary.Position]bool{}}
	for _, at := range secrets {
		s.secrets[summary.Position{File: at.File, Line: at.Line}] = true
	}
	return s
}

// split returns a line's text before and from a position.
func (s *sources) split(at summary.Position) (before, after string, ok bool) {
	lines, read := s.lines[at.File]
	if !read {
		if text, err := os.ReadFile(at.File); err == nil {
			lines = strings.Split(string(text), "\n")
		}
		s.lines[at.File] = lines
	}
	if at.Line < 1 || at.Line > len(lines) {
		return "", "", false
	}
	line := strings.TrimSuffix(lines[at.Line-1], "\r")
	cut := min(max(at.Col-1, 0), len(line))
	return strings.TrimPrefix(line[:cut], "\uFEFF"), line[cut:], true
}

// excerpt returns the line at a position, fit to print, and the number of characters before the position.
func (s *sources) excerpt(at summary.Position) (code string, indent int, ok bool) {
	before, after, ok := s.split(at)
	if !ok || s.secrets[summary.Position{File: at.File, Line: at.Line}] || len(secret.Find(before+after)) > 0 {
		return "", 0, false
	}
	printable := func(text string) []rune { return []rune(finding.Printable(strings.ReplaceAll(text, "\t", " "))) }
	left, right := printable(strings.TrimLeft(before, " \t")), printable(after)
	if len(left) > excerptBefore {
		left = slices.Concat([]rune("..."), left[len(left)-excerptBefore:])
	}
	if len(right) > excerptAfter {
		right = slices.Concat(right[:excerptAfter], []rune("..."))
	}
	return string(left) + string(right), len(left), true
}

// characterColumn returns a position's column in characters, where Go counts bytes.
func (s *sources) characterColumn(at summary.Position) int {
	if before, _, ok := s.split(at); ok {
		return utf8.RuneCountInString(before) + 1
	}
	return at.Col
}
