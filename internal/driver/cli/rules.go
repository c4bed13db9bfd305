package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/mcplint/mcplint/internal/project/suggest"
	"github.com/mcplint/mcplint/internal/report/manual"
)

var rulesCommand = &command{
	name:    "rules",
	summary: "list the rules and their checks",
	doc: `Rules lists each rule and its checks, with their severities and the presets that run them.

Example:
  mcplint rules`,
	flags: func(*flag.FlagSet) action {
		return func(app *app, _ []string) (exitCode, error) { return exitClean, manual.List(app.stdout, app.rules) }
	},
}

var explainCommand = &command{
	name:    "explain",
	args:    "RULE",
	summary: "show a rule's page of the manual",
	doc: `Explain tells what a rule finds and why, with bad and good code and the rule's limits.

Examples:
  mcplint explain toolhints
  mcplint explain ignore/unused`,
	flags: func(*flag.FlagSet) action { return explain },
}

func explain(app *app, args []string) (exitCode, error) {
	if len(args) != 1 {
		return exitUnchecked, errors.New(`explain takes one rule; "mcplint rules" lists them`)
	}
	r, _ := app.rules.Lookup(args[0])
	if r == nil {
		return exitUnchecked, fmt.Errorf("unknown rule or check %q; the nearest is %q", args[0], suggest.Nearest(args[0], app.rules.Names()))
	}
	_, err := io.WriteString(app.stdout, manual.Page(r))
	return exitClean, err
}
