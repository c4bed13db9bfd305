// Package nohandrolledsurface checks that every tool and resource comes from a contract.
package nohandrolledsurface

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

//go:embed doc.md
var doc string

var (
	handMadeTool = &rule.Check{
		Name: "tool", Severity: finding.Error, House: true,
		Summary: "a tool is built or registered straight on an SDK",
	}
	handMadeResource = &rule.Check{
		Name: "resource", Severity: finding.Error, House: true,
		Summary: "a resource is built or registered straight on an SDK",
	}
)

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name:    "nohandrolledsurface",
	Summary: "tools and resources come only from contracts",
	Doc:     doc,
	Checks:  []*rule.Check{handMadeTool, handMadeResource},
	Run:     run,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	m := pass.Model
	for _, t := range slices.Concat(m.Tools, m.Others, m.Unlinked) {
		if t.SDK.Name == model.Adapter || t.Kind == model.KindPrompt {
			continue
		}
		check, maker := handMadeTool, m.Layer.ToTool[strings.LastIndexByte(m.Layer.ToTool, '.')+1:]
		if t.Kind == model.KindResource {
			check, maker = handMadeResource, m.Layer.Field("ToResource")
		}
		if pos, how := offence(m, t); pos.IsValid() {
			pass.Report(check, finding.Finding{
				Pos: pos, Tool: t.Name, Subject: t.Pattern(),
				Message: t.Label() + " is " + how + " straight on the SDK, so no contract states its permission, approval and schemas",
				Help:    "define a contract and pass it to " + maker + ", or list the package under allow-hand-rolled in the settings",
			})
		}
	}
}

// offence returns where t is built or else registered outside the packages that may do so, if it is.
func offence(m *model.Program, t *model.Tool) (pos summary.Position, how string) {
	allowed := func(pkg string) bool { return m.Layer.Owns(pkg) || m.Settings.Matches(m.Settings.AllowHandRolled, pkg) }
	allowedAt := func(pos summary.Position) bool { return m.PackageAt(pos) != nil && allowed(m.PackageAt(pos).Path) }
	if !allowedAt(t.Pos) && !allowedAt(t.Built) {
		return t.Pos, "built"
	}
	for _, registration := range t.Registrations {
		if !slices.ContainsFunc(registration.Through, allowed) {
			return registration.Pos, "registered"
		}
	}
	return summary.Position{}, ""
}
