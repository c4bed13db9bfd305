package engine

import (
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/mcplint/mcplint/internal/exercise"
	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/ignore"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

// Options adjust [Engine.Module].
type Options struct {
	// Partial means that some package is missing. No absence can then be shown, so module checks do not run.
	Partial bool
	// Tests, if set, loads the tests for the module checks, one call at a time.
	Tests exercise.Loader
	// Progress, if set, is called as models are finished, one call at a time.
	Progress func(done, total int)
}

// A Result is all that the rules found in the main modules.
type Result struct {
	// Findings stand. The others were silenced by a comment, the settings and the baseline. All are sorted.
	Findings, Ignored, Excluded, Baselined []finding.Finding
	// Secrets are the places whose lines no output may quote, even if their own findings were silenced.
	Secrets []summary.Position
	// Ignores lists every ignore comment.
	Ignores []ignore.Directive
	// Models holds the merged model of each main module, unless building it failed.
	Models map[*project.Module]*surface.Model
	// Errors tells what could not be checked.
	Errors []error
}

// Module checks every package, every program, and each main module as a whole.
// Without rules it only builds the models.
func (e *Engine) Module(rules rule.Set, opts Options) *Result {
	run := &moduleRun{Engine: e, rules: rules, sieve: newSieve(e, rules), Result: &Result{Models: map[*project.Module]*surface.Model{}}}
	programs := e.programs()
	tests, reading := e.startTests(rules, programs, opts)
	run.evaluate(programs, opts.Progress)
	reading.Wait()

	for _, n := range e.reported() {
		own, errs := e.local(n, rules)
		run.Findings = append(run.Findings, run.sieve.keep(own)...)
		run.fail(errs...)
		run.Ignores = append(run.Ignores, n.ignores()...)
	}
	run.link(programs)
	for _, module := range e.modules() {
		run.merge(module, programs, tests[module], opts.Partial)
	}
	if !opts.Partial && len(run.Errors) == 0 {
		run.findUnusedIgnores()
	}

	run.Ignored, run.Excluded, run.Baselined = run.sieve.ignored, run.sieve.excluded, run.sieve.baselined
	for _, list := range [][]finding.Finding{run.Findings, run.Ignored, run.Excluded, run.Baselined} {
		slices.SortFunc(list, finding.Compare)
		run.Secrets = append(run.Secrets, finding.Secrets(list)...)
	}
	slices.SortFunc(run.Ignores, func(a, b ignore.Directive) int { return a.Pos.Compare(b.Pos) })
	return run.Result
}

type moduleRun struct {
	*Engine
	*Result
	rules rule.Set
	sieve *sieve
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
	for _, n := range e.reported() {
		for _, path := range n.Imports {
			if dep := e.byPath[path]; dep != nil && dep.Module == n.Module {
				imported[dep] = true
			}
		}
	}
	var mains, libraries []*view
	for _, n := range e.reported() {
		if n.isMain() {
			mains = append(mains, n.view)
		} else if !imported[n] {
			libraries = append(libraries, e.viewFrom(n, surface.ModuleScope))
		}
	}
	return append(mains, libraries...)
}

// evaluate does the costly work in parallel. What follows reads the remembered results in a fixed order.
func (run *moduleRun) evaluate(programs []*view, progress func(done, total int)) {
	views := slices.Clone(programs) // the largest go first
	for _, n := range run.reported() {
		if !n.isMain() {
			views = append(views, n.view)
		}
	}
	var (
		group errgroup.Group
		mu    sync.Mutex
		done  int
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, v := range views {
		group.Go(func() error {
			for _, r := range run.rules {
				v.resultOf(r)
			}
			if i < len(programs) {
				_, _ = v.model() // merge reports the error
			} else {
				v.release()
			}
			mu.Lock()
			defer mu.Unlock()
			if done++; progress != nil {
				progress(done, len(views))
			}
			return nil
		})
	}
	_ = group.Wait() // no task returns an error
}

// link adds what programs show beyond their packages. Of a fault in several programs, the first one's account is kept.
func (run *moduleRun) link(programs []*view) {
	seen := map[identity]bool{}
	for _, program := range programs {
		for _, r := range run.rules {
			run.fail(program.resultOf(r).err)
		}
		found := slices.DeleteFunc(run.linked(program, run.rules), func(f finding.Finding) bool { return seen[identityOf(f)] })
		for _, f := range found {
			seen[identityOf(f)] = true
		}
		run.Findings = append(run.Findings, run.sieve.keep(found)...)
	}
}

func (e *Engine) inputOf(module *project.Module) surface.Input {
	members := slices.DeleteFunc(e.reported(), func(n *node) bool { return n.Module != module })
	return surface.Input{
		Root: &summary.Package{Path: module.Settings.Module}, Packages: e.closure(members...),
		Scope: surface.ModuleScope, Settings: module.Settings, Requires: module.Requires,
	}
}

// merge builds the model of a whole module, and runs the module checks on it.
func (run *moduleRun) merge(module *project.Module, programs []*view, tests *exercise.Tests, partial bool) {
	var models []*surface.Model
	for _, program := range programs {
		if program.module != module {
			continue
		}
		if model, err := program.model(); err != nil {
			run.fail(err)
			partial = true
		} else {
			models = append(models, model)
		}
	}
	whole := &view{
		name: "module " + module.Settings.Module, module: module, tests: tests,
		narrowest: surface.ModuleScope, widest: surface.ModuleScope,
		build: func() *surface.Model { return surface.Merge(run.inputOf(module), models) },
	}
	if !partial {
		for _, r := range run.rules {
			found, err := whole.run(r)
			run.fail(err)
			for _, f := range found {
				// A module finding may lie outside Go code, as in the lock.
				if home := run.byFile[f.Pos.File]; home == nil || home.Module == module || r.Binding {
					run.add(f, module)
				}
			}
		}
	}
	if model, err := whole.model(); err != nil {
		run.fail(err)
	} else {
		run.Models[module] = model
	}
}

func (run *moduleRun) add(f finding.Finding, module *project.Module) {
	if run.sieve.stands(f, module) {
		run.Findings = append(run.Findings, f)
	}
}

func (run *moduleRun) findUnusedIgnores() {
	if r, _ := run.rules.Lookup(ignore.RuleName); r == nil {
		return
	}
	for _, n := range run.reported() {
		settings := n.Module.Settings
		if !settings.Enables(ignore.RuleName, ignore.Unused.Name, ignore.Unused.House) {
			continue
		}
		for _, d := range n.ignores() {
			for _, name := range d.Names {
				r, checks := run.rules.Lookup(name)
				if r == nil || !ignore.CanSilence(r) || d.Reason == "" || run.sieve.used[ignoreUse{d.Pos, name}] {
					continue
				}
				// It may be there for a check that is off in this run.
				off := func(c *rule.Check) bool { return !settings.Enables(r.Name, c.Name, c.House) }
				if !slices.ContainsFunc(checks, off) {
					run.add(ignore.UnusedFinding(d, name), n.Module)
				}
			}
		}
	}
}
