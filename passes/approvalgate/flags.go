package approvalgate

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
)

func checkFlags(pass *rule.Pass, c *model.Contract) {
	if !c.NeedsApproval.Is(false) {
		return
	}
	field := pass.Model.Layer.Field("NeedsApproval")
	report := func(check *rule.Check, why string) {
		pass.Report(check, finding.Finding{
			Pos: c.Pos, Tool: c.Name, Fix: needApproval(pass.Model, c, field), Help: "set " + field + ": true",
			Message: fmt.Sprintf("%s %s but does not set %s; an agent could run it without asking the user", c.Label(), why, field),
		})
	}
	if c.Destructive.Is(true) {
		report(destructive, "is destructive")
	} else if verb := verbIn(c.Name, pass.Settings.HardToUndo); verb != "" && c.ReadOnly.Is(false) {
		report(hardToUndo, fmt.Sprintf("has %q in its name", verb))
	}
}

// verbIn returns the first of the verbs that name holds as whole words.
func verbIn(name string, verbs []string) string {
	if verbs == nil {
		verbs = names.HardToUndo
	}
	spaced := func(s string) string { return " " + strings.Join(words.Split(s), " ") + " " }
	if i := slices.IndexFunc(verbs, func(verb string) bool { return strings.Contains(spaced(name), spaced(verb)) }); i >= 0 {
		return verbs[i]
	}
	return ""
}

// needApproval edits only a Spec that is written in the contract's own call, since others may share any other.
func needApproval(m *model.Program, c *model.Contract, field string) *finding.Fix {
	at := srcedit.Of(m).At(c.Literal)
	inCall := slices.ContainsFunc(at.Path(), func(node ast.Node) bool {
		_, isCall := node.(*ast.CallExpr)
		return isCall && at.Position(node) == c.Pos
	})
	if !inCall {
		return nil
	}
	return srcedit.Fix(c.Pos, "Set "+field, at.SetField("", field, "true"))
}
