package cli

import (
	"flag"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/mcplint/mcplint/internal/project/suggest"
)

var helpCommand = &command{
	name:    "help",
	args:    "[COMMAND]",
	summary: "show how to use a command",
	doc: `Help describes a command and its flags.

Example:
  mcplint help baseline`,
	flags: func(*flag.FlagSet) action { return runHelp },
}

func runHelp(app *app, args []string) (exitCode, error) {
	if len(args) == 0 {
		return exitClean, app.writeHelp(checkCommand)
	}
	cmd := app.lookup(args[0])
	if cmd == nil {
		return exitUnchecked, fmt.Errorf("unknown command %q; the nearest is %q", args[0], app.nearestCommand(args[0]))
	}
	return exitClean, app.writeHelp(cmd)
}

func (app *app) nearestCommand(name string) string {
	var names []string
	for _, cmd := range app.commands {
		names = append(names, cmd.name)
	}
	return suggest.Nearest(name, names)
}

func (c *command) title() string { return strings.TrimSpace("mcplint " + c.name) }

func (app *app) writeHelp(c *command) error {
	w := tabwriter.NewWriter(app.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Usage: %s\n\n%s\n\nFlags:\n", strings.TrimSpace(c.title()+" [flags] "+c.args), c.doc)
	flags, _, _ := c.declare()
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		fmt.Fprintf(w, "  -%s\t%s\n", strings.TrimSuffix(f.Name+"="+value, "="), usage)
	})
	if c.name == "" {
		fmt.Fprint(w, "\nCommands:\n")
		for _, cmd := range app.commands {
			fmt.Fprintf(w, "  %s\t%s\n", cmd.name, cmd.summary)
		}
	}
	return w.Flush()
}
