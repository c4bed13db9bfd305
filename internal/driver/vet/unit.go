package vet

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/driver/facts"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/summary"
)

// exported is what an own package hands to its importers. A foreign one hands them an empty file.
type exported struct {
	Bundle *facts.Bundle
	// ForTest means that the package, or one that it imports, is built with test files.
	ForTest bool
}

func (t *tool) run(path string) error {
	u, err := readUnit(path)
	if err != nil {
		return err
	}
	sources := slices.DeleteFunc(slices.Clone(u.GoFiles), func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	own := false
	if len(sources) > 0 {
		if own, err = u.isOwn(); err != nil {
			return err
		}
	}
	if !own {
		return os.WriteFile(u.VetxOutput, nil, 0o666)
	}

	modules := t.opener.Snapshot()
	module, err := modules(u.Dir)
	if err != nil {
		return err
	}
	source, err := u.typeCheck(sources)
	if err != nil {
		return err
	}
	imports, rebuiltForTest, err := u.readFacts()
	if err != nil {
		return err
	}
	bundle, err := facts.Extend(source, u.Dir, nil, imports, modules)
	if err != nil {
		return err
	}
	hasTests := len(sources) < len(u.GoFiles)
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(exported{bundle, hasTests || rebuiltForTest}); err != nil {
		return err
	}
	if err := os.WriteFile(u.VetxOutput, encoded.Bytes(), 0o666); err != nil {
		return err
	}

	// The go command's cache does not tell a dependency from a package that was asked
	// for, so a silent dependency would pass for good. Stay silent only in a build that
	// is never asked for, where speaking would repeat the findings.
	if u.VetxOnly && (rebuiltForTest || !hasTests && isVettedWithTests(u.Dir, module.Settings.Root)) {
		return nil
	}
	kept := cache.Default()
	defer kept.Trim()
	e, err := bundle.Engine(modules, kept)
	if err != nil {
		return err
	}
	findings, errs := e.Check(u.ImportPath, t.rules)
	return t.report(u, e, findings, errs)
}

func (u *unit) readFacts() (bundles []*facts.Bundle, forTest bool, err error) {
	for _, path := range slices.Sorted(maps.Keys(u.PackageVetx)) {
		data, err := os.ReadFile(u.PackageVetx[path])
		if err != nil {
			return nil, false, err
		}
		if len(data) == 0 {
			continue
		}
		var fact exported
		if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&fact); err != nil {
			return nil, false, fmt.Errorf("reading the facts of %s: %w", path, err)
		}
		bundles, forTest = append(bundles, fact.Bundle), forTest || fact.ForTest
	}
	return bundles, forTest, nil
}

func (u *unit) typeCheck(names []string) (summary.Source, error) {
	src := summary.Source{Fset: token.NewFileSet(), Info: &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}}
	for _, name := range names {
		file, err := parser.ParseFile(src.Fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return src, err
		}
		src.Files = append(src.Files, file)
	}
	checker := types.Config{
		GoVersion: u.GoVersion,
		Sizes:     types.SizesFor("gc", build.Default.GOARCH),
		Importer:  importer{u, src.Fset, map[string]*types.Package{}},
	}
	var err error
	if src.Types, err = checker.Check(u.ImportPath, src.Fset, src.Files, src.Info); err != nil {
		if strings.Contains(err.Error(), "newer Go version") || strings.Contains(err.Error(), "export data version") {
			err = fmt.Errorf("%s needs a newer Go than %s, which built mcplint; install mcplint again with this go command", u.ImportPath, runtime.Version())
		}
	}
	return src, err
}
