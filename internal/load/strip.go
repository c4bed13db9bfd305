package load

import "bytes"

// strip returns Go source without its comments, and with every function body
// and composite literal emptied. The declarations keep their types, and most of
// the text never reaches the parser.
func strip(src []byte) []byte {
	out := make([]byte, 0, len(src)/8)
	counted := false // the next literal is a [...]T, whose elements give it its length
	for i := 0; i < len(src); {
		start := i
		for i < len(src) && !significant[src[i]] && src[i] != ']' {
			i++
		}
		out = append(out, src[start:i]...)
		if i == len(src) {
			break
		}
		end := tokenEnd(src, i)
		switch token := src[i:end]; {
		case token[0] == '/' && len(token) > 1:
			out = append(out, commentSpace(token))
		case token[0] == ']':
			counted = counted || endsWith(out, "...")
			out = append(out, ']')
		case token[0] != '{' || endsWithWord(out, "struct") || endsWithWord(out, "interface"):
			out = append(out, token...)
		case counted:
			out, counted = append(out, '{'), false
		default:
			out, end = append(out, "{}"...), blockEnd(src, i)
		}
		i = end
	}
	return out
}

// significant marks the braces, and the bytes that start something in which braces do not count.
var significant = [256]bool{'{': true, '}': true, '/': true, '"': true, '\'': true, '`': true}

// tokenEnd returns the end of the comment or literal that starts at i, or else i+1.
func tokenEnd(src []byte, i int) int {
	switch quote := src[i]; {
	case quote == '`':
		return after(src, i+1, "`")
	case quote == '"' || quote == '\'':
		for i++; i < len(src) && src[i] != quote && src[i] != '\n'; i++ {
			if src[i] == '\\' {
				i++
			}
		}
	case bytes.HasPrefix(src[i:], []byte("//")):
		return after(src, i+2, "\n")
	case bytes.HasPrefix(src[i:], []byte("/*")):
		return after(src, i+2, "*/")
	}
	return min(i+1, len(src))
}

// blockEnd returns the offset after the brace that closes the one at i.
func blockEnd(src []byte, i int) int {
	for depth := 0; i < len(src); {
		if !significant[src[i]] {
			i++
			continue
		}
		switch src[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
		i = tokenEnd(src, i)
	}
	return len(src)
}

func after(src []byte, from int, delimiter string) int {
	if i := bytes.Index(src[from:], []byte(delimiter)); i >= 0 {
		return from + i + len(delimiter)
	}
	return len(src)
}

// commentSpace returns what a comment counts as in the grammar.
func commentSpace(comment []byte) byte {
	if bytes.IndexByte(comment, '\n') >= 0 {
		return '\n'
	}
	return ' '
}

func trimSpace(text []byte) []byte { return bytes.TrimRight(text, " \t\r\n") }

func endsWith(text []byte, suffix string) bool {
	return bytes.HasSuffix(trimSpace(text), []byte(suffix))
}

func endsWithWord(text []byte, word string) bool {
	before, ok := bytes.CutSuffix(trimSpace(text), []byte(word))
	if !ok || len(before) == 0 {
		return ok
	}
	c := before[len(before)-1]
	return c < 0x80 && c != '_' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
}
