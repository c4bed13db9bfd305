package toolargs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/inspect/argument"
	"github.com/mcplint/mcplint/internal/inspect/schema"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

func checkUnread(handlers []*argument.Handler, tally *rule.Tally) {
	ignored := map[*argument.Handler][]schema.Member{}
	right := map[place]bool{} // declarations that some tool has a use for
	for _, h := range handlers {
		ignored[h] = h.Unread()
		properties, _ := h.InputSchema().Properties()
		for _, p := range properties {
			if !slices.Contains(ignored[h], p) {
				right[place{p.Value.Pos, p.Name}] = true
			}
		}
	}
	for _, h := range handlers {
		for _, p := range ignored[h] {
			pos := p.Value.Pos
			switch shared := right[place{pos, p.Name}]; {
			case p.Value.Maybe, strings.HasPrefix(p.Name, "_"): // a placeholder for clients that want a property
				continue
			case shared && p.Value.Field != nil: // tools that share a struct may each need only part of it
				continue
			case shared || !pos.IsValid():
				pos = h.Pos
			}
			tally.Add(unread, h.Tool, pos, p.Name, func(who string) finding.Finding {
				return finding.Finding{
					Message: fmt.Sprintf("%s declares argument %q but never reads it; what the model sends is silently ignored", who, p.Name),
					Help:    "use it, or remove it from the schema",
				}
			})
		}
	}
}
