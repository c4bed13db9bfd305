package srcedit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"sort"
)

// A source is a parsed file. Fixes come many to a file, so a place in it must cost far less than its size.
type source struct {
	name  string
	src   []byte
	crlf  bool
	lines *token.File
	file  *ast.File
	nodes []*nested // in the order in which they start
}

// A nested is a node, and the one that holds it.
type nested struct {
	node   ast.Node
	start  token.Pos
	parent *nested
}

func parse(name string, src []byte) (source, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return source{}, err
	}
	s := source{name: name, src: src, crlf: bytes.Contains(src, []byte("\r\n")), lines: fset.File(file.FileStart), file: file}
	var parent *nested
	ast.Inspect(file, func(node ast.Node) bool {
		switch node.(type) {
		case nil:
			parent = parent.parent
		case *ast.CommentGroup: // it lies outside the node that it belongs to
			return false
		default:
			parent = &nested{node, node.Pos(), parent}
			s.nodes = append(s.nodes, parent)
		}
		return true
	})
	// A declared function's type starts before its name, but is visited after it.
	slices.SortStableFunc(s.nodes, func(a, b *nested) int { return cmp.Compare(a.start, b.start) })
	return s, nil
}

// enclosing returns the nodes around pos, innermost first. Unlike
// astutil.PathEnclosingInterval, it does not go through all their children.
func (s source) enclosing(pos token.Pos) []ast.Node {
	after := sort.Search(len(s.nodes), func(i int) bool { return s.nodes[i].start > pos })
	var path []ast.Node
	for n := s.nodes[max(0, after-1)]; n != nil; n = n.parent {
		if len(path) > 0 || n.parent == nil || pos < n.node.End() {
			path = append(path, n.node)
		}
	}
	return path
}
