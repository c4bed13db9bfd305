package approvalgate

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

func checkPermission(pass *rule.Pass, c *model.Contract) {
	for _, permission := range c.Permissions {
		f := finding.Finding{
			Pos: c.Pos, Tool: c.Name, Subject: permission.Text,
			Help: "export a constant from the module that owns the data, and use that",
		}
		if permission.InSpec {
			f.Pos = permission.Pos
		} else if permission.Pos.IsValid() {
			f.Notes = []finding.Note{{Pos: permission.Pos, Message: "the permission is given here"}}
		}
		switch fault := looseness(permission); {
		case !permission.Known:
		case permission.Text == pass.Model.Layer.Public:
			f.Message = c.Label() + " has the public permission, so no grant or token scope can withhold it"
			pass.Report(publicPermission, f)
		case permission.Text == "":
			f.Message = c.Label() + " has no permission"
			pass.Report(loosePermission, f)
		case fault != "":
			f.Message = fmt.Sprintf("%s has the permission %q, which %s; only a module can say what guards its data", c.Label(), permission.Text, fault)
			pass.Report(loosePermission, f)
		}
	}
}

// looseness tells why a permission is not a constant that a module exports, or returns "".
func looseness(p model.Permission) string {
	switch {
	case p.Constant == "":
		return "is not a named constant"
	case p.Home == nil:
		return "" // a dependency exports it
	case p.HomeRole == model.UseCaseRole:
		return "is declared in the use-case package " + p.Home.Name
	case p.HomeRole == model.AdapterRole:
		return "is declared in the adapter " + p.Home.Name
	case !token.IsExported(p.Constant) || !slices.ContainsFunc(p.Home.Decls, func(d summary.Decl) bool { return d.Name == p.Constant }):
		return "package " + p.Home.Name + " does not export"
	}
	return ""
}
