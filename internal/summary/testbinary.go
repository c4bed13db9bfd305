package summary

import (
	"slices"
	"strings"
)

// A TestBinary is the own code of one package's test binary.
type TestBinary struct {
	Path string // of the package under test
	// Packages come imports first, and end with those that hold the tests.
	Packages []*Package
}

// TestBinaries returns the test binaries, linked with the given packages.
func TestBinaries(packages []*Package, tests *Tests) []TestBinary {
	plain, tested := byPath(packages), byPath(tests.Packages)
	var binaries []TestBinary
	for _, p := range tests.Packages {
		binary, seen := TestBinary{Path: strings.TrimSuffix(p.Path, "_test")}, map[string]bool{}
		if p.Path == binary.Path && tested[p.Path+"_test"] != nil {
			continue // its external tests stand for both
		}
		var visit func(path string)
		visit = func(path string) {
			if seen[path] {
				return
			}
			seen[path] = true
			for _, pkg := range []*Package{plain[path], tested[path]} {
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

func byPath(packages []*Package) map[string]*Package {
	index := make(map[string]*Package, len(packages))
	for _, p := range packages {
		index[p.Path] = p
	}
	return index
}

// Tests returns what "go test" runs, and the methods that a suite runner would.
func (b TestBinary) Tests() []*Func {
	var tests []*Func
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
