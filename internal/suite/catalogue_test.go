package suite_test

import (
	"fmt"
	"strings"

	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/surface"
)

var listed = &rule.Check{Name: "listed", Severity: finding.Warning, Scope: surface.ProgramScope}

// catalogue reports every tool of a program, so that cases can pin down the
// surface model. A message reads: name, the four hints (T, F, - for not sent,
// ? for unresolved), handler, and unresolved fields.
var catalogue = &rule.Rule{Name: "catalogue", Checks: []*rule.Check{listed}, Run: func(pass *rule.Pass) {
	for _, tool := range pass.Model.Tools {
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
		if fn := tool.HandlerFunc(); fn != nil {
			handler = fn.Name
		}
		message := strings.TrimSpace(fmt.Sprintf("%s %s %s %s", tool.Pattern(), &hints, handler, strings.Join(tool.Unresolved(), ",")))
		pass.Report(listed, finding.Finding{Pos: tool.Pos, Tool: tool.Name, Subject: hints.String(), Message: message})
	}
}}
