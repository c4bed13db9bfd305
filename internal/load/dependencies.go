package load

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mcplint/mcplint/internal/load/cache"
)

// dependencies makes export data for the packages that own code imports.
type dependencies struct {
	goCmd *goCommand
	cache *cache.Cache
	cpu   semaphore
	// realCgo holds the packages to run cgo on. In all others, what comes from C has an invalid type.
	realCgo map[*node]bool

	exports  memo[*node, exportData]
	outlines atomic.Pointer[memo[*node, *outline]]
}

// An outline is a package checked from its declarations alone.
type outline struct {
	types *types.Package
	// fleeting means that the same sources may give something else next time.
	fleeting bool
}

func newDependencies(goCmd *goCommand, c *cache.Cache, realCgo map[*node]bool) *dependencies {
	d := &dependencies{goCmd: goCmd, cache: c, cpu: newSemaphore(), realCgo: realCgo}
	d.outlines.Store(new(memo[*node, *outline]))
	return d
}

// prepare exports those of nodes that the cache lacks, and then lets go of their types.
func (d *dependencies) prepare(ctx context.Context, nodes []*node) {
	var wg sync.WaitGroup
	for _, n := range nodes {
		if !d.cache.Has(d.key(n)) {
			wg.Go(func() { d.export(ctx, n) })
		}
	}
	wg.Wait()
	d.outlines.Store(new(memo[*node, *outline]))
}

func (d *dependencies) key(n *node) cache.Key {
	var translated []string
	for m := range d.realCgo {
		translated = append(translated, m.ImportPath)
	}
	return cache.NewKey(append([]string{"dependency", string(n.key[:])}, sortedSet(translated)...)...)
}

func (d *dependencies) export(ctx context.Context, n *node) exportData {
	return d.exports.get(n, func() (out exportData) {
		if !n.hasCode() {
			return exportData{err: errors.New(n.listError())}
		}
		if data, ok := d.cache.Get(d.key(n)); ok {
			return exportData{data: data}
		}
		o := d.outline(ctx, d.outlines.Load(), n)
		if o.types == nil {
			return exportData{err: errors.New("its declarations could not be read")}
		}
		d.cpu.do(func() { out = export(o.types) })
		if out.fleeting = o.fleeting; out.err == nil && !out.fleeting {
			d.cache.Put(d.key(n), out.data)
		}
		return out
	})
}

// outline checks n, after those of its imports that its API mentions.
func (d *dependencies) outline(ctx context.Context, done *memo[*node, *outline], n *node) *outline {
	return done.get(n, func() *outline {
		if n.ImportPath == "unsafe" {
			return &outline{types: types.Unsafe}
		}
		out, fset := new(outline), token.NewFileSet()
		var files []*ast.File
		d.cpu.do(func() { files, out.fleeting = d.parse(ctx, fset, n) })
		if len(files) == 0 {
			return out
		}
		needed := neededImports(n, files)
		for _, imported := range needed {
			go d.outline(ctx, done, imported)
		}
		imports := map[string]*types.Package{}
		for _, imported := range needed {
			o := d.outline(ctx, done, imported)
			imports[imported.ImportPath], out.fleeting = o.types, out.fleeting || o.fleeting
		}
		d.cpu.do(func() { out.types = d.check(n, fset, files, imports) })
		return out
	})
}

func (d *dependencies) parse(ctx context.Context, fset *token.FileSet, n *node) (files []*ast.File, fleeting bool) {
	if ctx.Err() != nil {
		return nil, true
	}
	cgoFiles := n.CgoFiles
	if d.realCgo[n] {
		if translated, err := d.goCmd.translateCgo(ctx, n.ImportPath); err == nil {
			cgoFiles = translated
		} else {
			fleeting = true
		}
	}
	for _, name := range slices.Concat(n.GoFiles, cgoFiles) {
		data, keyed, _ := n.read(name)
		fleeting = fleeting || !keyed
		// What is broken here comes to light if own code uses it.
		if file, _ := parser.ParseFile(fset, name, strip(data), parser.SkipObjectResolution); file.Package.IsValid() {
			files = append(files, file)
		}
	}
	names := map[string]string{"C": "C"}
	for _, imported := range n.imports {
		names[imported.ImportPath] = imported.Name
	}
	prune(files, func(path string) string { return names[n.importPath(path)] })
	return files, fleeting
}

func neededImports(n *node, files []*ast.File) []*node {
	paths := map[string]bool{}
	for _, file := range files {
		for _, spec := range file.Imports {
			paths[n.importPath(importedPath(spec))] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(n.imports), func(imported *node) bool { return !paths[imported.ImportPath] })
}

// check returns nil if the type checker panics.
func (d *dependencies) check(n *node, fset *token.FileSet, files []*ast.File, imports map[string]*types.Package) (pkg *types.Package) {
	defer func() { _ = recover() }()
	config := types.Config{
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Sizes:            types.SizesFor("gc", d.goCmd.env.GOARCH),
		Error:            func(error) {},
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if imported := imports[n.importPath(path)]; imported != nil {
				return imported, nil
			}
			return nil, fmt.Errorf("no package %s", path)
		}),
	}
	pkg, _ = config.Check(n.ImportPath, fset, files, nil)
	return pkg
}
