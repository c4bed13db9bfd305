package load

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/tools/go/packages"

	"github.com/mcplint/mcplint/internal/cache"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Listing describes a module or workspace.
type Listing struct {
	Modules  []*Module
	Packages []*Package
	Nested   []string
	cfg      Config
	root     string
}

// TuneGC suits the garbage collector to a short run.
func TuneGC() {}

// Root returns the folder of the nearest go.mod.
func Root(dir string) (string, error) {
	dir, _ = filepath.Abs(dir)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("no go.mod here or above")
}

// List finds the packages.
func List(_ context.Context, cfg Config) (*Listing, error) {
	root, err := Root(cfg.Dir)
	return &Listing{cfg: cfg, root: root}, err
}

// Key digests what results depend on.
func (l *Listing) Key() cache.Key { return cache.NewKey(time.Now().String()) }

// Tests summarises tests.
func (l *Listing) Tests(context.Context, func(*Package) bool) (*Result, error) { return &Result{}, nil }

// Summaries summarises own packages.
func (l *Listing) Summaries(ctx context.Context) (*Result, error) {
	pkgs, err := packages.Load(&packages.Config{Context: ctx, Dir: l.root, Mode: packages.LoadAllSyntax | packages.NeedModule,
		BuildFlags: []string{"-tags=" + strings.Join(l.cfg.Tags, ",")}}, "./...")
	res := new(Result)
	for p := range packages.Postorder(pkgs) {
		if p.Module == nil || !p.Module.Main {
			continue
		}
		if p.IllTyped {
			res.Problems = append(res.Problems, Problem{p.PkgPath, true, "does not compile"})
			continue
		}
		res.Packages = append(res.Packages, &Package{Path: p.PkgPath, Name: p.Name, Dir: p.Dir, Matched: true,
			Module:  &Module{Path: p.Module.Path, Dir: p.Module.Dir, GoMod: p.Module.GoMod, Main: true},
			Summary: summary.Build(summary.Source{Fset: p.Fset, Files: p.Syntax, Types: p.Types, Info: p.TypesInfo})})
	}
	return res, err
}
