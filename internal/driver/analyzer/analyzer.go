// Package analyzer turns rules into go/analysis analyzers.
package analyzer

import (
	"errors"
	"fmt"
	"go/ast"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/mcplint/mcplint/internal/driver/facts"
	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Family is a set of analyzers that share summaries and models.
type Family struct {
	// Summaries is the one analyzer with facts. The others require it.
	Summaries *analysis.Analyzer
	// OneLine puts a finding's path in its message, for a driver that would show
	// related information as findings of their own. That driver also prints their source lines.
	OneLine bool
	// Cache keeps what the calls of tools show. It may be nil.
	Cache *cache.Cache

	snapshot func() project.Modules
}

// Whoever takes an analyzer by name wants its rule, whatever preset would fit the module.
var standard = NewFamily("mcpsummary", (&project.Opener{Default: config.House}).Snapshot)

// New returns the analyzer of a rule. It reads the settings and baseline of the module that holds each package.
func New(r *rule.Rule) *analysis.Analyzer {
	return standard.Analyzer(r.Name, r.Summary+"\n\n"+r.Doc, rule.Set{r})
}

// NewFamily returns a family whose fact-carrying analyzer has the given name.
// It takes a snapshot for each package, since a driver may run it again after the settings have changed.
func NewFamily(name string, snapshot func() project.Modules) *Family {
	family := &Family{snapshot: snapshot}
	family.Summaries = &analysis.Analyzer{
		Name:       name,
		Doc:        "summarise own packages for mcplint's rules",
		Run:        family.summarise,
		FactTypes:  []analysis.Fact{new(facts.Bundle)},
		ResultType: reflect.TypeFor[*unit](),
	}
	return family
}

// A unit is an own package, or nil for any other. Its engine is made on demand,
// since a driver summarises more packages than it reports on.
type unit struct {
	engine func() (*engine.Engine, error)
}

func (family *Family) summarise(pass *analysis.Pass) (any, error) {
	dir, hasSources := sourceDir(pass)
	hasModule := pass.Module != nil && pass.Module.Path != ""
	switch {
	case !hasSources, hasModule && pass.Module.Version != "", !hasModule && project.IsStandard(pass.Pkg.Path(), dir):
		return (*unit)(nil), nil
	case !hasModule:
		return nil, fmt.Errorf("the driver names no module for %s, so it cannot be checked; use Go modules, and load packages with NeedModule", pass.Pkg.Path())
	}
	var imports []*facts.Bundle
	for _, imported := range pass.Pkg.Imports() {
		if bundle := new(facts.Bundle); pass.ImportPackageFact(imported, bundle) {
			imports = append(imports, bundle)
		}
	}
	source := summary.Source{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo}
	modules := family.snapshot()
	bundle, err := facts.Extend(source, dir, parsedTexts(pass), imports, modules)
	if err != nil {
		return nil, err
	}
	pass.ExportPackageFact(bundle)
	return &unit{engine: sync.OnceValues(func() (*engine.Engine, error) { return bundle.Engine(modules, family.Cache) })}, nil
}

// sourceDir returns the package's folder, unless the package is only tests or a generated test main.
func sourceDir(pass *analysis.Pass) (string, bool) {
	if pass.Pkg.Name() == "main" && strings.HasSuffix(pass.Pkg.Path(), ".test") {
		return "", false
	}
	// Line directives lead from cgo's output back to the source; its other files are not named *.go.
	name := func(file *ast.File) string {
		if at := pass.Fset.PositionFor(file.Package, false).Filename; strings.HasSuffix(at, ".go") && !strings.HasSuffix(at, ".cgo1.go") {
			return at
		}
		return pass.Fset.Position(file.Package).Filename
	}
	i := slices.IndexFunc(pass.Files, func(file *ast.File) bool {
		base := filepath.Base(name(file))
		return strings.HasSuffix(base, ".go") && !strings.HasSuffix(base, "_test.go") && !strings.HasPrefix(base, "_")
	})
	if i < 0 {
		return "", false
	}
	return filepath.Dir(name(pass.Files[i])), true
}

// Analyzer returns an analyzer that runs the rules.
func (family *Family) Analyzer(name, doc string, rules rule.Set) *analysis.Analyzer {
	run := func(pass *analysis.Pass) (any, error) {
		own := pass.ResultOf[family.Summaries].(*unit)
		if own == nil {
			return nil, nil
		}
		e, err := own.engine()
		if err != nil {
			return nil, err
		}
		findings, errs := e.Check(pass.Pkg.Path(), rules)
		family.Cache.Trim()
		if family.OneLine {
			secrets := newSecretLines(e.SecretLines(findings), func(name string) string { return printedText(pass, name) })
			for i, f := range findings {
				findings[i] = secrets.moveOff(f)
			}
		}
		files := NewFiles(pass, e.Text)
		for _, f := range findings {
			pass.Report(files.Diagnostic(f, family.OneLine))
		}
		return nil, errors.Join(errs...)
	}
	return &analysis.Analyzer{Name: name, Doc: doc, Run: run, Requires: []*analysis.Analyzer{family.Summaries}}
}
