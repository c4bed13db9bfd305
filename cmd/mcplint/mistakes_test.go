package main

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/mcplint/mcplint/internal/report/checklist"
)

var slow = flag.Bool("slow", false, "also run the tests that compile the reference app")

// copyReferenceApp returns the folder of a copy of the app.
func copyReferenceApp(t *testing.T) string {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(root, "examples", "trips"))); err != nil {
		t.Fatal(err)
	}
	goMod := filepath.Join(dir, "go.mod")
	text, err := os.ReadFile(goMod)
	if err == nil {
		err = os.WriteFile(goMod, []byte(strings.Replace(string(text), "=> ../..", "=> "+strconv.Quote(root), 1)), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("MCPLINT_CACHE", t.TempDir())
	return dir
}

// requireExit runs mcplint and returns its stdout.
func requireExit(t *testing.T, want int, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "mcplint", args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != want {
		t.Fatalf("got %v, want exit code %d\n%s%s", err, want, &stdout, &stderr)
	}
	return stdout.String()
}

// TestMistakes makes each mistake of testdata/mistakes in the reference app. An
// archive's comment names the item and the rule; its files are new, or edits.
func TestMistakes(t *testing.T) {
	dir := copyReferenceApp(t)
	review := func(t *testing.T, code int, mutants bool) string {
		return requireExit(t, code, "-C", dir, "-format=review", "-mutate="+strconv.FormatBool(mutants))
	}
	t.Run("none", func(t *testing.T) {
		want := map[bool]string{false: "**11 passed, 0 failed, 1 not checked**", true: "**12 passed, 0 failed, 0 not checked**"}[*slow]
		if got := review(t, 0, *slow); !strings.Contains(got, want) {
			t.Errorf("want %s in\n%s", want, got)
		}
	})

	files, _ := filepath.Glob("../../testdata/mistakes/*.txtar") // the pattern is sound
	mistakes := map[*checklist.Item]int{}
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		item, rule := expectation(t, archive)
		mistakes[item]++
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			if rule == "mutate" && !*slow {
				t.Skip("needs -slow")
			}
			for _, f := range archive.Files {
				apply(t, filepath.Join(dir, f.Name), string(f.Data))
			}
			got := review(t, 1, rule == "mutate")
			_, section, _ := strings.Cut(got, item.Title+"\n")
			section, _, _ = strings.Cut(section, "\n### ")
			if !strings.Contains(got, item.Title+" | ❌ failed") || !strings.Contains(section, "(`"+rule+"/") {
				t.Errorf("want a finding of %s under %q in\n%s", rule, item.Title, got)
			}
		})
	}
	for _, item := range checklist.Items {
		if mistakes[item] < 2 {
			t.Errorf("%q has fewer than two mistakes", item.Title)
		}
	}
}

func expectation(t *testing.T, archive *txtar.Archive) (*checklist.Item, string) {
	if match := regexp.MustCompile(`item: (.+)\nrule: (.+)`).FindStringSubmatch(string(archive.Comment)); match != nil {
		for _, item := range checklist.Items {
			if match[1] == item.Title || match[1] == strconv.Itoa(item.Number) {
				return item, match[2]
			}
		}
	}
	t.Fatalf("no item and rule in %q", archive.Comment)
	return nil, ""
}

// apply creates or edits a file until the test ends. An edit is a paragraph in
// which the lines that start with + replace those that start with -.
func apply(t *testing.T, path, change string) {
	original, err := os.ReadFile(path)
	text := string(original)
	if errors.Is(err, fs.ErrNotExist) {
		text, change = change, ""
		t.Cleanup(func() { _ = os.Remove(path) })
	} else {
		t.Cleanup(func() { _ = os.WriteFile(path, original, 0o666) })
	}
	for edit := range strings.SplitSeq(change, "\n\n") {
		sides := map[byte]string{}
		for line := range strings.Lines(edit) {
			sides[line[0]] += strings.TrimSuffix(line[1:], "\n") + "\n"
		}
		if edit != "" && strings.Count(text, sides['-']) != 1 {
			t.Fatalf("%s does not have this once:\n%s", path, sides['-'])
		}
		text = strings.Replace(text, sides['-'], sides['+'], 1)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestAnApprovedPathMayBePublic(t *testing.T) {
	dir := copyReferenceApp(t)
	archive, err := txtar.ParseFile("../../testdata/mistakes/10-public-path.txtar")
	if err != nil {
		t.Fatal(err)
	}
	apply(t, filepath.Join(dir, archive.Files[0].Name), string(archive.Files[0].Data))
	requireExit(t, 1, "-C", dir)
	if got := requireExit(t, 0, "approve", "-C", dir, "/healthz"); got != "+ path \"/healthz\"\n" {
		t.Errorf("approved %s", got)
	}
	requireExit(t, 0, "-C", dir)
}
