// Package unread looks over the code that a run leaves out: files that are in no
// checked build, and nested modules. It parses them, and type-checks nothing.
package unread

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/summary/protocol"
)

// Code is what a run leaves out of one main module.
type Code struct {
	Files   []File
	Modules []Module
}

// A File is a source file, other than a test, that some other build would include.
type File struct {
	Name   string // absolute
	Line   int    // of what keeps it out
	Reason string // names that
	// Script means that it is meant for no build of its package, as a generator or a list of tools is.
	Script  bool
	Imports []string
	Signs   []protocol.Sign
}

// A Module is a module in a folder of another.
type Module struct {
	Dir, Path   string
	HasSettings bool
	Signs       []protocol.Sign
}

// Files returns those of the module in root that constraints keep out of the checked builds.
func Files(root string, isBuilt func(name string) bool) []File {
	var files []File
	for _, name := range Sources(root) {
		if isBuilt(name) {
			continue
		}
		fset := token.NewFileSet()
		syntax, _ := parser.ParseFile(fset, name, nil, parser.ParseComments|parser.SkipObjectResolution) // what it could read will do
		if syntax == nil {
			continue
		}
		file := File{Name: name, Imports: importsOf(syntax)}
		if !file.readConstraints(fset, syntax) {
			continue
		}
		if !slices.Contains(file.Imports, "testing") {
			file.Signs = protocol.Untyped(fset, []*ast.File{syntax})
		}
		files = append(files, file)
	}
	return files
}

// Nested looks over the module in dir, less the folders that skip names.
func Nested(dir string, skip func(dir string) bool) Module {
	goMod, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // its path is only a hint
	module := Module{Dir: dir, Path: modfile.ModulePath(goMod)}
	module.HasSettings = exists(dir, config.FileName) || exists(dir, config.OtherFileName)
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range Sources(dir) {
		if skip(filepath.Dir(name)) {
			continue
		}
		if text, _ := os.ReadFile(name); mayHaveSigns(text) {
			syntax, _ := parser.ParseFile(fset, name, text, parser.SkipObjectResolution) // what it could read will do
			if !slices.Contains(importsOf(syntax), "testing") {
				files = append(files, syntax)
			}
		}
	}
	module.Signs = protocol.Untyped(fset, files)
	return module
}

// mayHaveSigns spares most files the parser.
func mayHaveSigns(text []byte) bool {
	text = bytes.ToLower(text)
	cues := []string{"mcp", "modelcontextprotocol", "foxy-contexts", "tools", "calltool", "serverinfo", "resources/", "prompts/"}
	return slices.ContainsFunc(cues, func(cue string) bool { return bytes.Contains(text, []byte(cue)) })
}

// Sources returns the Go files of the module in root, without tests and whatever their constraints.
func Sources(root string) []string {
	var names []string
	// What cannot be read here, the go command cannot build either.
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || path == "." {
			return nil
		}
		name, passedOver := filepath.Join(root, path), strings.ContainsAny(entry.Name()[:1], "._")
		switch {
		case !entry.IsDir():
			if !passedOver && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				names = append(names, name)
			}
		case passedOver, slices.Contains([]string{"testdata", "vendor", "node_modules"}, entry.Name()), exists(name, "go.mod"):
			return fs.SkipDir
		}
		return nil
	})
	return names
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

func importsOf(file *ast.File) []string {
	var paths []string
	for _, spec := range file.Imports {
		if path, err := strconv.Unquote(spec.Path.Value); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}
