package toolschema

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

// checkValidation reports the server or the call through which a tool gets unchecked arguments.
func checkValidation(found *faults, tool *surface.Tool) {
	if properties, all := tool.InputSchema().Properties(); tool.Validated() || tool.InputSchema() == nil || all && len(properties) == 0 {
		return
	}
	if tool.Run != nil && slices.ContainsFunc(tool.Run.Calls, func(c *flow.Call) bool { return validates(c.Pkg, c.Name) }) {
		return
	}
	for _, r := range tool.Registrations {
		f := fault{
			check: unvalidated, tool: tool, pos: r.Pos(), help: tool.HowToValidate(),
			problem: "nothing checks its arguments against its schema, so types, enums and limits are only advice",
		}
		switch {
		case r.Server == nil && (tool.ValidatedByServer() || tool.Model.Scope == surface.PackageScope):
			continue // the program knows
		case r.Server != nil && (r.Server.Validates || slices.ContainsFunc(r.Server.Middleware, middlewareValidates)):
			continue
		case tool.ValidatedByServer():
			f.pos = r.Server.Pos
		}
		*found = append(*found, f)
	}
}

// validates reports whether a function belongs to a JSON Schema or struct validator.
func validates(pkg, name string) bool {
	return strings.Contains(pkg, "jsonschema") && strings.HasPrefix(name, "Validate") ||
		strings.Contains(pkg, "go-playground/validator") && strings.HasPrefix(name, "Struct") ||
		strings.Contains(pkg, "kin-openapi") && name == "VisitJSON"
}

// middlewareValidates reports whether the package of a middleware calls a validator.
func middlewareValidates(middleware *flow.Value) bool {
	return slices.ContainsFunc(middleware.Leaves(), func(fn *flow.Value) bool {
		return fn.Kind == flow.Func && fn.Sym.Body != nil &&
			slices.ContainsFunc(fn.Sym.Body.Package().Callees, func(c *summary.Callee) bool { return validates(c.Pkg, c.Name) })
	})
}
