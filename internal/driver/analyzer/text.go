package analyzer

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/token"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// printedText returns a file as the driver would quote it, or "" if it cannot be read.
func printedText(pass *analysis.Pass, name string) string {
	if pass.ReadFile != nil {
		if data, err := pass.ReadFile(name); err == nil {
			return string(data)
		}
	}
	data, _ := os.ReadFile(name) // the pass does not have it
	return string(data)
}

// parsedTexts returns, by name, the text that each file of the pass but the tests was parsed from.
func parsedTexts(pass *analysis.Pass) map[string]string {
	texts := map[string]string{}
	for _, syntax := range pass.Files {
		if file := pass.Fset.File(syntax.Package); !strings.HasSuffix(file.Name(), "_test.go") {
			texts[file.Name()] = parsedText(pass, file, syntax)
		}
	}
	return texts
}

// parsedText returns "" if the text cannot be told, since no fix is better than one for another text.
func parsedText(pass *analysis.Pass, file *token.File, syntax *ast.File) string {
	if text := printedText(pass, file.Name()); fits(text, file, syntax) {
		return text
	}
	// x/tools' checker parses an overlay, but its ReadFile goes to the disk. Printing gives back a formatted file.
	var printed bytes.Buffer
	if format.Node(&printed, pass.Fset, syntax) == nil && fits(printed.String(), file, syntax) {
		return printed.String()
	}
	return ""
}

// fits reports whether text has the file's lines, and each name, literal and operator in its place.
func fits(text string, file *token.File, syntax *ast.File) bool {
	if len(text) != file.Size() {
		return false
	}
	other := token.NewFileSet().AddFile("", -1, len(text))
	other.SetLinesForContent([]byte(text))
	same := slices.Equal(other.Lines(), file.Lines())
	expect := func(pos token.Pos, want string) {
		want, _, _ = strings.Cut(want, "\n") // the parser drops the carriage returns of a raw string
		same = same && strings.HasPrefix(text[file.Offset(pos):], want)
	}
	for node := range ast.Preorder(syntax) {
		switch node := node.(type) {
		case *ast.Ident:
			expect(node.Pos(), node.Name)
		case *ast.BasicLit:
			expect(node.Pos(), node.Value)
		case *ast.BinaryExpr:
			expect(node.OpPos, node.Op.String())
		case *ast.UnaryExpr:
			expect(node.OpPos, node.Op.String())
		}
	}
	return same
}
