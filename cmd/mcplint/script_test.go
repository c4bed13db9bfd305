package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mcplint/mcplint/internal/driver/cli"
	"github.com/mcplint/mcplint/internal/rule/ruletest/toy"
)

// Scripts run mcplint, or toylint: the same command with the rules of package toy.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"mcplint": main,
		"toylint": func() { os.Exit(cli.Main(toy.Rules)) },
	})
}

func TestScript(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	shared := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GONOSUMDB", "GOSUMDB", "GOFLAGS", "GOTOOLCHAIN", "GOPATH"}
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"env"}, shared...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	values, cache := strings.Split(string(out), "\n"), t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(root, "testdata", "script"),
		Setup: func(env *testscript.Env) error {
			for i, name := range shared {
				env.Setenv(name, values[i])
			}
			env.Setenv("MCPLINT_CACHE", cache)
			for _, name := range []string{"mcplint", "toylint"} {
				path, err := exec.LookPath(name)
				if err != nil {
					return err
				}
				env.Setenv(strings.ToUpper(name), path)
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":   exits,
			"replace": replace,
			"sdks":    func(ts *testscript.TestScript, _ bool, _ []string) { ts.Check(requireSDKs(ts.MkAbs("."), root)) },
		},
	})
}

// exits CODE PROGRAM ARG... runs a program, which must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		failure, ok := err.(*exec.ExitError) //nolint:errorlint // Exec does not wrap it
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// replace FILE OLD NEW edits a file. OLD and NEW may hold Go's escapes, and an empty OLD is the file's start.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(text string) string {
		text, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
		ts.Check(err)
		return text
	}
	text, old, count := ts.ReadFile(args[0]), unescape(args[1]), -1
	if old == "" {
		count = 1
	} else if !strings.Contains(text, old) {
		ts.Fatalf("no %q in %s", old, args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, old, unescape(args[2]), count)), 0o666))
}

// requireSDKs makes dir the module example.com/cases, with all that rule cases may import.
func requireSDKs(dir, root string) error {
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(root, "testdata", name))
		if err != nil {
			return err
		}
		moved := strings.Replace(string(text), "=> ../", "=> "+strconv.Quote(root), 1)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(moved), 0o666); err != nil {
			return err
		}
	}
	return nil
}
