package effect

import (
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
)

// quoted starts the token of a quoted identifier, so that it is never taken for a keyword.
const quoted = `"`

// tokenize splits SQL into words in upper case, quoted identifiers, holes and
// single marks. Comments are dropped, and each string is one apostrophe.
func tokenize(text string) []string {
	var tokens []string
	for text = strings.TrimPrefix(text, "\ufeff"); text != ""; {
		token, n := text[:1], 1
		switch first := text[0]; {
		case first == ' ' || first >= '\t' && first <= '\r':
			token = ""
		case strings.HasPrefix(text, "--"), first == '#' && len(tokens) == 0:
			token, n = "", through(text, 1, "\n")
		case strings.HasPrefix(text, "/*"):
			token, n = "", through(text, 2, "*/")
		case first == '\'':
			n = through(text, 1, "'") // a doubled quote reads as two strings
		case first == '"' || first == '`':
			n = through(text, 1, token)
			token = quoted + strings.Trim(text[:n], token)
		case first == '$' && dollarTag(text) != "":
			tag := dollarTag(text)
			token, n = "'", through(text, len(tag), tag)
		case isWordByte(first):
			n = wordEnd(text, 0)
			token = strings.ToUpper(text[:n])
		}
		if text = text[n:]; token != "" {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// through returns the length of text up to and including the first end at or after from, or all of it.
func through(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

// dollarTag returns the $$ or $tag$ that opens a PostgreSQL string, or nothing.
func dollarTag(text string) string {
	end := wordEnd(text, 1)
	if end == len(text) || text[end] != '$' || text[1] >= '0' && text[1] <= '9' {
		return ""
	}
	return text[:end+1]
}

func wordEnd(text string, from int) int {
	for from < len(text) && isWordByte(text[from]) {
		from++
	}
	return from
}

func isWordByte(b byte) bool {
	return b == '_' || b >= 0x80 || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
}

// identifier returns a token as a name in lower case, or nothing if it is none.
func identifier(token string) string {
	name, isQuoted := strings.CutPrefix(token, quoted)
	if name == "" || strings.Contains(name, flow.Hole) || !isQuoted && !isWordByte(name[0]) {
		return ""
	}
	return strings.ToLower(name)
}
