package approvalgate

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/role"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

func checkPermission(pass *rule.Pass, roles *role.Roles, c *surface.Contract) {
	for _, permission := range c.Permission.Leaves() {
		f := finding.Finding{
			Pos: c.Pos, Tool: c.Name, Subject: permission.Text,
			Help: "export a constant from the module that owns the data, and use that",
		}
		if origin := permission.Origin; origin != nil && origin.Site() == c.Spec {
			f.Pos = origin.Pos()
		} else if origin != nil {
			f.Notes = []finding.Note{{Pos: origin.Pos(), Message: "the permission is given here"}}
		}
		switch {
		case permission.Kind == flow.String && permission.Text == pass.Model.Layer.Public:
			f.Message = c.Label() + " has the public permission, so no grant or token scope can withhold it"
			pass.Report(publicPermission, f)
		case permission.Kind == flow.Zero || permission.Kind == flow.String && permission.Text == "":
			f.Message = c.Label() + " has no permission"
			pass.Report(loosePermission, f)
		case permission.Kind == flow.String:
			if fault := looseness(pass.Model, roles, permission); fault != "" {
				f.Message = fmt.Sprintf("%s has the permission %q, which %s; only a module can say what guards its data", c.Label(), permission.Text, fault)
				pass.Report(loosePermission, f)
			}
		}
	}
}

// looseness tells why a permission is not a constant that a module exports, or returns "".
func looseness(m *surface.Model, roles *role.Roles, permission *flow.Value) string {
	if permission.Origin == nil || permission.Origin.Const.Name == "" || permission.Origin.Const.Text != permission.Text {
		return "is not a named constant"
	}
	id := permission.Origin.Const.Name
	dot := strings.LastIndexByte(id, '.')
	home, name := m.Package(id[:dot]), id[dot+1:]
	switch {
	case home == nil:
		return "" // a dependency exports it
	case roles.IsModule(home):
	case roles.IsUseCase(home):
		return "is declared in the use-case package " + home.Name
	default:
		return "is declared in the adapter " + home.Name
	}
	if !token.IsExported(name) || !slices.ContainsFunc(home.Decls, func(d summary.Decl) bool { return d.Name == name }) {
		return "package " + home.Name + " does not export"
	}
	return ""
}
