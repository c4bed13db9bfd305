package cli

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/load/revision"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/report"
	"github.com/mcplint/mcplint/internal/report/change"
)

var diffCommand = &command{
	name:    "diff",
	args:    "[REF]",
	summary: "show what has changed for an agent since a git revision",
	doc: `Diff compares the module's working tree with a revision: by default, where HEAD left
the main branch, and with REF... where it left REF. It shows the tools that came
and went, what changed in the others and in the guards, which of that breaks clients,
and the findings that are new or fixed. It needs no lock, and leaves the checkout alone.

The exit code is 1 for new findings, and 2 if something could not be checked.

Examples:
  mcplint diff
  mcplint diff v1.4.0
  mcplint diff -format=review origin/release... >> "$GITHUB_STEP_SUMMARY"`,
	flags: func(flags *flag.FlagSet) action {
		d := new(difference)
		d.declareTags(flags)
		d.declarePreset(flags)
		d.format = choice(flags, "format", "the output `FORMAT`", "text", "json", "review")
		flags.BoolVar(&d.all, "all", false, "show every finding, and not just examples of a check that has many")
		return d.run
	},
}

type difference struct {
	loadFlags
	format *string
	all    bool
}

func (d *difference) run(app *app, args []string) (exitCode, error) {
	if args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--" }); len(args) > 1 {
		return exitUnchecked, errors.New(`give at most one revision; see "mcplint diff -help"`)
	}
	dir, err := os.Getwd()
	if err != nil {
		return exitUnchecked, err
	}
	root, err := project.Root(dir)
	if err != nil {
		return exitUnchecked, err
	}
	base, err := revision.Find(app.ctx, root, strings.Join(args, ""))
	if err != nil {
		return exitUnchecked, err
	}
	w, err := app.openIn(root, d.loadFlags, nil)
	if err != nil {
		return exitUnchecked, err
	}
	rep, module, now, err := app.stateOf(w)
	if err != nil {
		return exitUnchecked, err
	}
	// Both sides get the same checks, or a first contract would make all of house look new.
	flags := d.loadFlags
	flags.preset = module.Settings.Preset
	old, gaps, err := app.stateAt(base, w, flags)
	if err != nil {
		return exitUnchecked, fmt.Errorf("at %s: %w", base.Label, err)
	}
	rep.Dir, rep.All, rep.Errors = dir, d.all, append(rep.Errors, gaps...)
	diff := &report.Diff{Report: rep, Module: module, Commit: base.Commit, Label: base.Label}
	if diff.Diff, err = change.Compare(old, now); err != nil {
		return exitUnchecked, err
	}
	if err := diff.Write(app.stdout, *d.format); err != nil {
		return exitUnchecked, err
	}
	code := exitClean
	if len(diff.New) > 0 {
		code = exitFindings
	}
	code = app.finish(rep, code)
	app.note("%s", diff.Summary())
	return code, nil
}

// stateOf checks the module that a workspace was opened in. Code that does not load is an error, since its tools would seem to be gone.
func (app *app) stateOf(w *workspace) (*report.Report, *report.Module, *change.State, error) {
	rep, err := app.analyse(w, app.rules)
	if err != nil {
		return nil, nil, nil, err
	}
	if faults := slices.DeleteFunc(slices.Clone(rep.Errors), isGap); len(faults) > 0 {
		return nil, nil, nil, fmt.Errorf("nothing was compared: %w", errors.Join(faults...))
	}
	i := slices.IndexFunc(rep.Modules, func(m *report.Module) bool { return m.Settings.Root == w.dir })
	if i < 0 {
		return nil, nil, nil, errors.New("nothing was compared: the module has no package")
	}
	state, err := change.StateOf(rep.Modules[i].Module, rep.Whole)
	return rep, rep.Modules[i], state, err
}

// stateAt checks the same module as of a revision. Gaps tell what could not be checked there.
func (app *app) stateAt(base *revision.Revision, w *workspace, flags loadFlags) (state *change.State, gaps []error, err error) {
	key := cache.NewKey("revision", w.listing.Setup().String(), base.Commit, base.Prefix, string(flags.preset))
	if state, ok := cache.Load[*change.State](w.cache, key); ok {
		return state, nil, nil
	}
	stoppable := *app
	ctx, stop := signal.NotifyContext(app.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	stoppable.ctx = ctx
	scratch, err := os.MkdirTemp("", "mcplint-diff-")
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	tree, err := base.Export(ctx, scratch)
	if err != nil {
		return nil, nil, err
	}
	if err := base.AnchorReplacements(tree, base.Prefix); errors.Is(err, fs.ErrNotExist) {
		return new(change.State), nil, nil // the module is new
	} else if err != nil {
		return nil, nil, err
	}
	inRevision := func(err error) error {
		return errors.New(strings.ReplaceAll(err.Error(), tree+string(filepath.Separator), ""))
	}
	then, err := stoppable.openIn(filepath.Join(tree, base.Prefix), flags, nil)
	if err != nil {
		return nil, nil, inRevision(err)
	}
	rep, _, state, err := stoppable.stateOf(then)
	if err != nil {
		return nil, nil, inRevision(err)
	}
	for _, gap := range rep.Errors {
		gaps = append(gaps, fmt.Errorf("at %s: %w", base.Commit[:7], inRevision(gap)))
	}
	if gaps == nil {
		cache.Store(w.cache, key, state)
	}
	return state, gaps, nil
}
