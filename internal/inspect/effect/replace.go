package effect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
)

// settleDeletes takes a delete for a mere write if nothing is lost by it.
func (r *reader) settleDeletes() {
	for i, e := range r.all {
		if e.Medium == model.Database && e.Kind&model.Delete != 0 && (relinks(e, r.all[i:]) || isOfNewRecord(e, r.all[:i])) {
			e.Kind = e.Kind&^model.Delete | model.Write
		}
	}
}

func relinks(e *Effect, later Effects) bool {
	return len(e.statements) == 1 && slices.ContainsFunc(later, func(add *Effect) bool { return add.statement != nil && e.statement.isRelinkedBy(*add.statement) })
}

// isRelinkedBy reports whether s clears some rows that only link records, as a note and its tags, and a later statement adds them anew.
func (s *Statement) isRelinkedBy(later Statement) bool {
	clearsSome := s.Verb == "DELETE" && strings.Contains(strings.ToUpper(s.Text), "WHERE")
	return clearsSome && later.Verb == "INSERT" && later.Table == s.Table && onlyLinks(later.Columns)
}

func onlyLinks(columns []string) bool {
	return len(columns) > 1 && !slices.ContainsFunc(columns, func(column string) bool {
		return !names.LinkColumn[words.Last(column)]
	})
}

// isOfNewRecord reports whether a delete selects by an id that the run has just got for a new record, which has nothing yet to lose.
func isOfNewRecord(e *Effect, earlier Effects) bool {
	if e.statement != nil && (e.statement.Verb != "DELETE" || !onlyEquates.MatchString(e.statement.Text)) {
		return false
	}
	isNew := func(v *flow.Value) bool {
		return slices.ContainsFunc(earlier, func(add *Effect) bool { return add.Adds && isGivenBy(add.Call, v) })
	}
	for _, c := range append(chain(e.Call.Receiver()), e.Call) {
		if c != e.Call && (c.Name != "Where" || !onlyEquates.MatchString("WHERE "+c.Arg(0).Unbox().Text)) {
			continue
		}
		for _, param := range c.Params() {
			if param.Kind == flow.List && slices.ContainsFunc(c.Items(param), func(item flow.Item) bool { return isNew(item.Value) }) {
				return true
			}
		}
	}
	return false
}

// onlyEquates matches a condition that is nothing but columns that equal parameters.
var onlyEquates = regexp.MustCompile(`(?i)\bWHERE(\s+[\w."]+\s*=\s*[$?]\d*(\s+AND)?)+[\s;]*$`)

// isGivenBy reports whether v is an id that a call has answered with, whatever else it may be before that.
func isGivenBy(c *flow.Call, v *flow.Value) bool {
	if tidier := v.Unbox().From(); tidier != nil && tidier.ID == "strings.TrimSpace" {
		v = tidier.Arg(0)
	}
	leaves := slices.DeleteFunc(slices.Clone(v.Leaves()), (*flow.Value).Scalar)
	return len(leaves) > 0 && !slices.ContainsFunc(leaves, func(leaf *flow.Value) bool {
		if leaf.Kind == flow.Setting && len(leaf.Args) == 2 {
			leaf = leaf.Args[1] // a field that the call has filled in
		}
		if leaf.Kind == flow.Field && !strings.EqualFold(leaf.Text, "id") {
			return true
		}
		for leaf.Kind != flow.Result && len(leaf.Args) == 1 {
			leaf = leaf.Args[0]
		}
		return leaf.From() == nil || leaf.From() != c && leaf.From().Receiver().From() != c
	})
}
