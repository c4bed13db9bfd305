//go:build drivers

package drivertest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/suite"
)

// Each step edits the fixture, and then runs every driver with its cache still warm.
func TestDriversAgree(t *testing.T) {
	f := newFixture(t)
	f.checkAllIsLinked()
	first := f.compare()
	for _, r := range suite.Rules {
		if !slices.ContainsFunc(first, func(l line) bool { return strings.HasPrefix(l.Check, r.Name+"/") }) {
			t.Errorf("the fixture does not trip %s", r.Name)
		}
	}
	f.run(0, f.module, "/usr/bin/python3", "-m", "jsonschema", "--instance", f.sarif, requiredEnv(t, "SARIF_SCHEMA"))

	last := first
	step := func(name string, edit func()) {
		t.Log("editing", name)
		edit()
		now := f.compare()
		if slices.Equal(withoutModuleChecks(now), withoutModuleChecks(last)) {
			t.Errorf("editing %s changed no package or program finding", name)
		}
		last = now
	}
	step("a callee", func() { f.replace("warm/index/index.go", "_, err := os.Stat(", "err := os.Remove(") })
	step("the settings", func() { f.append(".mcplint.yaml", "\ndisable: [ignore/unknown-rule]\n") })
	step("the baseline", func() { f.run(0, f.module, f.mcplint, "baseline") })
}

// A released binary meets go commands that are newer than the one that built it.
func TestUnderNextGo(t *testing.T) {
	f := newFixture(t)
	want := f.command()
	t.Setenv("GOTOOLCHAIN", requiredEnv(t, "NEXT_GO"))
	if diff := cmp.Diff(want, f.command()); diff != "" {
		t.Errorf("the command finds other things (-this Go +next Go):\n%s", diff)
	}
	if diff := cmp.Diff(withoutModuleChecks(want), f.vet()); diff != "" {
		t.Errorf("go vet differs from the command (-command +go vet):\n%s", diff)
	}
}

func TestPluginSettingsAndFixes(t *testing.T) {
	f := newFixture(t)
	const description = "description: Reviews MCP tools."
	f.replace(".golangci.yml", description, description+"\n        settings: {preset: audit}")
	want := withoutModuleChecks(f.command("-preset=audit"))
	if diff := cmp.Diff(want, f.golangci()); diff != "" {
		t.Errorf("under audit (-command +golangci-lint):\n%s", diff)
	}

	f.replace(".golangci.yml", "{preset: audit}", "{presets: audit}")
	if out := f.run(3, f.module, f.customGCL, "run"); !strings.Contains(out, `unknown key "presets"`) {
		t.Errorf("a misspelt key gave:\n%s", out)
	}

	f.replace(".golangci.yml", "{presets: audit}", "{}")
	if diff := f.run(1, f.module, f.mcplint, "-diff"); !strings.Contains(diff, "@@") {
		t.Fatal("the fixture has nothing to fix")
	}
	f.run(1, f.module, f.customGCL, "run", "--fix", "--allow-parallel-runners")
	if diff := f.run(1, f.module, f.mcplint, "-diff"); strings.Contains(diff, "@@") {
		t.Errorf("golangci-lint --fix left:\n%s", diff)
	}
}

// checkAllIsLinked explains a difference that is by design: only the command links a library that no program imports.
func (f *fixture) checkAllIsLinked() {
	linked := strings.Fields(f.run(0, f.module, "go", "list", `-f={{if eq .Name "main"}}{{.ImportPath}} {{join .Deps " "}}{{end}}`, "./..."))
	for path := range strings.FieldsSeq(f.run(0, f.module, "go", "list", "./...")) {
		if !slices.Contains(linked, path) {
			f.t.Fatalf("no main package of the fixture imports %s", path)
		}
	}
}

// compare returns the command's findings, and checks those of the other drivers against them.
func (f *fixture) compare() []line {
	all := f.command()
	for _, driver := range []struct {
		name      string
		want, got []line
	}{
		{"go vet", withoutModuleChecks(all), f.vet()},
		{"golangci-lint", withoutModuleChecks(all), f.golangci()},
		{"pre-commit", all, f.preCommit()},
		{"the action", all, f.action()},
	} {
		if diff := cmp.Diff(driver.want, driver.got); diff != "" {
			f.t.Errorf("%s differs from the command (-command +driver):\n%s", driver.name, diff)
		}
	}
	return all
}

func withoutModuleChecks(lines []line) []line {
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool {
		_, checks := suite.Rules.Lookup(l.Check)
		return checks[0].Scope == model.ModuleScope
	})
}

func TestActionSummarisesAPullRequest(t *testing.T) {
	f := newFixture(t)
	f.run(0, f.repo, "git", "add", ".")
	f.run(0, f.repo, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "start")
	f.run(0, f.repo, "git", "update-ref", "refs/remotes/origin/trunk", "HEAD")
	f.must(os.RemoveAll(filepath.Join(f.module, "cmd", "readonly")))
	summary := filepath.Join(t.TempDir(), "summary.md")
	t.Setenv("GITHUB_BASE_REF", "trunk")
	t.Setenv("GITHUB_STEP_SUMMARY", summary)
	t.Setenv("INPUT_ARGS", "-preset house -fail-on=error ./...")
	f.action()
	text, err := os.ReadFile(summary)
	f.must(err)
	for _, want := range []string{"where HEAD left `origin/trunk`", "**gone:**", "### Fixed findings"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
