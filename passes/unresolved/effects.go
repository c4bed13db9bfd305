package unresolved

import (
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var unknownEffect = &rule.Check{
	Name: "effect", Severity: finding.Warning, House: true, Scope: surface.ProgramScope,
	Summary: "a tool that claims to be read-only or not destructive has an effect that cannot be worked out",
}

// checkEffects reports each call once, however many tools rest their claims on it.
func checkEffects(pass *rule.Pass) {
	if !pass.Enabled(unknownEffect) {
		return
	}
	var tally rule.Tally
	for _, t := range offers(pass.Model) {
		claim, refutedBy := claimOf(t)
		if claim == "" {
			continue
		}
		all := effect.OfTool(t)
		if all.Kind()&refutedBy != 0 || t.ReadOnly.Is(true) && all.Shortest((*effect.Effect).RunsGiven) != nil {
			continue // toolhints shows that the claim is false
		}
		for _, e := range all {
			matters := e.Counts()&effect.Unknown != 0 && (refutedBy&effect.Write != 0 || e.MayDelete())
			if !matters || isBlindSpot(pass.Model, e) || len(e.Stack()) == 0 {
				continue
			}
			fn := e.Stack()[len(e.Stack())-1].Func
			tally.Add(unknownEffect, t, e.Pos(), fn.Name, func(who string) finding.Finding {
				return describeUnknown(e, who+" claims to be "+claim)
			})
		}
	}
	tally.Report(pass)
}

// claimOf returns how harmless a tool says that it is, and the effects that would make that false.
// A contract that is destructive needs approval, so one that needs none makes the second claim.
func claimOf(t *surface.Tool) (claim string, refutedBy effect.Kind) {
	switch {
	case t.ReadOnly.Is(true):
		return "read-only", effect.Changes
	case t.Destructive.Is(false):
		return "not destructive", effect.Delete
	}
	return "", 0
}

// isBlindSpot reports whether an effect is own code out of sight, which the handler and limit checks report.
func isBlindSpot(m *surface.Model, e *effect.Effect) bool {
	c := e.Call
	if c == nil {
		return e.Lost
	}
	unboundMethod := c.Interface != nil && m.Machine.Own(c.Pkg) && c.Recv != "interface"
	return unboundMethod || c.Fn != nil && isLost(c.Fn)
}

func describeUnknown(e *effect.Effect, claim string) finding.Finding {
	f := finding.Finding{
		Message: claim + ", but the effect of " + e.What + " cannot be worked out",
		Help:    "make it plain in the code, or drop the claim; or review it and add an ignore comment",
		Path:    rule.Path(e.Site, e.What),
	}
	if e.Doubt != "" {
		f.Message += ": " + e.Doubt
	}
	if key := e.SettingsKey(); key != "" {
		f.Help = "make it plain in the code, or drop the claim; or review it, and say what " + key + " does under effects in the settings"
	}
	return f
}
