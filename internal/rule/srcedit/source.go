package srcedit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"sort"
	"sync"
	"time"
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

// A reading is a source, and how its file looked just before it was read.
type reading struct {
	source
	info fs.FileInfo
	time time.Time
}

var readings sync.Map // file name → *reading

// current reports whether a file is sure to be as it was read. One that was
// written just before may have been written again within the same tick of its clock.
func (r *reading) current(info fs.FileInfo) bool {
	tick := 20 * time.Millisecond
	if info.ModTime().Nanosecond() == 0 {
		tick = 2 * time.Second
	}
	return os.SameFile(r.info, info) && r.info.Size() == info.Size() && r.info.ModTime().Equal(info.ModTime()) &&
		r.time.Sub(info.ModTime()).Abs() > tick
}

func read(name string) (source, bool) {
	now := time.Now()
	info, err := os.Stat(name)
	if err != nil {
		return source{}, false
	}
	stored, _ := readings.Load(name)
	last, _ := stored.(*reading)
	if last != nil && last.current(info) {
		return last.source, true
	}
	src, err := os.ReadFile(name)
	if err != nil {
		return source{}, false
	}
	next := &reading{info: info, time: now}
	if last != nil && bytes.Equal(last.src, src) {
		next.source = last.source
	} else if next.source, err = parse(name, src); err != nil {
		return source{}, false
	}
	readings.Store(name, next)
	return next.source, true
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
