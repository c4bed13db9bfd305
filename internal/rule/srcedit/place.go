// Package srcedit turns a position in the model into edits of the source there.
//
// It parses one file and knows no types. Whatever it cannot do for certain
// yields no edit, and then no fix.
package srcedit

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Place is a position in a parsed file. In a file that cannot be read or
// parsed, it finds nothing.
type Place struct {
	source
	pos  token.Pos
	path []ast.Node
}

// MoveTo returns the place at which a node of the same file starts.
func (p Place) MoveTo(node ast.Node) Place {
	return Place{p.source, node.Pos(), p.enclosing(node.Pos())}
}

// Path returns the nodes that enclose the place, innermost first.
func (p Place) Path() []ast.Node { return p.path }

// Innermost returns the innermost node of a type that encloses a place, or nil.
func Innermost[N ast.Node](p Place) N {
	for _, node := range p.path {
		if found, ok := node.(N); ok {
			return found
		}
	}
	return *new(N)
}

// Package returns the name of the file's package.
func (p Place) Package() string {
	if p.file == nil {
		return ""
	}
	return p.file.Name.Name
}

// Source returns the whole file.
func (p Place) Source() string { return string(p.src) }

// Text returns the source of a node of the place's file.
func (p Place) Text(node ast.Node) string { return p.between(node.Pos(), node.End()) }

func (p Place) between(start, end token.Pos) string {
	return string(p.src[p.lines.Offset(start):p.lines.Offset(end)])
}

// Position returns where a node of the place's file starts.
func (p Place) Position(node ast.Node) summary.Position {
	pos := p.lines.PositionFor(node.Pos(), false)
	return summary.Position{File: p.name, Line: pos.Line, Col: pos.Column}
}

// Expr returns the largest expression that starts at the place, or nil.
// For "key: value" it returns the value.
func (p Place) Expr() ast.Expr {
	var largest ast.Expr
	for _, node := range p.path {
		expr, ok := node.(ast.Expr)
		if !ok || expr.Pos() != p.pos {
			break
		}
		if pair, ok := expr.(*ast.KeyValueExpr); ok {
			return pair.Value
		}
		largest = expr
	}
	return largest
}

// Call returns the innermost call that starts at the place or encloses it, or
// nil. Unless name is empty, the function is spelled with that name.
func (p Place) Call(name string) *ast.CallExpr {
	for _, node := range p.withinStatement() {
		if call, ok := node.(*ast.CallExpr); ok && spelled(call.Fun, name) {
			return call
		}
	}
	return nil
}

// Literal returns the composite literal that starts at the place, is an
// argument of the call that starts there, or encloses the place; else nil.
// Unless typeName is empty, the literal's type is spelled with that name or left out.
func (p Place) Literal(typeName string) *ast.CompositeLit {
	for _, node := range p.withinStatement() {
		candidates := []ast.Node{node}
		if call, ok := node.(*ast.CallExpr); ok && call.Pos() == p.pos && typeName != "" {
			for _, arg := range call.Args {
				candidates = append(candidates, arg)
			}
		}
		for _, candidate := range candidates {
			if address, ok := candidate.(*ast.UnaryExpr); ok {
				candidate = address.X
			}
			literal, ok := candidate.(*ast.CompositeLit)
			if ok && (spelled(literal.Type, typeName) || literal.Type == nil && literal.Pos() == p.pos) {
				return literal
			}
		}
	}
	return nil
}

// withinStatement cuts the path at the first statement, so that a closure's
// code is not mistaken for part of the call that takes the closure.
func (p Place) withinStatement() []ast.Node {
	end := slices.IndexFunc(p.path, func(node ast.Node) bool {
		_, ok := node.(ast.Stmt)
		return ok
	})
	if end < 0 {
		return p.path
	}
	return p.path[:end]
}

func spelled(expr ast.Expr, name string) bool {
	switch expr := expr.(type) {
	case *ast.Ident:
		return name == "" || expr.Name == name
	case *ast.SelectorExpr:
		return spelled(expr.Sel, name)
	case *ast.IndexExpr:
		return spelled(expr.X, name)
	case *ast.IndexListExpr:
		return spelled(expr.X, name)
	}
	return name == ""
}

// Imports returns the file's imports of a package.
func (p Place) Imports(path string) []*ast.ImportSpec {
	if p.file == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.file.Imports), func(spec *ast.ImportSpec) bool {
		imported, _ := strconv.Unquote(spec.Path.Value)
		return imported != path
	})
}

// Qualifier returns what the file writes before a name of the package with the
// given path and declared name: "mcp.", "alias.", or "" after a dot import.
// It reports false if the file does not import the package.
func (p Place) Qualifier(path, name string) (string, bool) {
	for _, spec := range p.Imports(path) {
		switch {
		case spec.Name == nil:
			return name + ".", true
		case spec.Name.Name == ".":
			return "", true
		case spec.Name.Name != "_":
			return spec.Name.Name + ".", true
		}
	}
	return "", false
}

// Fix joins edits into a fix for a finding at pos. It returns nil if one of
// them is missing or lies in another file.
func Fix(pos summary.Position, message string, edits ...*finding.Edit) *finding.Fix {
	fix := &finding.Fix{Message: message}
	for _, edit := range edits {
		if edit == nil || edit.File != pos.File {
			return nil
		}
		fix.Edits = append(fix.Edits, *edit)
	}
	return fix
}
