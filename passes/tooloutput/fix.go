package tooloutput

import (
	"fmt"
	"go/ast"
	"path"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
)

// resultFix turns "return nil, err" into a return of an error result with the same text.
func resultFix(tool *surface.Tool, exit surface.ProtocolError) *finding.Fix {
	at := srcedit.Of(tool.Model).At(exit.Pos())
	stmt := srcedit.Innermost[*ast.ReturnStmt](at)
	// Another function than the SDK's may be what calls a helper, and rely on its error.
	if stmt == nil || at.Position(stmt) != exit.Pos() || !exit.Fails || len(stmt.Results) != 2 || at.Text(stmt.Results[0]) != "nil" || !exit.Outermost() {
		return nil
	}
	pkg, result := tool.SDK.ErrorResult()
	qualifier, imported := at.Qualifier(pkg, path.Base(pkg))
	err := at.Text(stmt.Results[1])
	switch stmt.Results[1].(type) {
	case *ast.Ident, *ast.CallExpr, *ast.SelectorExpr:
	default:
		return nil
	}
	if !imported {
		return nil
	}
	return srcedit.Fix(exit.Pos(), "Return an error result", at.Replace(stmt, "return "+fmt.Sprintf(result, qualifier, err+".Error()")+", nil"))
}
