package stdoutwrite

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// fix sends a write to stderr, where that can change nothing else. What start-up
// code prints may be meant for people who run other subcommands.
func fix(w model.Print, m *model.Program) *finding.Fix {
	at := srcedit.Of(m).At(w.Pos)
	var edit *finding.Edit
	switch expr := at.Expr().(type) {
	case *ast.BasicLit:
		if w.Kind == model.LoggerPrint && expr.Value == `"stdout"` {
			edit = at.Replace(expr, `"stderr"`)
		}
	case *ast.Ident:
		if expr.Name == "Stdout" && (w.Kind == model.LoggerPrint && onlyLogs(at, expr, w.LoggingCalls) || w.Kind == model.ChildPrint && setsField(at, expr)) {
			edit = at.Replace(expr, "Stderr")
		}
	case *ast.CallExpr:
		osName, imported := at.Qualifier("os", "os")
		fmtName, _ := at.Qualifier("fmt", "fmt")
		callee := at.Text(expr.Fun)
		if rest, ok := strings.CutPrefix(callee, fmtName+"Print"); ok && imported && w.Tool != nil && (len(expr.Args) != 1 || !isCall(expr.Args[0])) {
			_, args, _ := strings.Cut(strings.TrimPrefix(at.Text(expr), callee), "(")
			edit = at.Replace(expr, fmtName+"Fprint"+rest+"("+osName+"Stderr, "+args)
		}
	}
	return srcedit.Fix(w.Pos, "Write to stderr", edit)
}

// onlyLogs reports whether the variable that name selects is an argument of a
// logging library, so that neither the transport nor anything else gets it from there.
func onlyLogs(at srcedit.Place, name *ast.Ident, loggingCalls []summary.Position) bool {
	return slices.ContainsFunc(at.Path(), func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		return ok && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return selects(arg, name) }) &&
			slices.Contains(loggingCalls, at.Position(call))
	})
}

func selects(expr ast.Expr, name *ast.Ident) bool {
	selector, ok := expr.(*ast.SelectorExpr)
	return ok && selector.Sel == name
}

// setsField reports whether the variable that name selects is assigned straight to a field.
func setsField(at srcedit.Place, name *ast.Ident) bool {
	assignment := srcedit.Innermost[*ast.AssignStmt](at)
	if assignment == nil || len(assignment.Rhs) != 1 {
		return false
	}
	_, toField := assignment.Lhs[0].(*ast.SelectorExpr)
	return toField && selects(assignment.Rhs[0], name)
}

// isCall reports whether expr may yield several values, which cannot follow another argument.
func isCall(expr ast.Expr) bool {
	_, ok := ast.Unparen(expr).(*ast.CallExpr)
	return ok
}
