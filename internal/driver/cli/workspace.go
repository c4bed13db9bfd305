package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/unread"
)

// A workspace is the main modules, listed but not yet type-checked.
type workspace struct {
	dir     string // the working directory
	flags   loadFlags
	cache   *cache.Cache
	listing *load.Listing // of the first build
	builds  []build
	unread  map[*project.Module]unread.Code
	modules map[string]*project.Module // by folder
	roots   []string                   // the keys of modules, in the listing's order
	digest  string                     // of the modules' settings, baselines and locks
	// narrowed means that the patterns may not cover the whole folder of the module.
	narrowed bool
	// brokenTests means that a rule asked for tests, and not all could be read.
	brokenTests bool
	// mutates means that the access checks are wanted.
	mutates bool
	// changed, if set, picks the lines whose checks are mutated.
	changed func(file string, first, last int) bool
	// loading hears how far type-checking has come.
	loading func(done, total int)
}

// open lists the packages and reads the settings. The patterns decide only what is reported.
func (app *app) open(flags loadFlags, patterns []string) (*workspace, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return app.openIn(dir, flags, patterns)
}

func (app *app) openIn(dir string, flags loadFlags, patterns []string) (*workspace, error) {
	root, err := load.Root(dir)
	if err != nil {
		return nil, err
	}
	settings, err := config.Read(root, project.Vocabulary(app.rules.Names()))
	if err != nil {
		return nil, err
	}
	status := app.startProgress("listing packages and downloading modules")
	defer status.Stop()

	w := &workspace{dir: dir, flags: flags, cache: cache.Default()}
	patterns = slices.DeleteFunc(slices.Clone(patterns), func(arg string) bool { return arg == "--" })
	cfg := load.Config{
		Dir: dir, Patterns: patterns, Analyze: settings.Analyze, Cache: w.cache, Lenient: true,
		Tags:     strings.FieldsFunc(flags.tags, func(r rune) bool { return r == ',' || r == ' ' }),
		Progress: func(done, total int) { w.loading(done, total) },
	}
	if w.listing, err = load.List(app.ctx, cfg); err != nil {
		return nil, err
	}
	if err := w.readModules(app); err != nil {
		return nil, err
	}

	// The other modules of a go.work file may name more dependencies.
	var named []string
	for _, root := range w.roots {
		named = append(named, w.modules[root].Settings.Analyze...)
	}
	if len(named) > len(cfg.Analyze) {
		cfg.Analyze = slices.Compact(slices.Sorted(slices.Values(named)))
		if w.listing, err = load.List(app.ctx, cfg); err != nil {
			return nil, err
		}
	}
	if err := w.listBuilds(app, cfg); err != nil {
		if len(patterns) > 0 && !strings.ContainsAny(patterns[0], `./\`) {
			err = fmt.Errorf("%w; if %q is meant as a command, the nearest is %q", err, patterns[0], app.nearestCommand(patterns[0]))
		}
		return nil, err
	}
	w.findUnread()
	if flags.oneBuild {
		w.builds = w.builds[:1]
	}
	w.narrowed = dir != root || len(patterns) > 0 && !slices.Contains(patterns, "./...")
	return w, nil
}

func (w *workspace) readModules(app *app) error {
	for _, module := range w.listing.Modules {
		if module.Main {
			w.roots = append(w.roots, module.Dir)
		}
	}
	w.digest = project.Digest(w.roots...)
	w.modules = map[string]*project.Module{}
	opener := &project.Opener{Known: app.rules.Names(), Preset: w.flags.preset}
	var errs []error
	for _, root := range w.roots {
		module, err := opener.Holding(root)
		w.modules[root], errs = module, append(errs, err)
	}
	return errors.Join(errs...)
}

// matched returns the main modules in which the patterns name a package.
func (w *workspace) matched() []*project.Module {
	var modules []*project.Module
	for _, root := range w.roots {
		if slices.ContainsFunc(w.packages(), func(p *load.Package) bool { return p.Matched && p.Module.Dir == root }) {
			modules = append(modules, w.modules[root])
		}
	}
	return modules
}

// moduleOf returns the innermost main module that holds a file, or nil.
func (w *workspace) moduleOf(file string) *project.Module {
	for dir := filepath.Dir(file); ; dir = filepath.Dir(dir) {
		if module := w.modules[dir]; module != nil || dir == filepath.Dir(dir) {
			return module
		}
	}
}

// selector returns a function that reports whether the patterns cover a file. They
// cover whatever is in no main module's package, such as the lock, with its module.
func (w *workspace) selector() func(file string) bool {
	named := map[string]bool{}
	for _, pkg := range w.packages() {
		if pkg.Module.Main {
			named[pkg.Dir] = named[pkg.Dir] || pkg.Matched
		}
	}
	modules := w.matched()
	return func(file string) bool {
		if matched, ok := named[filepath.Dir(file)]; ok && strings.HasSuffix(file, ".go") {
			return matched
		}
		module := w.moduleOf(file)
		return module == nil || slices.Contains(modules, module)
	}
}
