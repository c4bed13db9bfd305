package cli

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/project/lock/snapshot"
	"github.com/mcplint/mcplint/internal/project/suggest"
	"github.com/mcplint/mcplint/internal/report"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var approveCommand = &command{
	name:    "approve",
	args:    "NAME...",
	summary: "record a tool, public path or dependency in " + lock.FileName,
	doc: `Approve records tools, public paths, dependencies and servers in ` + lock.FileName + ` as
the source has them now, or drops those that are gone, and shows what changes. It
also pins whatever needs no approval, such as new read-only tools. A change that
breaks clients is refused unless the server has a new major version.

Without a name, it lists what awaits approval and exits with 1 if anything does.

Examples:
  mcplint approve
  mcplint approve delete_note /healthz github.com/google/uuid
  mcplint approve -all -n`,
	flags: func(flags *flag.FlagSet) action {
		a := new(approve)
		a.declareTags(flags)
		flags.BoolVar(&a.all, "all", false, "approve all that differs from the lock")
		flags.BoolVar(&a.dryRun, "n", false, "show what would change, and write nothing")
		flags.StringVar(&a.version, "version", "", "the next `VERSION` of a server whose version is set at build time")
		return a.run
	},
}

type approve struct {
	loadFlags
	all, dryRun bool
	version     string
}

func (a *approve) run(app *app, names []string) (exitCode, error) {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "--" })
	if a.all && len(names) > 0 {
		return exitUnchecked, errors.New("give names or -all, not both")
	}
	rep, module, err := app.wholeModule(a.loadFlags)
	if err != nil {
		return exitUnchecked, fmt.Errorf("nothing was approved: %w", err)
	}
	source := snapshot.Of(module.Model, module.Requirements, module.Catalogue)
	if err := a.setServerVersion(source); err != nil {
		return exitUnchecked, err
	}
	changes := lock.Diff(module.Lock, source)
	if !a.all && len(names) == 0 {
		return app.listPending(changes), nil
	}
	for _, name := range names {
		if err := app.checkName(name, changes, source); err != nil {
			return exitUnchecked, err
		}
	}
	next, made, err := lock.Approve(module.Lock, source, func(c lock.Change) bool { return a.all || slices.ContainsFunc(names, c.Answers) })
	if err != nil {
		return exitUnchecked, fmt.Errorf("nothing was approved: %w", err)
	}

	app.writeChanges(made)
	path := rep.Path(filepath.Join(module.Settings.Root, lock.FileName))
	switch {
	case len(made) == 0:
		app.note("%s is unchanged", path)
	case a.dryRun:
		app.note("would record %s in %s", finding.Count(len(made), "change"), path)
	default:
		if err := next.Write(module.Settings.Root); err != nil {
			return exitUnchecked, err
		}
		app.note("recorded %s in %s", finding.Count(len(made), "change"), path)
	}
	if left := len(pending(lock.Diff(next, source))); left > 0 {
		app.note(`"mcplint approve" lists %s still to approve`, finding.Count(left, "change"))
	}
	return exitClean, nil
}

// wholeModule returns the module around the working directory, unless part of it could not be read.
func (app *app) wholeModule(flags loadFlags) (*report.Report, *report.Module, error) {
	w, err := app.open(flags, nil)
	if err != nil {
		return nil, nil, err
	}
	here := w.moduleOf(filepath.Join(w.dir, "go.mod"))
	if here == nil {
		return nil, nil, errors.New("each module of a workspace has its own lock; choose one with -C")
	}
	rep, err := app.analyse(w, nil)
	if err != nil {
		return nil, nil, err
	}
	i := slices.IndexFunc(rep.Modules, func(m *report.Module) bool { return m.Module == here })
	if app.finish(rep, exitClean) != exitClean || i < 0 {
		return nil, nil, errors.New("part of the module could not be checked")
	}
	return rep, rep.Modules[i], nil
}

// setServerVersion gives the version of the flag to the servers that get theirs at build time.
func (a *approve) setServerVersion(source *lock.Lock) error {
	switch {
	case a.version == "":
		return nil
	case !lock.IsSemantic(a.version):
		return fmt.Errorf("-version=%s is not a semantic version such as 2.0.0", a.version)
	case !slices.ContainsFunc(source.Servers, func(s lock.Server) bool { return s.Stamped }):
		return errors.New("-version is for a server whose version is set at build time; change the version in the source")
	}
	for i, server := range source.Servers {
		if server.Stamped {
			source.Servers[i].Version = a.version
		}
	}
	return nil
}

// checkName makes sure that a name stands for one kind of thing.
func (app *app) checkName(name string, changes []lock.Change, source *lock.Lock) error {
	var meant, known []string
	for _, change := range changes {
		if known = append(known, change.Name); change.Answers(name) && !change.Free {
			meant = append(meant, string(change.Kind)+":"+name)
		}
	}
	if meant = slices.Compact(slices.Sorted(slices.Values(meant))); len(meant) > 1 {
		return fmt.Errorf("%q names several things; write %s", name, strings.Join(meant, " or "))
	}
	if slices.ContainsFunc(changes, func(c lock.Change) bool { return c.Answers(name) }) {
		return nil
	}
	for _, key := range source.Keys() {
		if known = append(known, key.Name); key.Answers(name) {
			app.note("%s is approved already", key)
			return nil
		}
	}
	if len(known) == 0 {
		return fmt.Errorf("nothing was approved: the module has nothing named %q", name)
	}
	return fmt.Errorf("nothing was approved: no tool, public path, direct dependency or server is named %q; the nearest is %q", name, secret.RedactPaths(suggest.Nearest(name, known)))
}

func pending(changes []lock.Change) []lock.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c lock.Change) bool { return c.Free })
}

func (app *app) listPending(changes []lock.Change) exitCode {
	if changes = pending(changes); len(changes) == 0 {
		app.note("nothing awaits approval")
		return exitClean
	}
	app.writeChanges(changes)
	app.note("%s to approve by name, or with -all", finding.Count(len(changes), "change"))
	return exitFindings
}

func (app *app) writeChanges(changes []lock.Change) {
	for _, change := range changes {
		aside := ""
		if change.Free {
			aside = " (needs no approval)"
		}
		fmt.Fprintf(app.stdout, "%s %s%s\n", report.Signs[change.Op], change.Key, aside)
		for _, detail := range change.Details {
			fmt.Fprintf(app.stdout, "    %s\n", finding.Printable(detail.String()))
		}
	}
}
