package cli

import (
	"errors"
	"flag"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/live/mutate"
	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/load/revision"
	"github.com/mcplint/mcplint/internal/report"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var mutateCommand = &command{
	name:    "mutate",
	args:    "[packages]",
	summary: "remove each access check in turn, and run the tests to see one fail",
	doc: `Mutate finds the access checks that the tools reach, in Go and in SQL, and reports
each one that no test misses when it is removed. The packages choose the checks;
the tests may be anywhere in the module.

It builds and runs the module's tests, so use it only on code that you trust. The
changes go through "go test -overlay", and your files are never touched.

The exit code is 0 if every mutant was caught, 1 if one survived, and 2 if one
could not be tried.

Examples:
  mcplint mutate
  mcplint mutate -list
  mcplint mutate -since=origin/main...
  mcplint mutate -tags=integration -timeout=2m ./internal/trips`,
	flags: func(flags *flag.FlagSet) action {
		m := &mutation{loadFlags: loadFlags{oneBuild: true}}
		m.declareTags(flags)
		m.format = choice(flags, "format", "the output `FORMAT`", "text", "json")
		flags.StringVar(&m.since, "since", "", "keep to the checks in functions that have changed since this `REVISION`; REF... is where HEAD left REF")
		flags.BoolVar(&m.list, "list", false, "list the checks, and run nothing")
		flags.BoolVar(&m.verbose, "v", false, "also show the mutants that were caught")
		flags.DurationVar(&m.timeout, "timeout", 0, "the `DURATION` that one package's tests may take (default ten times their usual, and at least 30s)")
		return m.run
	},
}

type mutation struct {
	loadFlags
	format        *string
	list, verbose bool
	since         string
	timeout       time.Duration
}

func (m *mutation) run(app *app, patterns []string) (exitCode, error) {
	if m.timeout < 0 {
		return exitUnchecked, errors.New("-timeout must not be negative")
	}
	w, err := app.open(m.loadFlags, patterns)
	if err != nil {
		return exitUnchecked, err
	}
	if w.mutates = true; m.since != "" {
		base, err := revision.Find(app.ctx, w.dir, m.since)
		if err != nil {
			return exitUnchecked, err
		}
		w.changed = base.Changes(app.ctx, w.dir)
	}
	rep, err := app.analyse(w, nil)
	if err != nil {
		return exitUnchecked, err
	}
	var mutants *mutate.Report
	if m.list {
		mutants = mutate.Find(mutantsOf(w, rep))
	} else if mutants, err = app.runMutants(w, rep, m.timeout); err != nil {
		return exitUnchecked, err
	}
	maskChecks(mutants, rep)
	if *m.format == "json" {
		err = mutants.WriteJSON(app.stdout, rep.Path)
	} else {
		err = mutants.WriteText(app.stdout, rep.Path, m.list || m.verbose)
	}
	code := app.finish(rep, mutantsCode(mutants))
	for _, line := range mutants.Summary() {
		app.note("%s", line)
	}
	return code, err
}

// maskChecks keeps credentials out of the conditions that mutants quote.
func maskChecks(mutants *mutate.Report, rep *report.Report) {
	for _, m := range mutants.Mutants {
		m.Check, m.Detail = secret.Redact(rep.Whole.Known().Mask(m.Check)), secret.Redact(rep.Whole.Known().Mask(m.Detail))
	}
}

func mutantsOf(w *workspace, rep *report.Report) mutate.Config {
	selects := w.selector()
	// The tests run in the first build, where a change to any other file would go unnoticed.
	isBuilt := func(file string) bool {
		inBuild := func(p *load.Package) bool { return slices.Contains(p.Files, file) }
		return slices.ContainsFunc(w.listing.Packages, inBuild) || !slices.ContainsFunc(w.packages(), inBuild)
	}
	cfg := mutate.Config{
		Listing: w.listing, Tags: w.flags.tags, Changed: w.changed,
		Select: func(file string) bool { return w.moduleOf(file) != nil && selects(file) && isBuilt(file) },
	}
	for _, root := range w.roots {
		if model := rep.Whole.Models[w.modules[root]]; model != nil {
			cfg.Models = append(cfg.Models, model)
		}
	}
	return cfg
}

// runMutants tries the mutants of an analysed workspace, with a line of progress for each, until it is interrupted.
func (app *app) runMutants(w *workspace, rep *report.Report, timeout time.Duration) (*mutate.Report, error) {
	ctx, stop := signal.NotifyContext(app.ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()
	cfg := mutantsOf(w, rep)
	cfg.Timeout = timeout
	cfg.Progress = func(done, total int, next *mutate.Mutant) {
		app.note("[%d/%d] %s:%d", done+1, total, finding.Printable(rep.Path(next.Pos.File)), next.Pos.Line)
	}
	return mutate.Run(ctx, cfg)
}

func mutantsCode(mutants *mutate.Report) exitCode {
	switch {
	case mutants.Count(mutate.Status.Inconclusive) > 0 || len(mutants.Unresolved) > 0:
		return exitUnchecked
	case mutants.Count(func(s mutate.Status) bool { return s == mutate.Survived }) > 0:
		return exitFindings
	}
	return exitClean
}
