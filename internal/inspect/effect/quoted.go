package effect

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/sqltoken"
)

// staysQuoted reports whether part i of an SQL text stands in quotes that it cannot close.
// It then picks a table or a value, and the statement does what it says.
func (l *Library) staysQuoted(c *flow.Call, text flow.Text, i int) bool {
	spelled, offset := text.String(), len(text[:i].String())
	tokens, spans := sqltoken.Split(spelled)
	at := slices.IndexFunc(spans, func(span sqltoken.Span) bool { return span.Start < offset && offset < span.End })
	if at < 1 {
		return false
	}
	quote, before := spelled[spans[at].Start:][:1], tokens[at-1]
	namesFunction := at+1 < len(tokens) && tokens[at+1] == "(" && !beforeNonFunctions[before]
	if !strings.ContainsAny(quote, "'\"`") || namesFunction {
		return false
	}
	readsBackslash := before == "E" || slices.ContainsFunc(l.driversOrAny(c), func(driver string) bool {
		isString := quote == "'" || quote == `"` && !beforeNames[before]
		return strings.Contains(driver, "clickhouse") || strings.Contains(driver, "mysql") && isString
	})
	return isDefused(c.Site, text[i], quote) && (!readsBackslash || isDefused(c.Site, text[i], `\`))
}

func (l *Library) driversOrAny(c *flow.Call) []string {
	if drivers := l.Drivers(c); drivers != nil {
		return drivers
	}
	return []string{"mysql"}
}

// isDefused reports whether a mark in the text v has been doubled, removed or refused by some point.
func isDefused(at flow.Site, v *flow.Value, mark string) bool {
	c := v.From()
	if c == nil || c.ID != "strings.ReplaceAll" {
		return isRefused(at, v, mark)
	}
	old, _ := c.Arg(1).Str()
	replacement, known := c.Arg(2).Str()
	onlyDefuses := known && len(old) == 1 && (replacement == old+old || replacement == "")
	return onlyDefuses && (old == mark || isDefused(at, c.Arg(0), mark))
}

// isRefused reports whether a point cannot be reached if the text v holds a mark.
func isRefused(at flow.Site, v *flow.Value, mark string) bool {
	holdsMark := &flow.World{OfRequest: true, Suppose: func(_ *flow.World, test *flow.Value) *flow.Value {
		c := test.From()
		if c == nil || c.Pkg != "strings" || !slices.Contains(c.Arg(0).Leaves(), v) {
			return nil
		}
		if sought, _ := c.Arg(1).Str(); c.Name == "ContainsAny" && strings.Contains(sought, mark) || c.Name == "Contains" && sought == mark {
			return flow.NewBool(true)
		}
		return nil
	}}
	return holdsMark.Holds(at.Cond) == flow.No
}
