package toolschema

import (
	"cmp"

	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/inspect/argument"
)

// checkValidation reports each server or call through which a tool gets unchecked arguments.
func checkValidation(found *faults, model *surface.Model) {
	validates := map[*surface.Server]bool{}
	for _, s := range model.Servers {
		validates[s] = s.Validates || slices.ContainsFunc(model.Passages(s), func(p surface.Passage) bool { return argument.CallsValidator(p.Call.Run) })
	}
	for _, tool := range model.Tools {
		properties, all := tool.InputSchema().Properties()
		if tool.Validated() || tool.InputSchema() == nil || all && len(properties) == 0 || argument.CallsValidator(tool.Run) {
			continue
		}
		for _, r := range tool.Registrations {
			f := fault{
				check: unvalidated, tool: tool, pos: cmp.Or(r.Pos(), tool.Pos), help: tool.HowToValidate(),
				problem: "nothing checks its arguments against its schema, so types, enums and limits are only advice",
			}
			switch {
			case r.Server == nil && (tool.ValidatedByServer() || model.Scope == surface.PackageScope):
				continue // the program knows
			case validates[r.Server]:
				continue
			case tool.ValidatedByServer():
				f.pos = r.Server.Pos
			}
			*found = append(*found, f)
		}
	}
}
