package access

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A placeholder is one use of a parameter in a statement.
type placeholder struct {
	index int    // of its argument, from 0
	name  string // if it is bound by name
	// start and end enclose the condition that it is part of. They are equal if it is part of none.
	start, end int
}

type sqlToken struct {
	text       string // in upper case
	start, end int
}

var sqlTokens = regexp.MustCompile(`(?s)--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|` + "`[^`]*`" + `|::|\?\d*|\$\d+|[:@$]?[\pL_][\pL\d_.]*|\d+|\S`)

func tokenize(query string) []sqlToken {
	var tokens []sqlToken
	for _, span := range sqlTokens.FindAllStringIndex(query, -1) {
		if text := query[span[0]:span[1]]; !strings.HasPrefix(text, "--") && !strings.HasPrefix(text, "/*") {
			tokens = append(tokens, sqlToken{strings.ToUpper(text), span[0], span[1]})
		}
	}
	return tokens
}

func placeholders(query string) []placeholder {
	var found []placeholder
	tokens, next := tokenize(query), 0
	for i, token := range tokens {
		sigil, rest := token.text[0], token.text[1:]
		if token.text != "?" && (rest == "" || rest == ":" || !strings.ContainsRune("?$:@", rune(sigil))) {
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
		p.start, p.end = conditionAround(tokens, i)
		found = append(found, p)
	}
	return found
}

var (
	conditionClauses = []string{"WHERE", "ON", "HAVING"}
	otherClauses     = []string{
		"SELECT", "FROM", "JOIN", "INNER", "LEFT", "RIGHT", "FULL", "CROSS", "GROUP", "ORDER", "LIMIT", "OFFSET", "FETCH", "FOR",
		"UNION", "INTERSECT", "EXCEPT", "SET", "VALUES", "RETURNING", "WINDOW", "DO", "CALL", "EXEC", ";",
	}
	connectives = []string{"AND", "OR", "WHEN", "THEN", "ELSE", "END", ","}
	comparisons = []string{"=", "<", ">", "IN", "LIKE", "ILIKE", "IS"}
)

// conditionAround returns the bytes of the smallest comparison around token i, if that selects rows.
// Text with no clause at all is a condition, as query builders take them.
func conditionAround(tokens []sqlToken, i int) (start, end int) {
	if !selectsRows(tokens, i) {
		return 0, 0
	}
	first, last := i, i
	for {
		first, last = extend(tokens, first, -1), extend(tokens, last, +1)
		if slices.ContainsFunc(tokens[first:last+1], func(t sqlToken) bool { return slices.Contains(comparisons, t.text) }) {
			return tokens[first].start, tokens[last].end
		}
		// It is an operand in brackets, as in "id IN (?, ?)" or "lower(?)".
		if first, last = bracket(tokens, first, -1), bracket(tokens, last, +1); first < 0 || last < 0 {
			return 0, 0
		}
	}
}

func selectsRows(tokens []sqlToken, i int) bool {
	for depth := 0; i >= 0; i-- {
		switch text := tokens[i].text; {
		case text == ")":
			depth++
		case text == "(":
			depth = max(0, depth-1)
		case depth == 0 && slices.Contains(conditionClauses, text):
			return true
		case depth == 0 && slices.Contains(otherClauses, text):
			return false
		}
	}
	return true
}

// extend returns the furthest token in a direction that belongs to the same term as token i.
func extend(tokens []sqlToken, i, step int) int {
	for depth := 0; i+step >= 0 && i+step < len(tokens); i += step {
		text := tokens[i+step].text
		ends := slices.Contains(connectives, text) || slices.Contains(conditionClauses, text) || slices.Contains(otherClauses, text)
		if depth += nesting(text) * step; depth < 0 || depth == 0 && ends {
			break
		}
	}
	return i
}

// bracket returns the nearest bracket in a direction that encloses token i, or -1.
func bracket(tokens []sqlToken, i, step int) int {
	depth := 0
	for i += step; i >= 0 && i < len(tokens); i += step {
		if depth += nesting(tokens[i].text) * step; depth < 0 {
			return i
		}
	}
	return -1
}

func nesting(token string) int {
	switch token {
	case "(":
		return 1
	case ")":
		return -1
	}
	return 0
}
