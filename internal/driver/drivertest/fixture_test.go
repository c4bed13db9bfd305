//go:build drivers

package drivertest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A fixture is a git repository with a copy of testdata/everyrule in a subfolder.
type fixture struct {
	t                  *testing.T
	project            string // mcplint's checkout
	repo, module       string
	mcplint, customGCL string
	sarif              string // written by the action
}

const subfolder = "the server"

func requiredEnv(t *testing.T, name string) string {
	if os.Getenv(name) == "" {
		t.Fatalf("%s is not set; see .ci/run", name)
	}
	return os.Getenv(name)
}

func newFixture(t *testing.T) *fixture {
	scratch := t.TempDir()
	f := &fixture{t: t, repo: t.TempDir(), customGCL: requiredEnv(t, "CUSTOM_GCL")}
	f.module, f.mcplint, f.sarif = filepath.Join(f.repo, subfolder), filepath.Join(scratch, "mcplint-built"), filepath.Join(scratch, "out.sarif")
	f.project = strings.TrimSpace(f.run(0, ".", "go", "list", "-m", "-f={{.Dir}}"))
	for name, value := range map[string]string{
		"MCPLINT_CACHE": filepath.Join(scratch, "cache"), "GOLANGCI_LINT_CACHE": filepath.Join(scratch, "golangci"),
		"PRE_COMMIT_HOME": filepath.Join(scratch, "pre-commit"),
		// pre-commit changes GOPATH, and would download every module again.
		"GOMODCACHE":  strings.TrimSpace(f.run(0, ".", "go", "env", "GOMODCACHE")),
		"RUNNER_TEMP": scratch, "GITHUB_WORKSPACE": f.repo, "GITHUB_ACTION_PATH": f.project,
		"GITHUB_BASE_REF":         "", // of the job that runs this test
		"INPUT_WORKING_DIRECTORY": subfolder, "INPUT_ARGS": "./...", "INPUT_SARIF_FILE": f.sarif,
	} {
		t.Setenv(name, value)
	}

	f.run(0, f.project, "go", "build", "-o", f.mcplint, "./cmd/mcplint")
	f.must(os.CopyFS(f.module, os.DirFS(filepath.Join(f.project, "testdata", "everyrule"))))
	f.replace("go.mod", "=> ../../", "=> "+strconv.Quote(f.project))
	f.run(0, f.module, "go", "list", "-mod=mod", "-deps", "-test", "./...") // follows the project's requirements
	// pre-commit passes over a Go in the home folder, where GOTOOLCHAIN keeps one, and would download its own.
	f.append("../.pre-commit-config.yaml", fmt.Sprintf("repos:\n- repo: %q\n  rev: %s  hooks:\n  - id: mcplint\n    language_version: system\n    args: [-all, -C, %q]\n",
		f.project, f.run(0, f.project, "git", "rev-parse", "HEAD"), subfolder))
	f.run(0, f.repo, "git", "init", "-q")
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) replace(name, old, replacement string) {
	path := filepath.Join(f.module, name)
	text, err := os.ReadFile(path)
	f.must(err)
	if !strings.Contains(string(text), old) {
		f.t.Fatalf("no %q in %s", old, name)
	}
	f.must(os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o666))
}

func (f *fixture) append(name, more string) {
	path := filepath.Join(f.module, name)
	text, _ := os.ReadFile(path) // it need not exist
	f.must(os.WriteFile(path, append(text, more...), 0o666))
}

func (f *fixture) exec(dir string, argv ...string) (output string, code int) {
	cmd := exec.CommandContext(f.t.Context(), argv[0], argv[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		f.t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func (f *fixture) run(want int, dir string, argv ...string) string {
	f.t.Helper()
	out, code := f.exec(dir, argv...)
	if code != want {
		f.t.Fatalf("%q: exit code %d, want %d\n%s", argv, code, want, out)
	}
	return out
}

// A line is a finding as every driver shows it.
type line struct{ Place, Check string }

// sorted drops repeats, since go vet and golangci-lint print a finding once for each program that has it.
func sorted(lines []line) []line {
	slices.SortFunc(lines, func(a, b line) int { return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Check, b.Check)) })
	return append([]line{}, slices.Compact(lines)...)
}

// findings runs a driver, which must exit with 1 if it prints a finding, and else with 0.
// The pattern captures a file, a line, a column and a check.
func (f *fixture) findings(pattern, dir string, argv ...string) []line {
	out, code := f.exec(dir, argv...)
	var lines []line
	for _, match := range regexp.MustCompile("(?m)"+pattern).FindAllStringSubmatch(out, -1) {
		lines = append(lines, line{strings.Join(match[1:4], ":"), match[4]})
	}
	if code != min(len(lines), 1) {
		f.t.Fatalf("%q: exit code %d with %d findings\n%s", argv, code, len(lines), out)
	}
	return sorted(lines)
}

const (
	place = `^(?:\./)?(\S+):(\d+):(\d+): `
	check = `([a-z]+/[a-z0-9-]+)`
)

func (f *fixture) command(flags ...string) []line {
	out, _ := f.exec(f.module, append([]string{f.mcplint, "-format=json"}, flags...)...)
	var report struct {
		Findings []struct {
			Rule, Check, File string
			Line, Column      int
		}
		Errors []string
	}
	if err := json.NewDecoder(strings.NewReader(out)).Decode(&report); err != nil || len(report.Errors) > 0 {
		f.t.Fatalf("mcplint:\n%s", out)
	}
	var lines []line
	for _, found := range report.Findings {
		lines = append(lines, line{fmt.Sprintf("%s:%d:%d", found.File, found.Line, found.Column), found.Rule + "/" + found.Check})
	}
	return sorted(lines)
}

func (f *fixture) vet() []line {
	return f.findings(place+check+": ", f.module, "go", "vet", "-vettool="+f.mcplint, "./...")
}

func (f *fixture) golangci() []line {
	return f.findings(place+check+`: .* \(mcplint\)$`, f.module, f.customGCL, "run", "--allow-parallel-runners")
}

func (f *fixture) preCommit() []line {
	f.run(0, f.repo, "git", "add", ".")
	return f.findings(place+`.* \[`+check+`\]$`, f.repo, "pre-commit", "run")
}

func (f *fixture) action() []line {
	return f.findings(`^::\w+ file=`+subfolder+`/(\S+),line=(\d+),col=(\d+),title=`+check+"::", f.repo, "bash", filepath.Join(f.project, "scripts", "action"))
}
