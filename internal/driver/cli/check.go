package cli

import (
	"errors"
	"flag"
	"slices"
	"strconv"

	"github.com/mcplint/mcplint/internal/report"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var checkCommand = &command{
	args: "[packages]",
	doc: `Mcplint reviews the MCP tools of a Go module, without running any of its code. It
reads the whole module; the packages, ./... by default, choose what is reported.

The exit code is 0 if nothing was found, 1 for findings, and 2 if something could
not be checked.

Examples:
  mcplint
  mcplint -preset=audit -C ../their-server
  mcplint -unchecked
  mcplint -format=sarif > mcplint.sarif
  go vet -vettool=$(which mcplint) ./...`,
	flags: func(flags *flag.FlagSet) action {
		c := new(check)
		c.declareTags(flags)
		c.declarePreset(flags)
		c.format = choice(flags, "format", "the output `FORMAT`", report.FormatNames()...)
		c.failOn = choice(flags, "fail-on", "the lowest `SEVERITY` that fails", string(finding.Warning), string(finding.Error))
		flags.BoolVar(&c.all, "all", false, "show every finding, and not just examples of a check that has many")
		flags.BoolVar(&c.unchecked, "unchecked", false, "also list what the summary counts as not checked")
		flags.BoolVar(&c.fix, "fix", false, "apply the safe fixes, then report what is left")
		flags.BoolVar(&c.diff, "diff", false, "print the safe fixes as a diff, and change nothing")
		flags.BoolVar(&c.mutate, "mutate", false, "with -format=review: also run the module's tests, as \"mcplint mutate\" does")
		return c.run
	},
}

type check struct {
	loadFlags
	format, failOn *string
	fix, diff      bool
	mutate, all    bool
	unchecked      bool
}

func (c *check) run(app *app, patterns []string) (exitCode, error) {
	if c.diff && *c.format != "text" {
		return exitUnchecked, errors.New("-diff prints a diff, so it does not go with -format")
	}
	if c.unchecked && (*c.format != "text" || c.diff) {
		return exitUnchecked, errors.New("-unchecked goes with the text format; json and review always list what was not checked")
	}
	if c.mutate && (*c.format != "review" || c.fix) {
		return exitUnchecked, errors.New(`-mutate goes with -format=review, and not with -fix; by itself, use "mcplint mutate"`)
	}
	w, err := app.open(c.loadFlags, patterns)
	if err != nil {
		return exitUnchecked, err
	}
	if c.mutate {
		return c.reviewWithMutants(app, w)
	}
	if !c.fix && !c.diff {
		return app.analyseOrReplay(w, app.rules, c.print, "check", *c.format, *c.failOn, strconv.FormatBool(c.all), strconv.FormatBool(c.unchecked))
	}
	rep, err := app.analyse(w, app.rules)
	if err != nil {
		return exitUnchecked, err
	}
	if c.diff {
		err = app.printFixes(rep)
		return c.conclude(app, rep), err
	}
	if rep, err = app.applyFixes(w, rep, patterns); err != nil {
		return exitUnchecked, err
	}
	return c.print(app, rep)
}

func (c *check) print(app *app, rep *report.Report) (exitCode, error) {
	rep.All, rep.ListsUnchecked = c.all, c.unchecked
	if err := rep.Write(app.stdout, *c.format); err != nil {
		return exitUnchecked, err
	}
	return c.conclude(app, rep), nil
}

func (c *check) conclude(app *app, rep *report.Report) exitCode {
	fails := func(f finding.Finding) bool {
		return f.Severity == finding.Error || *c.failOn == string(finding.Warning)
	}
	code := exitClean
	if slices.ContainsFunc(rep.Findings, fails) {
		code = exitFindings
	}
	code = app.finish(rep, code)
	for _, line := range rep.Summary() {
		app.note("%s", line)
	}
	return code
}
