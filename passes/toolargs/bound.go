package toolargs

import (
	"fmt"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

func checkBounds(t *model.Tool, tally *rule.Tally) {
	for _, bound := range t.Call.Arguments.NegativeBounds {
		tally.Add(uncheckedBound, t, bound.Pos, bound.Name, func(who string) finding.Finding {
			return finding.Finding{
				Message: fmt.Sprintf("%s sizes a slice by argument %q, and lets a negative one through; a caller can make it panic", who, bound.Name),
				Help:    "refuse a negative value, or raise it with max", Path: rule.Path(bound.Site, bound.Name),
			}
		})
	}
}
