// Bench measures mcplint against other linters, and against itself on servers of growing size.
//
//	go run -C bench . peers [flags] FOLDER     mcplint, go vet, staticcheck, gosec and golangci-lint
//	go run -C bench . drivers [flags] FOLDER   the cost as a vet tool and as a golangci-lint plugin
//	go run -C bench . commands [flags] FOLDER  tools, -format=review, -fix, approve and mutate
//	go run -C bench . scale [flags]            ten times the tools, packages and call depth
//	go run -C bench . generate [flags] FOLDER  write one synthetic server
//
// It works on a copy of FOLDER, with caches of its own, and prints Markdown.
// Times are medians of wall time. Memory is the peak of the largest process.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"time"
)

// A bench is one invocation's settings and scratch space.
type bench struct {
	out, log io.Writer
	scratch  string

	mcplint, preset, plugin, module string
	runs                            int
	patience                        time.Duration
	mutate                          bool
	shape                           shape
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

var errUsage = errors.New("usage: bench peers|drivers|commands|generate [flags] FOLDER, or bench scale [flags]; -h after the mode lists the flags")

func run(ctx context.Context, args []string, out, log io.Writer) (err error) {
	if len(args) == 0 {
		return errUsage
	}
	b := &bench{out: out, log: log}
	mode, flags := args[0], b.flags(log)
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	if mode == "generate" && flags.NArg() == 1 {
		return generate(ctx, flags.Arg(0), b.shape)
	}
	onProject := map[string]func(context.Context, *project) error{"peers": b.peers, "drivers": b.drivers, "commands": b.commands}[mode]
	if valid := onProject != nil && flags.NArg() == 1 || mode == "scale" && flags.NArg() == 0; !valid || b.runs < 1 {
		return errUsage
	}
	if b.mcplint, err = findProgram(b.mcplint); err != nil {
		return fmt.Errorf("%w; install mcplint, or name it with -mcplint", err)
	}
	if b.scratch, err = os.MkdirTemp("", "mcplint-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	fmt.Fprintf(out, "%s/%s, %d cores, preset %s, medians of up to %d runs\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.preset, b.runs)
	if mode == "scale" {
		return b.scale(ctx)
	}
	p, err := openProject(ctx, flags.Arg(0), b.module, filepath.Join(b.scratch, "project"))
	if err != nil {
		return err
	}
	tools, err := b.tools(ctx, runner{p.dir, filepath.Join(b.scratch, "caches")})
	if err != nil {
		return err
	}
	if err := p.chooseHandler(ctx, tools); err != nil {
		return err
	}
	fmt.Fprintf(out, "Edits go to the handler of %s, in %s.\n\n", p.handler.tool, filepath.Base(p.handler.file))
	return onProject(ctx, p)
}

func (b *bench) flags(log io.Writer) *flag.FlagSet {
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(log)
	flags.StringVar(&b.mcplint, "mcplint", "mcplint", "the `binary` to measure")
	flags.StringVar(&b.preset, "preset", "house", "the command's preset")
	flags.StringVar(&b.module, "module", ".", "the module's `subfolder` of FOLDER")
	flags.IntVar(&b.runs, "runs", 5, "runs for each median")
	flags.DurationVar(&b.patience, "patience", time.Minute, "stop repeating a measurement once it has taken this long")
	flags.StringVar(&b.plugin, "plugin", "", "drivers: a golangci-lint `binary` with the mcplint plugin")
	flags.BoolVar(&b.mutate, "mutate", false, "commands: time mutate too, which runs the module's tests")
	flags.IntVar(&b.shape.Tools, "tools", 500, "scale, generate: tools")
	flags.IntVar(&b.shape.Packages, "packages", 20, "scale, generate: packages")
	flags.IntVar(&b.shape.Depth, "depth", 10, "scale, generate: call depth within each package")
	flags.BoolVar(&b.shape.Diamonds, "diamonds", true, "scale, generate: each function calls both of the next level")
	flags.BoolVar(&b.shape.Recursion, "recursion", true, "scale, generate: the deepest level calls the first")
	return flags
}

// findProgram returns a path that holds in any working directory.
func findProgram(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}
