package approvalgate

import (
	"cmp"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// checkRoutes names no tool, so that a helper which many handlers share is one finding.
func checkRoutes(pass *rule.Pass) {
	for _, approval := range pass.Model.Approvals {
		if !approval.Unseen {
			pass.Report(allowAll, alwaysYes(pass.Model, approval))
		}
	}
}

func alwaysYes(m *model.Program, approval model.Approval) finding.Finding {
	name := cmp.Or(approval.Name, "an approval")
	f := finding.Finding{
		Pos: approval.Pos, Subject: name, Help: "use ElicitationApproval, which asks the user, or DenyAll",
		Message: "an MCP route provides " + name + ", which says yes to everything; an agent could run what needs approval without asking the user",
	}
	switch {
	case approval.Used.IsValid() && m.PackageAt(approval.Used) == m.PackageAt(f.Pos):
		f.Pos = approval.Used
	case approval.Used.IsValid():
		// Another package may rightly hand it to a web page too, so the route is what has to change.
		f.Notes = []finding.Note{{Pos: approval.Used, Message: "it comes from here"}}
	case approval.Declared.IsValid():
		f.Notes = []finding.Note{{Pos: approval.Declared, Message: "it is declared here"}}
	}
	return f
}
