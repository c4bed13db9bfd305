package summary

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// A syntaxIndex recovers what SSA forgets of the source.
type syntaxIndex struct {
	// starts maps the token by which SSA marks an expression, such as a call's
	// parenthesis, to where the expression starts.
	starts map[token.Pos]token.Pos
	// strings lists the uses of each string constant, in source order. The type
	// checker and SSA hand a constant's value on as one pointer, so the key tells
	// a named constant from an equal literal.
	strings map[constant.Value][]stringUse
}

type stringUse struct {
	pos, site token.Pos
	name      string
}

func indexSyntax(src Source) *syntaxIndex {
	index := &syntaxIndex{starts: map[token.Pos]token.Pos{}, strings: map[constant.Value][]stringUse{}}
	for _, file := range src.Files {
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			expr, ok := node.(ast.Expr)
			if !ok {
				decl, ok := node.(*ast.GenDecl)
				return !ok || decl.Tok == token.VAR
			}
			if value := src.Info.Types[expr].Value; value != nil {
				if value.Kind() == constant.String {
					use := stringUse{pos: expr.Pos(), site: siteOf(src.Info, expr, stack), name: constantName(src.Info, expr)}
					index.strings[value] = append(index.strings[value], use)
				}
				return false
			}
			if mark := markOf(expr); mark.IsValid() {
				index.starts[mark] = expr.Pos()
			}
			return true
		})
	}
	for _, uses := range index.strings {
		slices.SortFunc(uses, func(a, b stringUse) int { return int(a.pos - b.pos) })
	}
	return index
}

func markOf(expr ast.Expr) token.Pos {
	switch expr := expr.(type) {
	case *ast.CallExpr:
		return expr.Lparen
	case *ast.CompositeLit:
		return expr.Lbrace
	case *ast.KeyValueExpr:
		return expr.Colon
	case *ast.TypeAssertExpr:
		return expr.Lparen
	case *ast.IndexExpr:
		return expr.Lbrack
	case *ast.BinaryExpr:
		return expr.OpPos
	}
	return token.NoPos
}

// siteOf returns the start of the call or struct literal that expr is part of, or else of expr.
func siteOf(info *types.Info, expr ast.Expr, stack []ast.Node) token.Pos {
	for _, outer := range slices.Backward(stack) {
		switch outer := outer.(type) {
		case *ast.CallExpr:
			return outer.Pos()
		case *ast.CompositeLit:
			if _, ok := deref(info.TypeOf(outer)).Underlying().(*types.Struct); ok {
				return outer.Pos()
			}
			return expr.Pos()
		case ast.Stmt, ast.Spec:
			return expr.Pos()
		}
	}
	return expr.Pos()
}

// constantName returns "path.Name" if expr is a named constant, perhaps converted.
func constantName(info *types.Info, expr ast.Expr) string {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if c, ok := info.Uses[expr].(*types.Const); ok && c.Pkg() != nil {
			return c.Pkg().Path() + "." + c.Name()
		}
	case *ast.SelectorExpr:
		return constantName(info, expr.Sel)
	case *ast.CallExpr:
		if len(expr.Args) == 1 {
			return constantName(info, expr.Args[0])
		}
	}
	return ""
}

func (x *syntaxIndex) start(mark token.Pos) token.Pos {
	if start, ok := x.starts[mark]; ok {
		return start
	}
	return mark
}

// useOf returns the use of a string constant that lies closest to pos.
func (x *syntaxIndex) useOf(value constant.Value, pos token.Pos) (stringUse, bool) {
	uses := x.strings[value]
	if len(uses) == 0 {
		return stringUse{}, false
	}
	i, _ := slices.BinarySearchFunc(uses, pos, func(use stringUse, pos token.Pos) int { return int(use.pos - pos) })
	if i == len(uses) || i > 0 && uses[i].site != pos && pos-uses[i-1].pos < uses[i].pos-pos {
		i--
	}
	return uses[i], true
}

// followsCode reports whether a node starts or ends on the comment's line.
func followsCode(lines *token.File, file *ast.File, comment *ast.Comment) bool {
	lineStart := lines.LineStart(lines.PositionFor(comment.Pos(), false).Line)
	found := false
	ast.Inspect(file, func(node ast.Node) bool {
		if _, isComment := node.(*ast.CommentGroup); isComment || found || node == nil {
			return false
		}
		if node.End() <= lineStart || node.Pos() >= comment.Pos() {
			return false
		}
		found = node.Pos() >= lineStart || node.End() <= comment.Pos()
		return true
	})
	return found
}
