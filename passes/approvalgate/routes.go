package approvalgate

import (
	"path"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// checkRoutes names no tool, so that a helper which many handlers share is one finding.
func checkRoutes(pass *rule.Pass) {
	if !pass.Enabled(allowAll) {
		return
	}
	for _, approval := range pass.Model.Approvals {
		for _, option := range approval.Value.Options(approval.Site.Cond) {
			if pass.Model.AlwaysApproves(option.Value) == flow.Yes {
				pass.Report(allowAll, alwaysYes(pass.Model, approval, option.Value))
			}
		}
	}
}

func alwaysYes(m *surface.Model, approval *surface.Approval, value *flow.Value) finding.Finding {
	f := finding.Finding{Pos: approval.Site.Pos(), Help: "use ElicitationApproval, which asks the user, or DenyAll"}
	leaf := value.Unbox()
	switch {
	case leaf.Kind == flow.Global:
		f.Subject = strings.TrimPrefix(path.Ext(leaf.Text), ".")
	case value.Type != nil && value.Type.Deref().Name != "":
		f.Subject = value.Type.Deref().Name
	default:
		f.Subject = "an approval"
	}
	f.Message = "an MCP route provides " + f.Subject + ", which says yes to everything; an agent could run what needs approval without asking the user"

	switch declared := m.Machine.Declaration(value.Type.Deref()); {
	case leaf.Kind == flow.Global && leaf.Origin != nil && leaf.Origin.Package == m.PackageAt(f.Pos):
		f.Pos = leaf.Origin.Pos()
	case leaf.Kind == flow.Global && leaf.Origin != nil:
		// Another package may rightly hand it to a web page too, so the route is what has to change.
		f.Notes = []finding.Note{{Pos: leaf.Origin.Pos(), Message: "it comes from here"}}
	case leaf.Kind == flow.Func && leaf.Sym.Body != nil && !leaf.Sym.Body.Wrapper:
		f.Notes = []finding.Note{{Pos: leaf.Sym.Body.Position(), Message: "it is declared here"}}
	case declared != nil:
		f.Notes = []finding.Note{{Pos: declared.Package().Position(declared.Pos), Message: "it is declared here"}}
	}
	return f
}
