package unguardedroute

import (
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var (
	otherRoute = &rule.Check{
		Name: "other-route", Severity: finding.Error, Scope: model.ProgramScope, CWE: 288,
		Summary: "a web route runs a capability or a tool's handler with no guard",
	}
	namedViewer = &rule.Check{
		Name: "named-viewer", Severity: finding.Error, Scope: model.ProgramScope, CWE: 290,
		Summary: "a web route runs a capability for a viewer that the request itself names",
	}
	skipsCapability = &rule.Check{
		Name: "skips-capability", Severity: finding.Error, Scope: model.ProgramScope, House: true, CWE: 862,
		Summary: "a web route calls a module's method that a capability wraps",
	}
)

func reportWebRoutes(pass *rule.Pass) {
	isGuarded := slices.ContainsFunc(pass.Model.Endpoints, func(e *model.Endpoint) bool {
		return e.Guard.State == model.Guarded || e.Guard.State == model.Conditional
	})
	var open []model.WebRoute
	for _, w := range pass.Model.WebRoutes {
		switch w.Fault {
		case model.NamedViewer:
			pass.Report(namedViewer, aboutWeb(w, "take the viewer from a credential that a guard has verified",
				"runs %s for a viewer made from %q in the request; anyone can name any user", w.What, w.Part))
		case model.SkipsCapability:
			pass.Report(skipsCapability, aboutWeb(w, "run the capability",
				"calls %s itself, and so skips the permission of %s", w.What, w.Part))
		case model.NoGuard:
			if isGuarded || w.Listener.Is(model.EveryInterface) {
				open = append(open, w)
			}
		}
	}
	// One missing middleware opens a whole group.
	for len(open) > 0 {
		first, all := open[0], len(open)
		open = slices.DeleteFunc(open, func(w model.WebRoute) bool {
			return w.Site.Pos == first.Site.Pos && w.Group == first.Group && w.Group.IsValid() || w.Name == first.Name
		})
		others := ""
		if more := all - len(open) - 1; more > 0 {
			others = fmt.Sprintf("(and %d more) ", more)
		}
		pass.Report(otherRoute, aboutWeb(first, addGuard, "%sruns %s with no guard; anyone who can connect can do what the tool does", others, first.What))
	}
}

func aboutWeb(w model.WebRoute, help, format string, args ...any) finding.Finding {
	return finding.Finding{Pos: w.Pos, Subject: w.Name, Message: w.Label() + " " + fmt.Sprintf(format, args...), Help: help, Path: rule.Path(w.Site, w.What)}
}
