package unresolved

import (
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var unknownEffect = &rule.Check{
	Name: "effect", Severity: finding.Warning, House: true, Scope: model.ProgramScope,
	Summary: "a tool that claims to be read-only or not destructive has an effect that cannot be worked out",
}

// checkEffects reports each call once, however many tools rest their claims on it.
func checkEffects(pass *rule.Pass) {
	var tally rule.Tally
	for _, t := range offers(pass.Model) {
		claim, refutedBy := claimOf(t)
		if claim == "" {
			continue
		}
		runsGiven := slices.ContainsFunc(t.Effects, func(e *model.Effect) bool { return e.RunsGiven })
		if t.Effects.Kind()&refutedBy != 0 || t.ReadOnly.Is(true) && runsGiven {
			continue // toolhints shows that the claim is false
		}
		for _, e := range t.Effects {
			matters := e.Kind&model.Unknown != 0 && (refutedBy&model.Write != 0 || e.MayDelete)
			if !matters || e.BlindSpot || len(e.Calls) == 0 {
				continue // the handler and limit checks report own code that is out of sight
			}
			tally.Add(unknownEffect, t, e.Pos, e.Func(), func(who string) finding.Finding {
				return describeUnknown(e, who+" claims to be "+claim)
			})
		}
	}
	tally.Report(pass)
}

// claimOf returns how harmless a tool says that it is, and the effects that would make that false.
// A contract that is destructive needs approval, so one that needs none makes the second claim.
func claimOf(t *model.Tool) (claim string, refutedBy model.EffectKind) {
	switch {
	case t.ReadOnly.Is(true):
		return "read-only", model.Changes
	case t.Destructive.Is(false):
		return "not destructive", model.Delete
	}
	return "", 0
}

func describeUnknown(e *model.Effect, claim string) finding.Finding {
	f := finding.Finding{
		Message: claim + ", but the effect of " + e.What + " cannot be worked out",
		Help:    "make it plain in the code, or drop the claim; or review it and add an ignore comment",
		Path:    rule.Path(e.Site, e.What),
	}
	if e.Doubt != "" {
		f.Message += ": " + e.Doubt
	}
	if key := e.SettingsKey; key != "" {
		f.Help = "make it plain in the code, or drop the claim; or review it, and say what " + key + " does under effects in the settings"
	}
	return f
}
