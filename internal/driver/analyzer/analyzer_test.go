package analyzer

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestOnlyTheStandardLibraryMayLackAModule(t *testing.T) {
	summarise := func(path, dir string) error {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, filepath.Join(dir, "a.go"), "package a", 0)
		if err != nil {
			t.Fatal(err)
		}
		_, err = standard.summarise(&analysis.Pass{Fset: fset, Files: []*ast.File{file}, Pkg: types.NewPackage(path, "a")})
		return err
	}
	if err := summarise("net/http", filepath.Join(build.Default.GOROOT, "src", "net", "http")); err != nil {
		t.Errorf("a standard package gave %v", err)
	}
	if err := summarise("notes", filepath.Join(t.TempDir(), "src", "notes")); err == nil || !strings.Contains(err.Error(), "names no module for notes") {
		t.Errorf("an own package gave %v", err)
	}
}
