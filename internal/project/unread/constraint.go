package unread

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/names"
)

// readConstraints notes what can keep the file out of a build, and reports whether anything can.
func (f *File) readConstraints(fset *token.FileSet, syntax *ast.File) bool {
	if expr, pos := buildLine(syntax); expr != nil {
		f.Line, f.Reason = fset.PositionFor(pos, false).Line, `the constraint "`+expr.String()+`"`
		f.Script = !mayBe(expr, true) || filepath.Base(f.Name) == "tools.go" && onlyImports(syntax)
		return true
	}
	f.Line = max(1, fset.PositionFor(syntax.Package, false).Line)
	if namesPlatform(f.Name) {
		f.Reason = "the platform in its name"
	} else if slices.Contains(f.Imports, "C") {
		f.Reason = "its use of cgo"
	}
	return f.Reason != ""
}

// buildLine returns a file's constraint, or nil. The old form counts only where the new one is missing.
func buildLine(syntax *ast.File) (expr constraint.Expr, pos token.Pos) {
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			if comment.Pos() > syntax.Package {
				return expr, pos
			}
			if parsed, err := constraint.Parse(comment.Text); err == nil && (expr == nil || constraint.IsGoBuild(comment.Text)) {
				expr, pos = parsed, comment.Pos()
			}
		}
	}
	return expr, pos
}

// mayBe reports whether a constraint can come out as wanted in a build of a program, with a Go that is no older than this one.
func mayBe(expr constraint.Expr, wanted bool) bool {
	either := func(x, y constraint.Expr, oneSuffices bool) bool {
		if oneSuffices {
			return mayBe(x, wanted) || mayBe(y, wanted)
		}
		return mayBe(x, wanted) && mayBe(y, wanted)
	}
	switch expr := expr.(type) {
	case *constraint.NotExpr:
		return mayBe(expr.X, !wanted)
	case *constraint.AndExpr:
		return either(expr.X, expr.Y, !wanted)
	case *constraint.OrExpr:
		return either(expr.X, expr.Y, wanted)
	case *constraint.TagExpr:
		if names.ScriptTag[expr.Tag] {
			return !wanted
		}
		return wanted || !slices.Contains(build.Default.ReleaseTags, expr.Tag)
	}
	return true
}

func namesPlatform(name string) bool {
	nowhere := build.Context{GOOS: "none", GOARCH: "none", OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	matches, _ := nowhere.MatchFile(filepath.Split(name)) // that text is sound
	return !matches
}

func onlyImports(syntax *ast.File) bool {
	return !slices.ContainsFunc(syntax.Decls, func(decl ast.Decl) bool {
		general, ok := decl.(*ast.GenDecl)
		return !ok || general.Tok != token.IMPORT
	})
}
