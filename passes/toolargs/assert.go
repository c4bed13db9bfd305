package toolargs

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/argument"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

func checkAssertions(h *argument.Handler, tally *rule.Tally) {
	note := func(check *rule.Check, a argument.Assertion, site flow.Site, problem, help string) {
		subject := spell(a.Keys)
		if site.Frame == a.Frame && a.InHelper() {
			subject = a.Frame.Func.Name // it has the one fault for all arguments
		}
		tally.Add(check, h.Tool, site.Pos(), subject, func(who string) finding.Finding {
			return finding.Finding{
				Message: fmt.Sprintf("%s asserts %s to be %s%s", who, label(a.Keys), a.Type, problem),
				Help:    help,
				Path:    rule.Path(a.Site, ".("+a.Type.String()+")"),
			}
		})
	}
	impossible, unchecked := h.Assertions()
	for _, a := range impossible {
		outcome := "it panics"
		if a.CommaOK {
			outcome = "the value is never used"
		}
		note(impossibleType, a, a.TypeChosen(), ", but JSON decodes it as "+a.Decoded+", so "+outcome,
			"assert "+a.Decoded+" and convert, or decode the arguments into a struct")
	}
	for _, a := range unchecked {
		note(uncheckedAssertion, a, a.Site, " without a check; a caller can make it panic",
			"use the form v, ok := x.(T), and return an error result if it fails")
	}
}

// label names a value by its keys, as in `argument "filter.tags[]"`.
func label(keys []string) string {
	switch {
	case len(keys) == 0:
		return "its arguments"
	case keys[0] == flow.Hole:
		return "an argument"
	}
	return "argument " + strconv.Quote(spell(keys))
}

func spell(keys []string) string {
	return strings.NewReplacer("."+flow.Hole, "[]", flow.Hole, "*").Replace(strings.Join(keys, "."))
}
