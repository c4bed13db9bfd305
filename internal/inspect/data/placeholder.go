package data

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/inspect/sqltoken"
	"github.com/mcplint/mcplint/internal/knowledge/words"
)

// A placeholder is one use of a parameter in a statement.
type placeholder struct {
	index int    // of its argument, from 0
	name  string // if it is bound by name
	at    int    // where it stands
	// start and end enclose the condition that it is part of. They are equal if it is part of none.
	start, end int
}

func placeholders(query string) []placeholder {
	var found []placeholder
	tokens, spans := sqltoken.Split(query)
	next := 0
	for i, token := range tokens {
		sigil, rest := token[0], token[1:]
		if token == "$" && i+1 < len(tokens) && tokens[i+1] == words.Hole {
			start, end := conditionAround(tokens, spans, i)
			found = append(found, placeholder{index: -1, at: spans[i].Start, start: start, end: end}) // the code counts them
			continue
		}
		if token != "?" && (rest == "" || rest == ":" || !strings.ContainsRune("?$:@", rune(sigil))) {
			continue
		}
		p := placeholder{index: next}
		if n, err := strconv.Atoi(strings.TrimPrefix(rest, "P")); err == nil { // SQL Server writes @p1
			p.index = n - 1
		} else if earlier := slices.IndexFunc(found, func(q placeholder) bool { return rest != "" && q.name == rest }); earlier >= 0 {
			p = found[earlier]
		} else {
			p.name = rest
		}
		next = max(next, p.index+1)
		p.at = spans[i].Start
		p.start, p.end = conditionAround(tokens, spans, i)
		found = append(found, p)
	}
	return found
}

// conditionAround returns the bytes of the smallest comparison around token i, if that selects rows.
// Text with no clause at all is a condition, as query builders take them.
func conditionAround(tokens []string, spans []sqltoken.Span, i int) (start, end int) {
	if !selectsRows(tokens, i) {
		return 0, 0
	}
	endsTerm := func(token string) bool { return connectives[token] || conditionClauses[token] || otherClauses[token] }
	never := func(string) bool { return false }
	for first, last := i, i; first >= 0 && last < len(tokens); {
		first, last = sqltoken.Extend(tokens, first, -1, endsTerm), sqltoken.Extend(tokens, last, +1, endsTerm)
		if comparisons.Any(tokens[first : last+1]) {
			return spans[first].Start, spans[last].End
		}
		// It is an operand in brackets, as in "id IN (?, ?)" or "lower(?)".
		first, last = sqltoken.Extend(tokens, first, -1, never)-1, sqltoken.Extend(tokens, last, +1, never)+1
	}
	return 0, 0
}

func selectsRows(tokens []string, i int) bool {
	for depth := 0; i >= 0; i-- {
		switch text := tokens[i]; {
		case text == ")":
			depth++
		case text == "(":
			depth = max(0, depth-1)
		case depth == 0 && conditionClauses[text]:
			return true
		case depth == 0 && otherClauses[text]:
			return false
		}
	}
	return true
}
