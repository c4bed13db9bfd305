package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// A goCommand asks the go command for metadata. It is called directly because
// go/packages hides which pattern matched, the tests' imports and the cgo files.
type goCommand struct {
	dir   string
	vars  []string // added to the environment
	flags []string // for go list
	env   goEnv
}

// goEnv holds the settings that a result can depend on.
type goEnv struct {
	GOVERSION, GOROOT, GOMODCACHE, GOMOD, GOWORK string
	GOOS, GOARCH, GOFLAGS, GOEXPERIMENT, CC      string
}

// A listedModule is a module as go list prints it.
type listedModule struct {
	Module
	GoVersion string
}

// A listedPackage is a package as go list prints it.
type listedPackage struct {
	ImportPath, Name, Dir string
	Standard              bool
	Module                *listedModule
	Match                 []string
	Error                 *struct{ Pos, Err string }

	GoFiles, CgoFiles, HFiles, CompiledGoFiles []string
	TestGoFiles, XTestGoFiles, IgnoredGoFiles  []string

	Imports, TestImports, XTestImports []string
	EmbedPatterns                      []string
	ImportMap                          map[string]string
}

// packageFields leaves out EmbedFiles, so that a missing go:embed folder is no error.
const packageFields = "ImportPath,Name,Dir,Standard,Module,Match,Error,GoFiles,CgoFiles,HFiles," +
	"TestGoFiles,XTestGoFiles,IgnoredGoFiles,Imports,TestImports,XTestImports,ImportMap,EmbedPatterns"

func newGoCommand(ctx context.Context, dir string, tags, vars []string) (*goCommand, error) {
	// Findings and fixes are about the files on disk, so an overlay in GOFLAGS must not change the list.
	g := &goCommand{dir: dir, vars: vars, flags: []string{"-buildvcs=false", "-pgo=off", "-overlay="}}
	envs, err := runGo[goEnv](ctx, g, "env", "-json",
		"GOVERSION", "GOROOT", "GOMODCACHE", "GOMOD", "GOWORK", "GOOS", "GOARCH", "GOFLAGS", "GOEXPERIMENT", "CC")
	if err != nil {
		return nil, err
	}
	if len(envs) != 1 {
		return nil, errors.New("go env printed no settings")
	}
	g.env = *envs[0]
	if g.env.GOMOD == "" {
		return nil, errors.New("mcplint needs Go modules, but GO111MODULE turns them off")
	}
	if len(tags) > 0 {
		g.flags = append(g.flags, "-tags="+strings.Join(tags, ","))
	}
	if strings.Contains(g.env.GOFLAGS, "-mod=mod") {
		g.flags = append(g.flags, "-mod=readonly") // a linter must not edit go.mod
	}
	return g, nil
}

func (g *goCommand) listArgs(options, patterns []string) []string {
	args := append(append([]string{"list"}, options...), g.flags...)
	return append(append(args, "--"), patterns...)
}

func (g *goCommand) mainModules(ctx context.Context) ([]*listedModule, error) {
	return runGo[listedModule](ctx, g, g.listArgs([]string{"-m", "-json"}, nil)...)
}

// packages lists what the patterns match and all that it imports, imports first.
func (g *goCommand) packages(ctx context.Context, patterns []string) ([]*listedPackage, error) {
	return runGo[listedPackage](ctx, g, g.listArgs([]string{"-e", "-deps", "-json=" + packageFields}, patterns)...)
}

// translateCgo runs cgo, and with it the C compiler, and returns the Go files that it writes.
func (g *goCommand) translateCgo(ctx context.Context, path string) ([]string, error) {
	options := []string{"-e", "-compiled", "-json=GoFiles,CompiledGoFiles,Error"}
	listed, err := runGo[listedPackage](ctx, g, g.listArgs(options, []string{path})...)
	switch {
	case err != nil:
		return nil, err
	case len(listed) == 1 && listed[0].Error != nil:
		return nil, errors.New("cgo failed: " + oneLine(listed[0].Error.Err))
	case len(listed) != 1 || len(listed[0].CompiledGoFiles) <= len(listed[0].GoFiles):
		return nil, errors.New("cgo failed; go build tells why")
	}
	return listed[0].CompiledGoFiles[len(listed[0].GoFiles):], nil
}

// runGo decodes the stream of JSON values that a go command prints.
func runGo[T any](ctx context.Context, g *goCommand, args ...string) ([]*T, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = g.dir, &stderr
	cmd.Env = append(cmd.Environ(), g.vars...)
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && stderr.Len() > 0:
		return nil, errors.New(strings.TrimSpace(stderr.String()))
	case err != nil:
		return nil, fmt.Errorf("running the go command: %w", err)
	}
	var values []*T
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		value := new(T)
		if err := decoder.Decode(value); err != nil {
			return nil, fmt.Errorf("reading the output of go %s: %w", args[0], err)
		}
		values = append(values, value)
	}
	return values, nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
