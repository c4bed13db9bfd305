package toolargs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

func checkUnread(tools []*model.Tool, tally *rule.Tally) {
	right := map[model.ArgumentPlace]bool{} // declarations that some tool has a use for
	for _, t := range tools {
		properties, _ := t.Input.Properties()
		for _, p := range properties {
			if !slices.Contains(t.Call.Arguments.Unread, p) {
				right[model.ArgumentPlace{Pos: p.Value.Pos, Name: p.Name}] = true
			}
		}
	}
	for _, t := range tools {
		for _, p := range t.Call.Arguments.Unread {
			pos := p.Value.Pos
			switch shared := right[model.ArgumentPlace{Pos: pos, Name: p.Name}]; {
			case p.Value.Maybe, strings.HasPrefix(p.Name, "_"): // a placeholder for clients that want a property
				continue
			case shared && p.Value.Field != nil: // tools that share a struct may each need only part of it
				continue
			case shared || !pos.IsValid():
				pos = t.Pos
			}
			tally.Add(unread, t, pos, p.Name, func(who string) finding.Finding {
				return finding.Finding{
					Message: fmt.Sprintf("%s declares argument %q but never reads it; what the model sends is silently ignored", who, p.Name),
					Help:    "use it, or remove it from the schema",
				}
			})
		}
	}
}
