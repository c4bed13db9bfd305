package report

import (
	"regexp"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var (
	// A token is a run without blanks, but for those in a quoted string.
	token     = regexp.MustCompile(`(?:"(?:[^"\\]|\\.)*"|\S)+`)
	plainWord = regexp.MustCompile(`^(?:\pL+(?:['-]\pL+)*|\d{1,6})?$`)
	backticks = regexp.MustCompile("`+")
)

// prose returns Markdown that shows a line of text as it is. All but plain words go
// into code spans, since GitHub makes links, mentions and emoji even of escaped text.
func prose(text string) string {
	return token.ReplaceAllStringFunc(inert(text), func(whole string) string {
		rest := strings.TrimLeft(whole, "(")
		word := strings.TrimRight(rest, ".,;:)")
		if strings.Count(word, "(") > strings.Count(word, ")") {
			word = rest
		}
		if plainWord.MatchString(word) {
			return whole
		}
		return whole[:len(whole)-len(rest)] + span(word) + rest[len(word):]
	})
}

// code returns a code span that shows a line of text as it is.
func code(text string) string { return span(inert(text)) }

// inert leaves no credential, and nothing that ends a line or a table's cell.
func inert(text string) string {
	return strings.NewReplacer("|", `\x7c`, "\t", " ").Replace(finding.Printable(secret.RedactPaths(text)))
}

func span(text string) string {
	fence := "`"
	for _, run := range backticks.FindAllString(text, -1) {
		fence = max(fence, run+"`")
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
