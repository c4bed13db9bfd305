package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/rule/ruletest/toy"
)

func write(t *testing.T, name, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func enterModule(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("MCPLINT_CACHE", t.TempDir())
	write(t, "go.mod", "module m\n\ngo 1.26\n")
	write(t, "main.go", "package main\n\nimport _ \"m/lib\"\n\nfunc main() {}\n")
	write(t, "lib/lib.go", "package lib\n\nconst Bad = \"\"\n")
}

func transcribe(t *testing.T, colour bool, args ...string) string {
	var out strings.Builder
	code, err := (&app{ctx: t.Context(), rules: toy.Rules, commands: commands, stdout: &out, stderr: &out, colour: colour}).run(args)
	return fmt.Sprint(out.String(), code, err)
}

func TestTheCacheNeverChangesAnAnswer(t *testing.T) {
	enterModule(t)
	warm := os.Getenv("MCPLINT_CACHE")
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	edits := []func(){
		func() {
			write(t, "lib/lib.go", "package lib\n"+pick("", "\n")+"const Bad, Policy, Owned, "+pick("Wired", "Absent")+` = "", "", "", ""`+pick("", " //mcplint:ignore toy/bad why"))
		},
		func() {
			write(t, "lib/extra.go", "//go:build extra\n\npackage lib\n"+pick("", "const Secret = 1", "broken"))
		},
		func() { write(t, ".mcplint.yaml", pick("", "preset: audit", "exclude: [lib]")) },
		func() { write(t, "mcplint.lock", pick("", "{version: 1, paths: [/Owned]}")) },
		func() {
			write(t, ".mcplint-baseline.yaml", pick("", "{version: 1, findings: [{file: lib/lib.go, check: toy/bad}]}"))
		},
	}
	answers := map[string]bool{}
	for step := range 40 {
		edits[random.IntN(len(edits))]()
		args := strings.Fields(pick("", "", "", "-format=json", "-preset=audit", "-tags=extra", "-fail-on=error", ".", "tools"))
		t.Setenv("MCPLINT_CACHE", t.TempDir())
		want := transcribe(t, false, args...)
		t.Setenv("MCPLINT_CACHE", warm)
		if got := transcribe(t, false, args...); got != want {
			t.Fatalf("step %d, %q: with a warm cache:\n%s\nwith an empty one:\n%s", step, args, got, want)
		}
		answers[want] = true
	}
	if len(answers) < 10 {
		t.Errorf("the edits gave only %d different answers", len(answers))
	}
}

func TestColourAddsOnlyEscapes(t *testing.T) {
	enterModule(t)
	plain, coloured := transcribe(t, false), transcribe(t, true)
	if !strings.Contains(coloured, "\x1b[1;31merror:") || regexp.MustCompile("\x1b[^m]*m").ReplaceAllString(coloured, "") != plain {
		t.Errorf("got %q for %q", coloured, plain)
	}
}

func TestEveryCommandIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/command.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range commands {
		if help := transcribe(t, false, "help", cmd.name); !regexp.MustCompile(`(?s)\nExamples?:\n.*` + cmd.title()).MatchString(help) {
			t.Errorf("the help of %s has no example:\n%s", cmd.name, help)
		}
		if !strings.Contains(string(manual), "`"+cmd.title()) {
			t.Errorf("docs/command.md lacks %s", cmd.name)
		}
	}
}
