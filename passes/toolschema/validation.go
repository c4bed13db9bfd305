package toolschema

import (
	"cmp"

	"github.com/mcplint/mcplint/internal/model"
)

// checkValidation reports each server or call through which a tool gets unchecked arguments.
func checkValidation(found *faults, program *model.Program) {
	for _, tool := range program.Tools {
		properties, all := tool.Input.Properties()
		if tool.Validated || tool.Input == nil || all && len(properties) == 0 || tool.Call != nil && tool.Call.CallsValidator {
			continue
		}
		for _, r := range tool.Registrations {
			f := fault{
				check: unvalidated, tool: tool, pos: cmp.Or(r.Pos, tool.Pos), help: tool.HowToValidate,
				problem: "nothing checks its arguments against its schema, so types, enums and limits are only advice",
			}
			switch {
			case r.Server == nil && (tool.ByServer || program.Scope == model.PackageScope):
				continue // the program knows
			case r.Server != nil && r.Server.Validates:
				continue
			case tool.ByServer:
				f.pos = r.Server.Pos
			}
			*found = append(*found, f)
		}
	}
}
