// Package sqltoken splits SQL of any dialect into tokens.
package sqltoken

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A Span is where a token stands in the text.
type Span struct{ Start, End int }

// quoted starts a name that is in quotes or follows a dot, so that it is never taken for a keyword.
const quoted = `"`

// marked matches the tokens that start with a sign: the tag of a dollar-quoted string, a cast, and parameters.
var marked = regexp.MustCompile(`^(?:\$(?:[\pL_][\pL\w]*)?\$|::|\?\d*|\$\d+|[:@$][\pL_][\pL\w.]*)`)

// maxMarked keeps the pattern's work short in a long text.
const maxMarked = 256

func isWordPart(r rune) bool { return r == '_' || '0' <= r && r <= '9' || unicode.IsLetter(r) }

func isSpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' || r == '\uFEFF' }

// tokenLength measures the token or comment that a text starts with. A string or comment that is not closed runs to the end.
func tokenLength(text string) int {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case strings.HasPrefix(text, "--"):
		return through(text, 2, "\n")
	case strings.HasPrefix(text, "/*"):
		return through(text, 2, "*/")
	case strings.ContainsRune("'\"`", first):
		return through(text, 1, text[:1])
	case strings.ContainsRune("$:?@", first):
		return max(size, len(marked.FindString(text[:min(len(text), maxMarked)])))
	}
	return max(size, len(text)-len(strings.TrimLeftFunc(text, isWordPart)))
}

// Split returns the tokens of a text, without its comments. A token is a word or parameter
// in upper case, a quoted name, a mark, or an apostrophe that stands for a string.
func Split(text string) (tokens []string, spans []Span) {
	for end := 0; ; {
		start := len(text) - len(strings.TrimLeftFunc(text[end:], isSpace))
		if start == len(text) {
			return tokens, spans
		}
		end = start + tokenLength(text[start:])
		token := text[start:end]
		switch first := token[:1]; {
		case strings.HasPrefix(token, "--"), strings.HasPrefix(token, "/*"):
			continue
		case first == "#" && len(tokens) == 0:
			end = through(text, end, "\n")
			continue
		case first == "'":
			token = "'" // a doubled quote reads as two strings
		case first == "$" && len(token) > 1 && strings.HasSuffix(token, "$"):
			token, end = "'", through(text, end, token)
		case first == `"` || first == "`":
			token = quoted + strings.Trim(token, first)
		case len(tokens) > 0 && tokens[len(tokens)-1] == "." && Name(token) != "":
			token = quoted + token
		default:
			token = strings.ToUpper(token)
		}
		tokens, spans = append(tokens, token), append(spans, Span{start, end})
	}
}

// through returns the offset after the first end at or after from, or else the length of text.
func through(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

// Name returns a token as a name in lower case, or "" if it is none or is not known.
func Name(token string) string {
	name, isQuoted := strings.CutPrefix(token, quoted)
	first, _ := utf8.DecodeRuneInString(name)
	if strings.Contains(name, flow.Hole) || !isQuoted && first != '_' && !unicode.In(first, unicode.Letter, unicode.Digit) {
		return ""
	}
	return strings.ToLower(name)
}

// Extend returns the furthest token in a direction, +1 or -1, that belongs to the same term as token i.
// A term stops before a bracket that encloses it, and before a token outside its own brackets that ends it.
func Extend(tokens []string, i, step int, ends func(token string) bool) int {
	for depth := 0; i+step >= 0 && i+step < len(tokens); i += step {
		switch tokens[i+step] {
		case "(":
			depth += step
		case ")":
			depth -= step
		}
		if depth < 0 || depth == 0 && ends(tokens[i+step]) {
			break
		}
	}
	return i
}
