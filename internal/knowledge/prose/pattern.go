package prose

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// A pattern is a regular expression for text that is [folded]. Most texts lack
// the words that a match needs, and are spared the much slower search.
type pattern struct {
	*regexp.Regexp
	tree *syntax.Regexp
}

func compile(expr string) *pattern {
	p := &pattern{Regexp: regexp.MustCompile(expr)}
	p.tree, _ = syntax.Parse(expr, syntax.Perl) // it has just compiled
	return p
}

func (p *pattern) matches(text string) bool { return hasWords(p.tree, text) && p.MatchString(text) }

// spans returns the matches. None goes on past a sentence that ends a line, so the
// words are looked for between such ends, where they are much less often all found.
func (p *pattern) spans(text string) [][]int {
	var spans [][]int
	for start := 0; start < len(text); {
		before, _, _ := strings.Cut(text[start:], ".\n")
		end := min(len(text), start+len(before)+len("."))
		if hasWords(p.tree, text[start:end]) {
			for _, span := range p.FindAllStringIndex(text[start:end], -1) {
				spans = append(spans, []int{start + span[0], start + span[1]})
			}
		}
		start = end
	}
	return spans
}

// hasWords reports whether text holds the literals of some way to match re, in any order.
func hasWords(re *syntax.Regexp, text string) bool {
	switch re.Op {
	case syntax.OpLiteral:
		return strings.Contains(text, string(re.Rune))
	case syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return hasWords(sub, text) })
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !hasWords(sub, text) })
	}
	return true
}

// folded returns a text with its ASCII letters in lower case, so that offsets stay the same.
func folded(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
