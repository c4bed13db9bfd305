package exercise

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// A Binary is the own code of one package's test binary.
type Binary struct {
	Path string // of the package under test
	// Packages come imports first, and end with those that hold the tests.
	Packages []*summary.Package
}

// Binaries returns the test binaries, linked with the given packages.
func Binaries(packages []*summary.Package, tests *summary.Tests) []Binary {
	plain, tested := byPath(packages), byPath(tests.Packages)
	var binaries []Binary
	for _, p := range tests.Packages {
		binary, seen := Binary{Path: strings.TrimSuffix(p.Path, "_test")}, map[string]bool{}
		if p.Path == binary.Path && tested[p.Path+"_test"] != nil {
			continue // its external tests stand for both
		}
		var visit func(path string)
		visit = func(path string) {
			if seen[path] {
				return
			}
			seen[path] = true
			for _, pkg := range []*summary.Package{plain[path], tested[path]} {
				if pkg == nil || pkg == tested[path] && strings.TrimSuffix(path, "_test") != binary.Path {
					continue
				}
				for _, imported := range pkg.Imports {
					visit(imported)
				}
				binary.Packages = append(binary.Packages, pkg)
			}
		}
		visit(binary.Path)
		visit(p.Path)
		binaries = append(binaries, binary)
	}
	return binaries
}

func byPath(packages []*summary.Package) map[string]*summary.Package {
	index := make(map[string]*summary.Package, len(packages))
	for _, p := range packages {
		index[p.Path] = p
	}
	return index
}

// Tests returns what "go test" runs, and the methods that a suite runner would.
func (b Binary) Tests() []*summary.Func {
	var tests []*summary.Func
	for _, p := range b.Packages {
		for _, fn := range p.Funcs {
			if fn.Literal || !fn.InTest() || fn.Name == "TestMain" {
				continue
			}
			startsWith := func(prefix string) bool { return strings.HasPrefix(fn.Name, prefix) }
			if strings.HasPrefix(fn.Method, "Test") || fn.Method == "" && slices.ContainsFunc([]string{"Test", "Fuzz", "Example"}, startsWith) {
				tests = append(tests, fn)
			}
		}
	}
	return tests
}
