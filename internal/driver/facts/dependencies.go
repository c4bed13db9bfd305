package facts

import (
	"context"
	"errors"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/summary"
)

// maxLoads bounds the modules whose dependencies are kept, since an editor may run for weeks.
const maxLoads = 16

// A dependencyLoad serves the packages of one module for one run of a driver. A replaced
// or vendored dependency may be edited before the next, and a failure mended.
type dependencyLoad struct {
	module *project.Module
	// A new run shows in a new file set, or in another type-check of an import.
	fset    weak.Pointer[token.FileSet]
	imports map[string]weak.Pointer[types.Package]
	bundle  func() (*Bundle, error)
}

var (
	loadsMu sync.Mutex
	loads   = map[string]*dependencyLoad{} // by the module's root
)

// namedDependencies returns the summaries of the dependencies that the settings
// name, if the package imports one. They come from the loader, because a driver's step
// for a dependency cannot tell whose dependency it is.
func namedDependencies(src summary.Source, module *project.Module) (*Bundle, error) {
	imports := slices.DeleteFunc(slices.Clone(src.Types.Imports()), func(p *types.Package) bool { return !isNamed(module, p.Path()) })
	if len(imports) == 0 {
		return new(Bundle), nil
	}
	return currentLoad(module, src.Fset, imports).bundle()
}

func isNamed(module *project.Module, path string) bool {
	return slices.ContainsFunc(module.Settings.Analyze, func(dep string) bool { return strings.HasPrefix(path+"/", dep+"/") })
}

func currentLoad(module *project.Module, fset *token.FileSet, imports []*types.Package) *dependencyLoad {
	loadsMu.Lock()
	defer loadsMu.Unlock()
	l := loads[module.Settings.Root]
	if l == nil || l.module != module || l.fset.Value() != fset || slices.ContainsFunc(imports, l.sawAnother) {
		if len(loads) >= maxLoads {
			clear(loads)
		}
		l = &dependencyLoad{
			module: module, fset: weak.Make(fset), imports: map[string]weak.Pointer[types.Package]{},
			bundle: sync.OnceValues(func() (*Bundle, error) { return loadDependencies(module) }),
		}
		loads[module.Settings.Root] = l
	}
	for _, imported := range imports {
		l.imports[imported.Path()] = weak.Make(imported)
	}
	return l
}

func (l *dependencyLoad) sawAnother(imported *types.Package) bool {
	seen, ok := l.imports[imported.Path()]
	return ok && seen.Value() != imported
}

func loadDependencies(module *project.Module) (*Bundle, error) {
	ctx := context.Background()
	listing, err := load.List(ctx, load.Config{Dir: module.Settings.Root, Analyze: module.Settings.Analyze, Cache: cache.Default()})
	if err != nil {
		return nil, err
	}
	result, err := listing.Summaries(ctx)
	if err != nil {
		return nil, err
	}
	for _, problem := range result.Problems {
		if isNamed(module, problem.Package) {
			return nil, errors.New(problem.String())
		}
	}
	bundle := new(Bundle)
	for _, pkg := range result.Packages {
		if !pkg.Module.Main {
			entry, err := newEntry(pkg.Summary, "")
			if err != nil {
				return nil, err
			}
			bundle.Entries = append(bundle.Entries, entry)
		}
	}
	return bundle, nil
}
