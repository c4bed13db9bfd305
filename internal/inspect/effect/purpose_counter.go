package effect

import (
	"go/token"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
)

// asCounter recognises an update that only counts or dates an access.
func (c change) asCounter() Purpose {
	var counts bool
	switch {
	case c.store != nil:
		named := names.Accessed.Any(c.place.name) || names.Tally.Any(c.place.name) || c.callers.counter
		counts = named && !c.deletes() && (isTallied(c.store.Value) || c.isClock(c.store.Value))
	case c.statement != nil:
		counts = len(c.statement.assignments) > 0 && !slices.ContainsFunc(c.statement.assignments, c.storesData)
	case c.Medium == model.Database && strings.HasPrefix(c.Call.Name, "Update"):
		column, _ := c.Call.Arg(0).Str()
		expression := c.Call.Arg(1).From()
		adds := expression != nil && strings.Contains(expression.Arg(0).Text, "+") && !c.Call.Arg(1).Has(flow.FromInput)
		counts = namesAccess(column) && (adds || c.isClock(c.Call.Arg(1)))
	case c.Medium == model.Database && words.Last(c.Call.Name) == "incr":
		counts = !c.fresh && (names.Accessed.Any(c.place.name) || names.Log.Any(c.place.name) || c.callers.counter)
	}
	if counts {
		return Counting
	}
	return ""
}

// isTallied reports whether a number is a constant, or a constant more than it was.
func isTallied(v *flow.Value) bool {
	return v.Kind == flow.Int || v.Kind == flow.Operation && v.Op == token.ADD && v.Args[1].Kind == flow.Int
}

// storesData reports whether an assignment does more than count or date an access.
func (c change) storesData(a assignment) bool {
	stamped := a.stamps()
	if args := c.Items(c.Call.Args[len(c.Call.Args)-1]); a.parameter >= 0 && a.parameter < len(args) {
		stamped = c.isClock(args[a.parameter].Value)
	}
	// In page_views or usage_stats, any column counts accesses.
	aboutAccess := namesAccess(a.column) || c.isTally() && names.Tally.In(a.column)
	return !aboutAccess || !a.increments() && !stamped
}

// isTally reports whether the place is named as page_views and usage_stats are.
func (c change) isTally() bool {
	name := c.place.name
	return names.Log.Any(name) || len(name) > 1 && names.Accessed.Any(name[1:])
}

// namesAccess reports whether a column is named as views, view_count and last_used_at are.
func namesAccess(column string) bool {
	said := words.Split(column)
	return len(said) == 1 && names.Visits[said[0]] || names.Accessed.Any(said) && names.Tally.Any(said)
}

func (c change) isClock(v *flow.Value) bool {
	now := c.Find(v, func(v *flow.Value) bool { return v.From() != nil && v.From().ID == "time.Now" })
	return now != nil && !v.Has(flow.FromInput)
}
