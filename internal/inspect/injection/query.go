package injection

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
)

// examineQuery judges an argument in SQL or another query.
func (e *exam) examineQuery() {
	shape, ok := e.shape()
	if !ok {
		return
	}
	l, text, dresses := e.sink.language, shape.text(), e.dresses()
	var attacks []string
	for at := range places(text, first) {
		switch quote := l.quoteAt(text[:at], !l.isSQL); {
		case quote == 0 && e.isWholeQuery(text[:at], text[at+len(first):]):
			if len(dresses) > 0 {
				e.noteChoice(model.ChosenQuery, e.changeOfData(text[:at]))
			}
			return
		case l == ldap:
			attacks = append(attacks, first+")("+second)
		case quote == 0:
			attacks = append(attacks, first+" ("+second+")")
		case quote == '[':
			attacks = append(attacks, first+"] "+second)
		case quote != '-' && quote != '*':
			attacks = append(attacks, first+string(quote)+" "+second, first+`\`+string(quote)+" "+second)
		}
	}
	e.escapes(model.FromQuery, l.name, dressed(dresses, attacks...), e.leavesValue)
}

// leavesValue reports whether the second word of a hostile text has become part of the query itself, however backslashes may be read.
func (e *exam) leavesValue(a arrival) bool {
	l, text := e.sink.language, a.text()
	for at := range places(text, second) {
		before := strings.TrimRight(text[:at], " ")
		isQuoted := func(backslashes bool) bool { return l.quoteAt(before, backslashes) != 0 }
		followsMark := before != "" && strings.ContainsAny(before[len(before)-1:], "('\"`]")
		if followsMark && !slices.ContainsFunc(e.backslashes(), isQuoted) {
			return true
		}
	}
	return false
}

// backslashes tells whether a backslash may escape a quote, and whether it may not.
func (e *exam) backslashes() []bool {
	if !e.sink.language.isSQL {
		return []bool{true}
	}
	var ways []bool
	for _, driver := range e.library.Drivers(e.sink.call) {
		ways = append(ways, strings.Contains(driver, "mysql") || strings.Contains(driver, "clickhouse"))
	}
	if ways == nil {
		return []bool{true, false}
	}
	return ways
}

// narrows matches the fixed text of a query that sets a condition of its own.
var narrows = regexp.MustCompile(`(?i)\b(and|or)\b|[^=!<>]=[^=>]|\bwhere\b.*\bwhere\b`)

// isWholeQuery reports whether the text around an argument leaves all the choosing to it.
func (e *exam) isWholeQuery(before, after string) bool {
	l, isBare := e.sink.language, strings.Trim(before, " \t\n(") == ""
	switch {
	case l == clause:
		return false
	case isBare && (strings.TrimSpace(after) == "" || !narrows.MatchString(after)):
		return true
	case l == javaScript:
		return names.WholeQuery.Is(e.lastWord())
	}
	isOperand := strings.HasSuffix(strings.TrimSpace(before), "=") || strings.HasSuffix(strings.TrimSpace(before), ":") && l.name != "JSON"
	return names.WholeQuery.Is(e.lastWord()) && !isOperand && !narrows.MatchString(strings.ReplaceAll(before+" "+after, "1=1 AND", ""))
}

// changeOfData returns a statement that deletes, and that gets to a database which would run it, or "".
func (e *exam) changeOfData(before string) string {
	const deletes = "DELETE FROM " + first
	runsIt := strings.TrimSpace(before) == "" || explainsAndRuns.MatchString(before)
	if !runsIt || e.sink.call == nil || !e.isToChangeNothing() || !e.library.WouldChange(e.sink.call) {
		return ""
	}
	return e.change([]string{deletes, "WITH t AS (SELECT 1) " + deletes, "SELECT 1; " + deletes}, holds(deletes))
}

var explainsAndRuns = regexp.MustCompile(`(?i)^\s*EXPLAIN\b.*\bANALYZE\b`)
