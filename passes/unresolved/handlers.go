package unresolved

import (
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/gap"
	"github.com/mcplint/mcplint/internal/summary"
)

var limit = &rule.Check{
	Name: "limit", Severity: finding.Warning, House: true, Scope: model.ProgramScope,
	Summary: "the evaluator reached a limit in start-up code, a request or a handler",
}

var limitChecks = []*rule.Check{limit, gap.Unbuilt, gap.Stale}

const findHelp = "bind it where start-up code can be followed; if a dependency supplies it, list that module under analyze in the settings"

// offers returns the tools, resources and prompts that clients can call.
func offers(m *model.Program) []*model.Tool {
	return slices.DeleteFunc(m.Offers(), func(t *model.Tool) bool { return !t.Registered() })
}

// blindSpots reports each place once, however many tools reach it.
type blindSpots struct {
	*rule.Pass
	seen       map[summary.Position]bool
	interfaces map[string]bool
}

func checkHandlers(pass *rule.Pass) {
	spots := blindSpots{pass, map[summary.Position]bool{}, map[string]bool{}}
	// The engine fails the run for each of these too. The finding adds the path.
	for _, g := range gap.Limits(pass.Model) {
		if _, accepted := g.Accepted(); !accepted {
			spots.report(limit, g.Site, g.Pos, g.Message, g.Finding().Help)
		}
	}
	for _, t := range offers(pass.Model) {
		if !t.Followed() {
			pass.Report(handler, finding.Finding{
				Pos: t.Pos, Tool: t.Name, Help: findHelp,
				Message: "cannot find the handler of " + t.Label() + ", so the rules cannot check what it does",
			})
			continue
		}
		spots.checkCalls(t)
	}
}

func (spots blindSpots) checkCalls(t *model.Tool) {
	for _, spot := range t.Call.BlindSpots {
		if spot.Kind != model.UnboundMethod || !spots.interfaces[spot.Interface] {
			spots.interfaces[spot.Interface] = true
			spots.report(handler, spot.Site, t.Pos, t.Label()+" "+describeSpot(spot)+", so the rules cannot check what that does", findHelp)
		}
	}
}

func describeSpot(spot model.BlindSpot) string {
	switch spot.Kind {
	case model.LostCapability:
		return "runs a capability that cannot be found"
	case model.LostFunction:
		return "calls a function value that cannot be found"
	case model.UnboundMethod:
		return "calls " + spot.What + ", of which no implementation is in sight"
	default:
		return "reaches a place where " + spot.What
	}
}

func (spots blindSpots) report(check *rule.Check, site model.Site, fallback summary.Position, message, help string) {
	f := finding.Finding{Pos: fallback, Message: message, Help: help}
	if len(site.Calls) > 0 && site.Pos.IsValid() {
		f.Pos, f.Subject, f.Path = site.Pos, site.Func(), rule.Path(site, "?")
	}
	if f.Pos.IsValid() && !spots.seen[f.Pos] {
		spots.seen[f.Pos] = true
		spots.Report(check, f)
	}
}
