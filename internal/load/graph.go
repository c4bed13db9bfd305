package load

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/summary/embedded"
)

// A graph holds every listed package. It has no cycles: an import that would close one is left out.
type graph struct {
	env   goEnv
	salt  string // the binary and the toolchain
	nodes map[string]*node
	order []*node // imports first
}

// A node is a package, own or not.
type node struct {
	*listedPackage
	own     *Package
	imports []*node
	// files is nil for a package that cannot change, whose folder then stands for its contents.
	files    map[string]*sourceFile
	embedded []embedded.File // of own code
	key      cache.Key       // of its sources and, through their keys, of all that it imports
}

// A sourceFile is a file as it was when the listing was made.
type sourceFile struct {
	sum  [sha256.Size]byte
	data []byte // kept for own code, which someone may be editing
	err  error
}

func newGraph(program cache.Key, env goEnv) *graph {
	// Which module asks has no bearing on a package, so modules share entries.
	env.GOMOD, env.GOWORK = "", ""
	return &graph{env: env, salt: cache.NewKey(program.String(), fmt.Sprintf("%q", env)).String(), nodes: map[string]*node{}}
}

// add takes packages in the order of go list -deps. It calls adopt on each new one.
func (g *graph) add(listed []*listedPackage, adopt func(*node)) {
	start := len(g.order)
	for _, p := range listed {
		if g.nodes[p.ImportPath] != nil {
			continue
		}
		n := &node{listedPackage: p, imports: g.lookUp(p.Imports)}
		if len(p.CgoFiles) > 0 {
			n.imports = g.lookUp(sortedSet(p.Imports, cgoImports))
		}
		adopt(n)
		g.nodes[p.ImportPath], g.order = n, append(g.order, n)
	}
	forEach(g.order[start:], func(n *node) {
		if n.own != nil {
			n.snapshot(n.ownFiles())
			n.embedded = embedded.Read(n.Dir, n.EmbedPatterns)
		} else if !n.Standard && !within(n.Dir, g.env.GOMODCACHE) {
			n.snapshot(slices.Concat(n.GoFiles, n.CgoFiles, n.HFiles))
		}
	})
	for _, n := range g.order[start:] {
		parts := append([]string{g.salt, n.listError()}, n.identity()...)
		for _, imported := range n.imports {
			parts = append(parts, string(imported.key[:]))
		}
		n.key = cache.NewKey(parts...)
	}
}

// cgoImports are the imports that cgo's translation adds.
var cgoImports = []string{"runtime/cgo", "syscall", "unsafe"}

func (g *graph) lookUp(paths []string) []*node {
	var nodes []*node
	for _, path := range paths {
		if n := g.nodes[path]; n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// closure returns nodes and all that they import.
func closure(nodes []*node) map[*node]bool {
	seen := map[*node]bool{}
	var visit func([]*node)
	visit = func(nodes []*node) {
		for _, n := range nodes {
			if !seen[n] {
				seen[n] = true
				visit(n.imports)
			}
		}
	}
	visit(nodes)
	return seen
}

func (n *node) ownFiles() []string {
	return slices.Concat(n.GoFiles, n.CgoFiles, n.HFiles, n.TestGoFiles, n.XTestGoFiles, n.IgnoredGoFiles)
}

func (n *node) snapshot(names []string) {
	n.files = make(map[string]*sourceFile, len(names))
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(n.Dir, name))
		file := &sourceFile{sum: sha256.Sum256(data), err: err}
		if n.own != nil {
			file.data = data
		}
		n.files[name] = file
	}
}

// read returns a file's contents, and whether they are what the node's key stands for.
func (n *node) read(name string) (data []byte, keyed bool, err error) {
	file := n.files[name]
	if file != nil && n.own != nil {
		return file.data, true, file.err
	}
	data, err = os.ReadFile(resolve(n.Dir, name))
	return data, err == nil && (file == nil || file.sum == sha256.Sum256(data)), err
}

// identity returns the parts of a key that stand for the package itself, without tests.
func (n *node) identity() []string {
	parts := []string{n.ImportPath, n.Dir, n.goVersion()}
	if len(n.CgoFiles) > 0 {
		parts = append(parts, os.Getenv("CGO_CPPFLAGS"), os.Getenv("CGO_CFLAGS"))
	}
	return slices.Concat(parts, n.digests(n.GoFiles, n.CgoFiles, n.HFiles), n.embeddedTexts())
}

func (n *node) embeddedTexts() []string {
	var parts []string
	for _, file := range n.embedded {
		parts = append(parts, file.Name, file.Text)
	}
	return parts
}

func (n *node) digests(names ...[]string) []string {
	var parts []string
	for _, name := range slices.Concat(names...) {
		parts = append(parts, name)
		if file := n.files[name]; file != nil {
			parts = append(parts, string(file.sum[:]))
		}
	}
	return parts
}

func (n *node) paths(names ...[]string) []string {
	paths := slices.Concat(names...)
	for i, name := range paths {
		paths[i] = filepath.Join(n.Dir, name)
	}
	return paths
}

// goVersion returns the version of the language that n is written in, or "" for the newest.
func (n *node) goVersion() string {
	switch {
	case n.Module == nil:
		return ""
	case n.Module.GoVersion == "":
		return "go1.16" // what the go command assumes
	}
	return "go" + n.Module.GoVersion
}

// importPath returns the path of the package that an import declaration in n names.
func (n *node) importPath(written string) string {
	if path, ok := n.ImportMap[written]; ok {
		return path
	}
	return written
}

func (n *node) hasCode() bool { return len(n.GoFiles)+len(n.CgoFiles) > 0 }

func (n *node) listError() string {
	switch {
	case n.Error == nil:
		return ""
	case n.Error.Pos != "" && n.own != nil:
		return n.Error.Pos + ": " + oneLine(n.Error.Err)
	}
	return oneLine(n.Error.Err)
}
