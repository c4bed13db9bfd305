package tooloutput

import (
	"fmt"
	"go/ast"
	"path"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// resultFix turns "return nil, err" into a return of an error result with the same text.
func resultFix(tool *model.Tool, exit model.ProtocolError) *finding.Fix {
	at := srcedit.Of(tool.Model).At(exit.Pos)
	stmt := srcedit.Innermost[*ast.ReturnStmt](at)
	// Another function than the SDK's may be what calls a helper, and rely on its error.
	if stmt == nil || at.Position(stmt) != exit.Pos || !exit.Direct || len(stmt.Results) != 2 || at.Text(stmt.Results[0]) != "nil" {
		return nil
	}
	pkg, result := summary.PackageOf(tool.SDK.Result), tool.SDK.ErrorResult
	qualifier, imported := at.Qualifier(pkg, path.Base(pkg))
	err := at.Text(stmt.Results[1])
	switch stmt.Results[1].(type) {
	case *ast.Ident, *ast.CallExpr, *ast.SelectorExpr:
	default:
		return nil
	}
	if !imported || result == "" {
		return nil
	}
	return srcedit.Fix(exit.Pos, "Return an error result", at.Replace(stmt, "return "+fmt.Sprintf(result, qualifier, err+".Error()")+", nil"))
}
