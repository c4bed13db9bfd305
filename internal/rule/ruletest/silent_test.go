package ruletest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/ruletest/toy"
)

// The command's findings must not stand in for those of an analyzer that reports nothing.
func TestSilentAnalyzersFail(t *testing.T) {
	root, err := filepath.Abs("../../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	r, _ := toy.Rules.Lookup("toy")
	b := &batch{root: root, known: []string{r.Name}, wrap: func(*analysis.Analyzer) *analysis.Analyzer {
		return &analysis.Analyzer{Run: func(*analysis.Pass) (any, error) { return nil, nil }}
	}}
	// The one is a program, and the other a library that nothing imports.
	for _, name := range []string{"scopes", "settings"} {
		b.cases = append(b.cases, &testCase{dir: filepath.Join(root, r.Name, name), rules: rule.Set{r}})
	}
	b.run(t)

	for _, c := range b.cases {
		if len(c.command) == 0 {
			t.Errorf("%s: the command finds nothing", c.dir)
		}
		for _, f := range c.command {
			missed := slices.ContainsFunc(c.failures, func(failure string) bool { return strings.HasSuffix(failure, "only the command reports "+f.Headline()) })
			if want := f.Check != "absent"; missed != want {
				t.Errorf("%s: the case fails for want of %q: %v, want %v", f.Pos, f.Headline(), missed, want)
			}
		}
	}
}
