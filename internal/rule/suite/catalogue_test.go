package suite_test

import (
	"fmt"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var (
	listed   = &rule.Check{Name: "listed", Severity: finding.Warning, Scope: model.ProgramScope}
	unlinked = &rule.Check{Name: "unlinked", Severity: finding.Warning, Scope: model.ModuleScope}
)

// catalogue reports every tool of a program, and those that the module's catalogue
// has from libraries, so that cases can pin down the surface model.
var catalogue = &rule.Rule{Name: "catalogue", Checks: []*rule.Check{listed, unlinked}, Run: func(pass *rule.Pass) {
	for _, tool := range pass.Model.Tools {
		if tool.Model.Scope == model.ProgramScope {
			pass.Report(listed, entry(tool))
		} else {
			pass.Report(unlinked, entry(tool))
		}
	}
}}

// entry reads: name, the four hints (T, F, - for not sent, ? for unresolved), handler, and unresolved fields.
func entry(tool *model.Tool) finding.Finding {
	var hints strings.Builder
	for _, hint := range tool.Hints() {
		switch {
		case !hint.Known:
			hints.WriteByte('?')
		case !hint.Sent:
			hints.WriteByte('-')
		case hint.Value:
			hints.WriteByte('T')
		default:
			hints.WriteByte('F')
		}
	}
	handler := "none"
	if fn := tool.Handler; fn != nil {
		handler = fn.Name
	}
	message := strings.TrimSpace(fmt.Sprintf("%s %s %s %s", tool.Pattern(), &hints, handler, strings.Join(tool.Unresolved(), ",")))
	return finding.Finding{Pos: tool.Pos, Tool: tool.Name, Subject: hints.String(), Message: message}
}
