package engine

import (
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/mcplint/mcplint/internal/engine/ignore"
	"github.com/mcplint/mcplint/internal/inspect"
	"github.com/mcplint/mcplint/internal/inspect/exercise"
	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/unread"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/gap"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/summary/protocol"
)

// Options adjust [Engine.Module].
type Options struct {
	// Partial means that some package is missing. No absence can then be shown, so module checks do not run.
	Partial bool
	// Tests, if set, loads the tests for the module checks, one call at a time.
	Tests   exercise.Loader
	Missing Missing
	// Others are further builds. A fault in several is reported once.
	Others []Build
	// Unread is the code that is in no build. Narrowed means that it may lack nested modules.
	Unread   map[*project.Module]unread.Code
	Narrowed bool
	// AccessChecks has those recorded too.
	AccessChecks bool
	// Progress, if set, is called as models are finished, one call at a time.
	Progress func(done, total int)
}

// A Result is all that the rules found in the main modules.
type Result struct {
	// Findings stand. The others were silenced by a comment, the settings and the baseline. All are sorted.
	Findings, Ignored, Excluded, Baselined []finding.Finding
	// Secrets are the places whose lines no output may quote, even if their own findings were silenced.
	Secrets []summary.Position
	// Known returns the credentials in the code. The findings hold none of them.
	Known func() secret.Known
	// Ignores lists every ignore comment.
	Ignores []ignore.Directive
	// Models holds the merged model of each main module, unless building it failed.
	Models map[*project.Module]*model.Program
	// Errors tells what could not be checked, but for the gaps that the settings accept.
	Errors   []error
	Accepted []*gap.Gap
	// Unbuilt are the other files that a server could use in another build, whether or not that is a finding.
	Unbuilt []*gap.Gap
}

// busyCores are those of the first machine and of the garbage collector. A further machine beside just those makes a run slower.
const busyCores = 2

// Module checks every package, every program, and each main module as a whole.
// Without rules it only builds the models.
func (e *Engine) Module(rules rule.Set, opts Options) *Result {
	run := &moduleRun{
		rules: rules, seen: map[identity]bool{}, intactTools: map[*view]map[string]bool{},
		Result: &Result{Models: map[*project.Module]*model.Program{}},
	}
	spareCores := semaphore.NewWeighted(int64(max(0, runtime.GOMAXPROCS(0)-busyCores)))
	for _, build := range append([]Build{{e, opts.Tests, opts.Missing}}, opts.Others...) {
		b := &buildRun{Engine: build.Engine, missing: build.Missing, programs: build.programs()}
		b.wanted.Catalogue, b.wanted.AccessChecks, b.wanted.SpareCores = len(rules) == 0, opts.AccessChecks, spareCores
		var reading *sync.WaitGroup
		b.tests, reading = b.startTests(rules, b.programs, Options{Partial: opts.Partial, Tests: build.Tests})
		run.evaluate(b, opts.Progress)
		reading.Wait()
		run.builds = append(run.builds, b)
	}
	run.Engine = join(run.builds)
	run.filter = newFilter(run.Engine, rules)

	for _, b := range run.builds {
		run.collect(b)
	}
	for _, b := range run.builds {
		run.link(b)
	}
	for _, module := range run.modules() {
		run.merge(module, opts.Partial || run.lacksTools(module))
	}
	run.reportGaps(opts)
	slices.SortFunc(run.Ignores, func(a, b ignore.Directive) int { return a.Pos.Compare(b.Pos) })
	run.Ignores = slices.CompactFunc(run.Ignores, func(a, b ignore.Directive) bool { return a.Pos == b.Pos })
	if !opts.Partial && len(run.Errors) == 0 {
		run.findUnusedIgnores()
	}

	run.Ignored, run.Excluded, run.Baselined = run.filter.ignored, run.filter.excluded, run.filter.baselined
	for _, list := range [][]finding.Finding{run.Findings, run.Ignored, run.Excluded, run.Baselined} {
		slices.SortFunc(list, finding.Compare)
		run.Secrets = append(run.Secrets, finding.Secrets(list)...)
	}
	run.Secrets = append(run.Secrets, run.secretLines(run.Findings, run.filter.secrets, quoted(run.Findings))...)
	run.Known = func() secret.Known { return run.filter.secrets().Known }
	return run.Result
}

type moduleRun struct {
	*Engine // of all builds
	*Result
	builds []*buildRun
	rules  rule.Set
	filter *filter
	seen   map[identity]bool
	gaps   []*gap.Gap
	// intactTools has an entry for each view that lacks a package.
	intactTools map[*view]map[string]bool
}

func (run *moduleRun) fail(errs ...error) {
	for _, err := range errs {
		if err != nil && !slices.Contains(run.Errors, err) {
			run.Errors = append(run.Errors, err)
		}
	}
}

// reported returns the packages of main modules.
func (e *Engine) reported() []*node {
	return slices.DeleteFunc(slices.Clone(e.nodes), func(n *node) bool { return n.Module == nil })
}

func (e *Engine) modules() []*project.Module {
	var modules []*project.Module
	for _, n := range e.reported() {
		if !slices.Contains(modules, n.Module) {
			modules = append(modules, n.Module)
		}
	}
	return modules
}

// programs returns a view of each main package, then of each library that no
// package of its module imports: as far as the module goes, that is a program too.
func (e *Engine) programs() []*view {
	imported := map[*node]bool{}
	shipped := slices.DeleteFunc(e.reported(), e.isFixture)
	for _, n := range shipped {
		for _, path := range n.Imports {
			if dep := e.byPath[path]; dep != nil && dep.Module == n.Module {
				imported[dep] = true
			}
		}
	}
	var mains, libraries []*view
	for _, n := range shipped {
		if n.isMain() {
			mains = append(mains, n.view)
		} else if !imported[n] {
			libraries = append(libraries, e.viewFrom(n, model.ModuleScope))
		}
	}
	return append(mains, libraries...)
}

// isFixture reports whether a package is there for tests alone: nothing imports it, a function of it takes a test,
// and it only starts a server that another package defines. One that makes its own may be a real library with a helper in it.
func (e *Engine) isFixture(n *node) bool {
	takesTest := func(fn *summary.Func) bool {
		sig := fn.Signature()
		return slices.ContainsFunc(sig.Members, func(param summary.Member) bool { return sig.TypeOf(param).Deref().Pkg == "testing" })
	}
	if n.isMain() || !slices.Contains(n.Imports, "testing") || slices.ContainsFunc(e.nodes, func(other *node) bool { return slices.Contains(other.Imports, n.Path) }) {
		return false
	}
	return slices.ContainsFunc(n.Funcs, takesTest) && !slices.ContainsFunc(n.Callees, func(c *summary.Callee) bool {
		return e.byPath[c.Pkg] == nil && protocol.IsLibrary(c.Pkg) && strings.Contains(c.Name, "Server")
	})
}

// evaluate does the costly work in parallel. What follows reads the remembered results in a fixed order.
func (run *moduleRun) evaluate(b *buildRun, progress func(done, total int)) {
	var packages []*view
	for _, n := range b.reported() {
		if !n.isMain() && len(run.rules) > 0 {
			packages = append(packages, n.view)
		}
	}
	var (
		mu   sync.Mutex
		done int
	)
	check := func(views []*view) {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, v := range views {
			group.Go(func() error {
				_, _ = v.record() // the error comes again when the record is asked for
				for _, r := range run.rules {
					v.resultOf(r)
				}
				mu.Lock()
				defer mu.Unlock()
				if done++; progress != nil {
					progress(done, len(b.programs)+len(packages))
				}
				return nil
			})
		}
		_ = group.Wait() // no task returns an error
	}
	check(b.programs)
	if b.known = (knownByPrograms{}); len(b.missing) == 0 {
		for _, v := range b.programs {
			b.known.add(v, run.rules)
		}
	}
	check(packages)
	for _, v := range slices.Concat(b.programs, packages) {
		if record, err := v.record(); err == nil && b.missing.affects(record) {
			run.intactTools[v] = b.missing.intactTools(record)
		} else if err == nil {
			run.gaps = append(run.gaps, gapsIn(record)...)
		}
	}
}

// collect adds what each package finds in its own files.
func (run *moduleRun) collect(b *buildRun) {
	for _, n := range b.reported() {
		own, errs := b.local(n, run.rules)
		run.addNew(run.dropUncertain(n.view, own))
		run.fail(errs...)
		run.Ignores = append(run.Ignores, n.ignores()...)
	}
}

// link adds what programs show beyond their packages.
func (run *moduleRun) link(b *buildRun) {
	for _, program := range b.programs {
		for _, r := range run.rules {
			run.fail(program.resultOf(r).err)
		}
		run.addNew(run.dropUncertain(program, b.linked(program, run.rules)))
	}
}

// addNew keeps the first account of a fault that is in several programs or builds.
func (run *moduleRun) addNew(found []finding.Finding) {
	found = slices.DeleteFunc(found, func(f finding.Finding) bool { return run.seen[identityOf(f)] })
	for _, f := range found {
		run.seen[identityOf(f)] = true
	}
	run.Findings = append(run.Findings, run.filter.keep(found)...)
}

func (e *Engine) inputOf(module *project.Module) model.Input {
	members := slices.DeleteFunc(e.reported(), func(n *node) bool { return n.Module != module })
	return model.Input{
		Root: &summary.Package{Path: module.Settings.Module}, Packages: e.closure(members...),
		Scope: model.ModuleScope, Settings: module.Settings, Requires: module.Requires,
	}
}

// merge builds the model of a whole module, and runs the module checks on it.
func (run *moduleRun) merge(module *project.Module, partial bool) {
	var models []*model.Program
	for _, b := range run.builds {
		for _, program := range b.programs {
			if program.module != module {
				continue
			}
			if record, err := program.record(); err != nil {
				run.fail(err)
				partial = true
			} else {
				models = append(models, record)
			}
		}
	}
	merged := inspect.Empty(run.inputOf(module))
	merged.Merge(models)
	run.Models[module] = merged
	// The record is the same for each build, and the tests are its own.
	var moduleViews []*view
	for _, b := range run.builds {
		if !slices.Contains(b.modules(), module) {
			continue
		}
		moduleViews = append(moduleViews, &view{
			name: "module " + module.Settings.Module, module: module, tests: b.tests[module],
			narrowest: model.ModuleScope, widest: model.ModuleScope,
			build: func() *model.Program { return merged },
		})
	}
	if !partial {
		run.checkModule(module, moduleViews)
	}
}

func (run *moduleRun) checkModule(module *project.Module, moduleViews []*view) {
	found := make([][]finding.Finding, len(moduleViews))
	for i, whole := range moduleViews {
		for _, r := range run.rules {
			more, err := whole.run(r)
			run.fail(err)
			found[i] = append(found[i], more...)
		}
	}
	for _, f := range inEveryBuild(found) {
		// A module finding may lie outside Go code, as in the lock.
		r, _ := run.rules.Lookup(f.Rule)
		if home := run.byFile[f.Pos.File]; home == nil || home.Module == module || r.Binding {
			run.add(f, module)
		}
	}
}

func (run *moduleRun) add(f finding.Finding, module *project.Module) {
	if f = run.filter.mask(f); run.filter.passes(f, module) {
		run.Findings = append(run.Findings, f)
	}
}

func (run *moduleRun) findUnusedIgnores() {
	if r, _ := run.rules.Lookup(ignore.RuleName); r == nil {
		return
	}
	for _, d := range run.Ignores {
		module := run.byFile[d.Pos.File].Module
		settings := module.Settings
		if !settings.Enables(ignore.RuleName, ignore.Unused.Name, ignore.Unused.House) {
			continue
		}
		for _, name := range d.Names {
			r, checks := run.rules.Lookup(name)
			if r == nil || !ignore.CanSilence(r) || d.Reason == "" || run.filter.used[ignoreUse{d.Pos, name}] {
				continue
			}
			// It may be there for a check that is off in this run.
			off := func(c *rule.Check) bool { return !settings.Enables(r.Name, c.Name, c.House) }
			if !slices.ContainsFunc(checks, off) {
				run.add(ignore.UnusedFinding(d, name), module)
			}
		}
	}
}
