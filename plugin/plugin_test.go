package plugin

import (
	"os"
	"testing"

	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/mcplint/mcplint/internal/project/config"
)

func TestAnalyzersSeeSettingsThatChangeBetweenRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GOWORK", "off")
	save := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	save("go.mod", "module m\n\ngo 1.26\n")
	save("main.go", "package main\n\n//mcplint:ignore\nfunc main() {}\n")
	linter, err := New(map[string]string{})
	if err != nil {
		t.Fatal(err)
	}
	analyzers, err := linter.BuildAnalyzers()
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule}, ".")
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		settings string
		findings int
	}{{"", 1}, {"exclude: [main.go]", 0}, {"exclude: [else.go]", 1}} {
		save(config.FileName, step.settings)
		graph, err := checker.Analyze(analyzers, loaded, nil)
		if err != nil {
			t.Fatal(err)
		}
		if rules := graph.Roots[0]; rules.Err != nil || len(rules.Diagnostics) != step.findings {
			t.Errorf("with %q: got %v and error %v, want %d findings", step.settings, rules.Diagnostics, rules.Err, step.findings)
		}
	}
}
