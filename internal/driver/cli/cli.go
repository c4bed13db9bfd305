// Package cli is the mcplint command. Each subcommand has a file, and a line in commands.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/term"

	"github.com/mcplint/mcplint/internal/driver/progress"
	"github.com/mcplint/mcplint/internal/driver/vet"
	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/rule"
)

// commands lists the subcommands in the order of the help text.
var commands = []*command{
	toolsCommand,
	diffCommand,
	rulesCommand,
	explainCommand,
	initCommand,
	baselineCommand,
	approveCommand,
	mutateCommand,
	verifyCommand,
	versionCommand,
	helpCommand,
}

// A command is a subcommand, or the check that runs when none is named.
type command struct {
	name    string
	args    string // in the usage line; empty if it takes none
	summary string // one line
	doc     string // ends with examples
	// flags declares the command's flags, and returns what runs once they are parsed.
	flags func(*flag.FlagSet) action
}

// An action runs a command. If it returns an error, that is printed and the exit code is exitUnchecked.
type action func(app *app, args []string) (exitCode, error)

type exitCode int

const (
	exitClean exitCode = iota
	exitFindings
	exitUnchecked
)

// An app is one run of the command.
type app struct {
	ctx            context.Context
	rules          rule.Set
	commands       []*command
	stdout, stderr io.Writer
	colour         bool // of stdout
	interactive    bool // stderr is a terminal
}

// Main runs the command, or the vet tool if the go command is the caller, and returns the exit code.
func Main(rules rule.Set) int {
	load.TuneGC()
	args := os.Args[1:]
	if vet.IsCall(args) {
		return vet.Main(args, rules)
	}
	app := &app{
		ctx: context.Background(), rules: rules, commands: commands, stdout: os.Stdout, stderr: os.Stderr,
		colour:      isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "",
		interactive: isTerminal(os.Stderr),
	}
	var code exitCode
	var err error
	if crash := engine.Guard("the command", func() { code, err = app.run(args) }); crash != nil {
		err = crash
	}
	if err != nil {
		app.printError(err)
		return int(exitUnchecked)
	}
	return int(code)
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (app *app) run(args []string) (exitCode, error) {
	cmd, args := app.pick(args)
	flags, run, dir := cmd.declare()
	args, err := parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return exitClean, app.writeHelp(cmd)
	case err != nil:
		return exitUnchecked, fmt.Errorf("%w; see %q", err, cmd.title()+" -help")
	case cmd.args == "" && len(args) > 0:
		return exitUnchecked, fmt.Errorf("%s takes no arguments; see %q", cmd.name, cmd.title()+" -help")
	}
	if *dir != "" {
		if err := os.Chdir(*dir); err != nil {
			return exitUnchecked, err
		}
	}
	return run(app, args)
}

func (c *command) declare() (flags *flag.FlagSet, run action, dir *string) {
	flags = flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	dir = flags.String("C", "", "change to `DIR` first")
	return flags, c.flags(flags), dir
}

// pick returns the command that args name, and args without the name. Flags may come before it.
func (app *app) pick(args []string) (*command, []string) {
	flags, _, _ := checkCommand.declare()
	if flags.Parse(args) == nil && flags.NArg() > 0 {
		if cmd := app.lookup(flags.Arg(0)); cmd != nil {
			at := len(args) - flags.NArg()
			return cmd, slices.Concat(args[:at], args[at+1:])
		}
	}
	return checkCommand, args
}

func (app *app) lookup(name string) *command {
	for _, cmd := range app.commands {
		if cmd.name == name {
			return cmd
		}
	}
	return nil
}

// parse accepts flags anywhere before "--". It returns the other arguments, with the "--" if there is one.
func parse(flags *flag.FlagSet, args []string) ([]string, error) {
	var rest, tail []string
	if at := slices.Index(args, "--"); at >= 0 {
		args, tail = args[:at], args[at:]
	}
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return append(rest, tail...), nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

// note writes a line to stderr.
func (app *app) note(format string, args ...any) {
	fmt.Fprintf(app.stderr, "mcplint: "+format+"\n", args...)
}

func (app *app) printError(err error) {
	app.note("%v", err)
	if crash, ok := errors.AsType[*engine.PanicError](err); ok && os.Getenv("MCPLINT_DEBUG") != "" {
		fmt.Fprintf(app.stderr, "%s", crash.Stack)
	}
}

// startProgress returns a status line, which shows nothing unless stderr is a terminal.
func (app *app) startProgress(status string) *progress.Line {
	if !app.interactive {
		return nil
	}
	return progress.Start(app.stderr, status)
}
