// Package facts carries package summaries between the steps of a driver that
// sees one package at a time, as go vet and golangci-lint do.
package facts

import (
	"fmt"
	"slices"
	"sync"

	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Bundle is the fact of an own package: its summary, last, after those of all
// the own packages that it imports. Drivers show only the facts of direct imports.
type Bundle struct {
	Entries []*Entry
}

// AFact marks Bundle as an analysis fact.
func (*Bundle) AFact() {}

func (b *Bundle) String() string { return fmt.Sprintf("%d summaries", len(b.Entries)) }

// An Entry is one encoded summary. Bundles in one process share entries, so each is decoded at most once.
type Entry struct {
	Path string
	Dir  string // empty for a dependency that the settings name
	Data []byte

	once    sync.Once
	decoded *summary.Package
	err     error
}

func newEntry(pkg *summary.Package, dir string) (*Entry, error) {
	data, err := pkg.Encode()
	return &Entry{Path: pkg.Path, Dir: dir, Data: data, decoded: pkg}, err
}

func (e *Entry) summary() (*summary.Package, error) {
	e.once.Do(func() {
		if e.decoded == nil {
			e.decoded, e.err = summary.Decode(e.Data)
		}
	})
	return e.decoded, e.err
}

// Extend returns the bundle of the package in dir, given the bundles of its direct imports.
// Texts holds its files by name, if they may differ from those on disk.
func Extend(src summary.Source, dir string, texts map[string]string, imports []*Bundle, modules project.Modules) (*Bundle, error) {
	module, err := modules(dir)
	if err != nil {
		return nil, err
	}
	var pkg *summary.Package
	if err := engine.Guard("the summary of "+src.Types.Path(), func() { pkg = summary.Build(src) }); err != nil {
		return nil, err
	}
	for i := range pkg.Files {
		if file := &pkg.Files[i]; !file.Test {
			file.Text, file.HasText = texts[file.Name]
		}
	}
	dependencies, err := namedDependencies(src, module)
	if err != nil {
		return nil, err
	}
	self, err := newEntry(pkg, dir)
	if err != nil {
		return nil, err
	}
	bundle, seen := new(Bundle), map[string]bool{}
	for _, imported := range append(slices.Clip(imports), dependencies) {
		for _, entry := range imported.Entries {
			if !seen[entry.Path] {
				seen[entry.Path] = true
				bundle.Entries = append(bundle.Entries, entry)
			}
		}
	}
	bundle.Entries = append(bundle.Entries, self)
	return bundle, nil
}

// Engine returns an engine for the bundle's packages. The cache may be nil.
func (b *Bundle) Engine(modules project.Modules, kept *cache.Cache) (*engine.Engine, error) {
	packages := make([]engine.Package, len(b.Entries))
	for i, entry := range b.Entries {
		var err error
		if packages[i].Package, err = entry.summary(); err != nil {
			return nil, err
		}
		if entry.Dir == "" {
			continue
		}
		if packages[i].Module, err = modules(entry.Dir); err != nil {
			return nil, err
		}
	}
	return engine.New(packages, kept), nil
}
