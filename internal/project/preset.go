package project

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

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/lock"
)

// FittingPreset returns the preset for a module that names none, and why. It goes by
// files alone, since a driver that sees one package at a time has to decide alike.
func (m *Module) FittingPreset() (preset config.Preset, reason string) {
	layer := m.Settings.Layer
	switch {
	case layer.Package+layer.Adapter+layer.DefineContract+layer.Implement+layer.ToTool != "":
		return config.House, "the settings name a layer of contracts"
	case importsLibrary(m.Settings.Root), len(m.Settings.Analyze) > 0 && m.Requires[config.LibraryModule] != "":
		return config.House, "the module uses mcplint's library"
	case m.Lock != nil:
		return config.House, "the module has " + lock.FileName
	}
	return config.Audit, "the module has no contract and no lock"
}

// importsLibrary reports whether a file of the module does, in any build. To require the module is not enough: it holds the linter too.
func importsLibrary(root string) (found bool) {
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // opening the module reports a fault
	if !bytes.Contains(goMod, []byte(config.LibraryModule)) && !mayBeInWorkspace(root) {
		return false
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error { // what cannot be read is reported when it is loaded
		switch {
		case entry == nil || path == root:
		case entry.IsDir() && (isNoSource(entry.Name()) || exists(filepath.Join(path, "go.mod"))):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			if found = file != nil && slices.ContainsFunc(file.Imports, isOfLibrary); found {
				return fs.SkipAll
			}
		}
		return nil
	})
	return found
}

func isOfLibrary(spec *ast.ImportSpec) bool {
	path, _ := strconv.Unquote(spec.Path.Value) // a malformed one is no library's
	return model.IsLibrary(path)
}

// mayBeInWorkspace reports whether the module could import one that it does not require.
func mayBeInWorkspace(dir string) bool {
	if work := os.Getenv("GOWORK"); work != "" && work != "auto" {
		return work != "off"
	}
	return exists(filepath.Join(dir, "go.work")) || dir != filepath.Dir(dir) && mayBeInWorkspace(filepath.Dir(dir))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
