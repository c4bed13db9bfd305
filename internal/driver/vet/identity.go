package vet

import (
	"context"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/project"
)

// printIdentity answers -V=full. The go command keys its cache on the answer, so
// that covers all that a result depends on besides the package and its imports.
func printIdentity() error {
	program, err := cache.Program()
	if err != nil {
		return err
	}
	roots, err := project.MainRoots(context.Background())
	if err != nil {
		return err
	}
	parts := []string{program.String(), project.Digest(roots...)}
	for _, root := range roots {
		parts = append(parts, foldersWithTests(root)...)
	}
	_, err = fmt.Printf("mcplint version devel buildID=%s\n", cache.NewKey(parts...))
	return err
}

func foldersWithTests(root string) []string {
	var dirs []string
	// The separator makes the walk enter a root that is a link. An unreadable folder has no tests.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil || !entry.IsDir():
		case filepath.Clean(path) != root && isSkipped(entry.Name()):
			return filepath.SkipDir
		case alwaysHasTests(path):
			dirs = append(dirs, path)
		}
		return nil
	})
	return dirs
}

// isSkipped reports whether ./... passes over a folder or file of this name.
func isSkipped(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || name == "testdata" || name == "vendor"
}

// isVettedWithTests reports whether go vet, asked for the package in dir, is sure
// to check it together with test files. Whenever that changes, so does the identity.
func isVettedWithTests(dir, root string) bool {
	relative, err := filepath.Rel(root, dir)
	if err != nil || relative != "." && slices.ContainsFunc(strings.Split(relative, string(filepath.Separator)), isSkipped) {
		return false
	}
	return alwaysHasTests(dir)
}

// alwaysHasTests reports whether dir has an in-package test file that no build constraint can hide.
func alwaysHasTests(dir string) bool {
	entries, _ := os.ReadDir(dir) // unreadable means no tests
	nowhere := build.Context{GOOS: "none", GOARCH: "none", Compiler: "gc"}
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if !strings.HasSuffix(entry.Name(), "_test.go") {
			return false
		}
		if matches, _ := nowhere.MatchFile(dir, entry.Name()); !matches {
			return false
		}
		header, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.PackageClauseOnly|parser.ParseComments)
		if err != nil || strings.HasSuffix(header.Name.Name, "_test") {
			return false
		}
		for _, group := range header.Comments {
			for _, comment := range group.List {
				if strings.Contains(comment.Text, "go:build") || strings.Contains(comment.Text, "+build") {
					return false
				}
			}
		}
		return true
	})
}
