package gap

import (
	"fmt"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// RuleName is the rule that lists the checks below. The engine reports them, as only it sees all the builds.
const RuleName = "unresolved"

// The checks.
var (
	Unbuilt = &rule.Check{
		Name: "build", Severity: finding.Warning, House: true, Scope: model.ModuleScope,
		Summary: "a file that a server could use is in no checked build",
	}
	Stale = &rule.Check{
		Name: "stale-gap", Severity: finding.Warning, Scope: model.ModuleScope,
		Summary: "the settings accept a gap that is not there",
	}
)

// Finding returns the gap as a finding, without its rule and check.
func (g *Gap) Finding() finding.Finding {
	return finding.Finding{Pos: g.Pos, Message: g.Message, Help: fmt.Sprintf("%s, or accept the gap %q under gaps", g.Help, g.Name())}
}

// StaleFinding returns the finding of [Stale] for an entry of the settings.
func StaleFinding(accepted config.Gap, settings *config.Settings) finding.Finding {
	file, line := settings.Locate(accepted.Name)
	return finding.Finding{
		Pos: summary.Position{File: file, Line: line, Col: 1}, Subject: accepted.Name,
		Message: fmt.Sprintf("the settings accept the gap %q, which is not there, so it could return unnoticed", accepted.Name),
		Help:    "remove the entry, or correct its name",
	}
}
