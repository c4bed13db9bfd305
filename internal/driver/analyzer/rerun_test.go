package analyzer_test

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/baseline"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
)

// A workspace is a module in an editor, which runs one analyzer on it again and again.
type workspace struct {
	t        *testing.T
	root     string
	analyzer *analysis.Analyzer
	unsaved  map[string][]byte
	fset     *token.FileSet // nil for a new one in each run
}

func newWorkspace(t *testing.T, run func(*rule.Pass, *rule.Check)) *workspace {
	t.Setenv("MCPLINT_CACHE", "off")
	t.Setenv("GOWORK", "off")
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	check := &rule.Check{Name: "seen", Severity: finding.Error, Scope: model.ProgramScope}
	probe := &rule.Rule{Name: "probe", Summary: "reports what it sees", Checks: []*rule.Check{check}, Run: func(pass *rule.Pass) { run(pass, check) }}
	w := &workspace{t: t, root: root, analyzer: analyzer.New(probe), unsaved: map[string][]byte{}}
	w.save("go.mod", goMod)
	w.save("main.go", "package main\n\nconst Name = 1\n\nfunc main() {}\n")
	return w
}

const goMod = "module m\n\ngo 1.26\n"

// save writes a file, or deletes it if text is empty.
func (w *workspace) save(name, text string) {
	w.t.Helper()
	name = filepath.Join(w.root, name)
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if text == "" {
		err = os.Remove(name)
	} else if err == nil {
		err = os.WriteFile(name, []byte(text), 0o666)
	}
	if err != nil {
		w.t.Fatal(err)
	}
}

// run returns the errors, then each diagnostic with its line and the unsaved text after its fix.
func (w *workspace) run() string {
	w.t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: w.root, Overlay: w.unsaved, Fset: w.fset}, ".")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		w.t.Fatalf("loading: %v", err)
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{w.analyzer}, loaded, &checker.Options{SanityCheck: true})
	if err != nil {
		w.t.Fatal(err)
	}
	var out strings.Builder
	for action := range graph.All() {
		if action.Err != nil {
			fmt.Fprintln(&out, "error:", action.Err)
		}
	}
	fset := loaded[0].Fset
	for _, d := range graph.Roots[0].Diagnostics {
		at := fset.Position(d.Pos)
		fmt.Fprintf(&out, "%d: %s\n", at.Line, d.Message)
		for _, fix := range d.SuggestedFixes {
			edit, text := fix.TextEdits[0], w.unsaved[at.Filename]
			fmt.Fprintf(&out, "fixed: %s%s%s", text[:fset.Position(edit.Pos).Offset], edit.NewText, text[fset.Position(edit.End).Offset:])
		}
	}
	return out.String()
}

func (w *workspace) expect(step, want string) {
	w.t.Helper()
	if got := w.run(); !strings.Contains(got, want) || want == "" && got != "" {
		w.t.Errorf("%s: got %q, want %q", step, got, want)
	}
}

// reporting returns a rule that reports what describe says.
func reporting(describe func(*rule.Pass) string) func(*rule.Pass, *rule.Check) {
	return func(pass *rule.Pass, check *rule.Check) {
		root := pass.Model.Root
		pass.Report(check, finding.Finding{Pos: root.Position(root.Decls[0].Pos), Subject: "Name", Message: describe(pass)})
	}
}

func TestNextRunSeesChangedProjectFiles(t *testing.T) {
	w := newWorkspace(t, reporting(func(pass *rule.Pass) string {
		var approved []string
		if pass.Lock != nil {
			approved = pass.Lock.Dependencies
		}
		return fmt.Sprintf("module %s, verbs %v, approved %v", pass.Settings.Module, pass.Settings.HardToUndo, approved)
	}))
	w.save(config.FileName, "hard-to-undo: [")
	w.expect("broken settings", config.FileName)
	for _, step := range []struct{ name, file, text, want string }{
		{"mended settings", config.FileName, "hard-to-undo: [a]", "verbs [a]"},
		{"edited settings", config.FileName, "hard-to-undo: [b]", "verbs [b]"},
		{"deleted settings", config.FileName, "", "verbs []"},
		{"created settings", config.FileName, "hard-to-undo: [c]", "verbs [c]"},
		{"created lock", lock.FileName, "version: 1\ndependencies: [a.com/a]", "approved [a.com/a]"},
		{"edited lock", lock.FileName, "version: 1\ndependencies: [a.com/b]", "approved [a.com/b]"},
		{"deleted lock", lock.FileName, "", "approved []"},
		{"created baseline", baseline.FileName, baselineOf("Name"), ""},
		{"edited baseline", baseline.FileName, baselineOf("Else"), "module m"},
		{"restored baseline", baseline.FileName, baselineOf("Name"), ""},
		{"deleted baseline", baseline.FileName, "", "module m"},
		{"edited go.mod", "go.mod", "module n\n\ngo 1.26\n", "module n"},
	} {
		w.save(step.file, step.text)
		w.expect(step.name, step.want)
	}
}

func baselineOf(subject string) string {
	return "version: 1\nfindings:\n  - {check: probe/seen, file: main.go, subject: " + subject + "}\n"
}

func TestNextRunSeesAnEditedDependency(t *testing.T) {
	for name, fset := range map[string]*token.FileSet{"new file sets": nil, "one file set": token.NewFileSet()} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, reporting(func(pass *rule.Pass) string { return "declares " + pass.Model.Package("a.com/dep").Decls[0].Name }))
			w.fset = fset
			w.save("go.mod", goMod+"require a.com/dep v1.0.0\nreplace a.com/dep => ./dep\n")
			w.save(config.FileName, "analyze: [a.com/dep]")
			w.save("main.go", "package main\n\nimport _ \"a.com/dep\"\n\nconst Name = 1\n\nfunc main() {}\n")
			w.save("dep/go.mod", "module a.com/dep\n")
			for _, declared := range []string{"Old", "New"} {
				w.save("dep/dep.go", "package dep\n\nconst "+declared+" = 1\n")
				w.expect(declared, "declares "+declared)
			}
		})
	}
}

// renaming reports each exported name, with a fix that is made from its text.
func renaming(pass *rule.Pass, check *rule.Check) {
	for _, pkg := range pass.Model.Packages {
		for _, decl := range pkg.Decls {
			f := finding.Finding{Pos: pkg.Position(decl.Pos), Message: decl.Name}
			if at := srcedit.Of(pass.Model).At(f.Pos); at.Expr() != nil {
				f.Fix = srcedit.Fix(f.Pos, "Rename", at.Replace(at.Expr(), "My"+at.Text(at.Expr())))
			}
			pass.Report(check, f)
		}
	}
}

func TestFixesFitUnsavedText(t *testing.T) {
	for file, header := range map[string]string{"main.go": "package main\n\nfunc main() {}\n\n", "lib/lib.go": "package lib\n\n"} {
		t.Run(file, func(t *testing.T) {
			w := newWorkspace(t, renaming)
			w.save("main.go", "package main\n\nfunc main() {}\n")
			w.save("imports.go", "package main\n\nimport _ \"m/lib\"\n")
			w.save("lib/lib.go", "package lib\n")
			w.save(file, header+"const Saved = 1\n")
			// The first has the size and the lines of the saved text.
			for _, before := range []string{header, header + "// Typed is new.\n"} {
				w.unsaved[filepath.Join(w.root, file)] = []byte(before + "const Typed = 1\n")
				w.expect(before, "fixed: "+before+"const MyTyped = 1\n")
				w.expect(before, fmt.Sprintf("%d: ", strings.Count(before, "\n")+1))
			}
		})
	}
}

func TestUnformattedTextNeedsTheDriversReadFile(t *testing.T) {
	w := newWorkspace(t, renaming)
	const text = "package main\n\nconst Typed   = 1\nfunc main() {}\n"
	w.unsaved[filepath.Join(w.root, "main.go")] = []byte(text)
	if got := w.run(); !strings.HasPrefix(got, "3: ") || strings.Contains(got, "fixed") {
		t.Errorf("with a ReadFile that gives the saved text: got %q, want a finding with no fix", got)
	}

	// Unlike the checker, gopls serves unsaved text through ReadFile.
	summaries := w.analyzer.Requires[0]
	run := summaries.Run
	t.Cleanup(func() { summaries.Run = run })
	summaries.Run = func(pass *analysis.Pass) (any, error) {
		pass.ReadFile = func(name string) ([]byte, error) { return w.unsaved[name], nil }
		return run(pass)
	}
	w.expect("with a ReadFile that gives the unsaved text", "fixed: "+strings.Replace(text, "Typed", "MyTyped", 1))
}
