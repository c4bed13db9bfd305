package toolinjection

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// escaping returns the fix that escapes each argument of a finding, or nil if one of them is in doubt.
func escaping(pass *rule.Pass, pos summary.Position, all []model.Escape) *finding.Fix {
	var edits []*finding.Edit
	for _, e := range all {
		edit := escapeOne(srcedit.Of(pass.Model).At(e.Splice.Pos), e)
		if edit == nil {
			return nil
		}
		if !slices.ContainsFunc(edits, func(old *finding.Edit) bool { return *old == *edit }) {
			edits = append(edits, edit)
		}
	}
	return srcedit.Fix(pos, "escape the argument", edits...)
}

func escapeOne(at srcedit.Place, e model.Escape) *finding.Edit {
	function, mark := "PathEscape", "/"
	if e.Frame == "query" {
		function, mark = "QueryEscape", "="
	}
	qualifier, isImported := at.Qualifier("net/url", "url")
	operand := operandAfter(at, e.Splice.Before)
	mayHoldSlashes := e.Frame != "query" && names.Nested.In(e.Argument)
	if !isImported || operand == nil || mayHoldSlashes || !strings.HasSuffix(e.Splice.Before, mark) || declares(at, strings.TrimSuffix(qualifier, ".")) {
		return nil
	}
	return at.Replace(operand, qualifier+function+"("+at.Text(operand)+")")
}

// operandAfter returns the variable or field that follows a constant text in a sum or a format, or nil.
func operandAfter(at srcedit.Place, before string) (operand ast.Expr) {
	literal := srcedit.Innermost[*ast.BasicLit](at)
	if literal == nil {
		return nil
	}
	text, _ := strconv.Unquote(literal.Value)
	if call := at.Call("Sprintf"); call != nil && call.Args[0] == literal {
		pieces := strings.Split(text, "%s")
		for i, piece := range pieces[:len(pieces)-1] {
			if piece == before && i+1 < len(call.Args) && strings.Count(text, "%") == len(pieces)-1 && !slices.Contains(pieces[i+1:len(pieces)-1], before) {
				return plainName(call.Args[i+1])
			}
		}
		return nil
	}
	for _, node := range at.Path() {
		if sum, ok := node.(*ast.BinaryExpr); ok && sum.X.End() == literal.End() && strings.HasSuffix(before, text) {
			return plainName(sum.Y)
		}
	}
	return nil
}

func plainName(expr ast.Expr) ast.Expr {
	switch expr.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return expr
	}
	return nil
}

// declares reports whether the function around a place uses a package's name for something else.
func declares(at srcedit.Place, name string) bool {
	path, uses := at.Path(), 0
	for node := range ast.Preorder(path[max(0, len(path)-2)]) {
		switch node := node.(type) {
		case *ast.Ident:
			if node.Name == name {
				uses++
			}
		case *ast.SelectorExpr:
			if x, ok := node.X.(*ast.Ident); ok && x.Name == name {
				uses--
			}
		}
	}
	return uses > 0
}
