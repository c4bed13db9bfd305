// Package protocol finds the signs that source code serves MCP, on whatever library or on none.
//
// It needs syntax alone, so it also reads code that is in no build.
package protocol

import (
	"go/ast"
	"go/token"
	"slices"
)

// A Sign is a place that speaks for a server.
type Sign struct {
	Kind Kind
	Text string // the library's import path, or the method
	Pos  token.Position
}

// Kind tells what the code does at a [Sign].
type Kind uint8

// The kinds of sign.
const (
	MakesServer Kind = iota // on an MCP library
	AddsTool                // likewise
	NamesMethod             // one that clients send, which clients name too
	Dispatches              // on such a method
	Answers                 // builds part of a list of tools, or of a tool's result
	Greets                  // builds the answer to initialize
)

// Signs returns those in a file. Constant gives the value of a name that is a string constant, or "".
func Signs(fset *token.FileSet, file *ast.File, constant func(name ast.Expr) string) []Sign {
	r := &reader{fset: fset, constant: constant, libraries: librariesOf(file), made: map[string]string{}}
	ast.Inspect(file, func(node ast.Node) bool {
		if len(r.libraries) > 0 {
			r.readLibraryUse(node)
		}
		r.readMessages(node)
		return true
	})
	return r.signs
}

type reader struct {
	fset      *token.FileSet
	constant  func(ast.Expr) string
	libraries []library
	made      map[string]string // variable → the library that made its value
	signs     []Sign
}

// note keeps the first of equal signs.
func (r *reader) note(kind Kind, text string, at ast.Node) {
	if !slices.ContainsFunc(r.signs, func(s Sign) bool { return s.Kind == kind && s.Text == text }) {
		r.signs = append(r.signs, Sign{kind, text, r.fset.Position(at.Pos())})
	}
}

// Of returns the signs of some kinds.
func Of(signs []Sign, kinds ...Kind) []Sign {
	return slices.DeleteFunc(slices.Clone(signs), func(s Sign) bool { return !slices.Contains(kinds, s.Kind) })
}
