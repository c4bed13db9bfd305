package suite_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/project/textfile"
	"github.com/mcplint/mcplint/internal/report/manual"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/suite"
)

var update = flag.Bool("update", false, "rewrite the pages under docs/rules")

const pagesDir = "../../../docs/rules"

func TestDocs(t *testing.T) {
	pages := map[string]string{"README": manual.Index(suite.Rules)}
	for _, r := range suite.Rules {
		pages[r.Name] = manual.Page(r)
	}
	for name, want := range pages {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(pagesDir, name+".md")
			if *update {
				if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if got, err := textfile.Read(path); err != nil || string(got) != want {
				t.Errorf("docs/rules/%s.md is stale; run: go generate ./internal/rule/suite", name)
			}
		})
	}
	entries, err := os.ReadDir(pagesDir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if pages[strings.TrimSuffix(entry.Name(), ".md")] == "" {
			t.Errorf("docs/rules/%s belongs to no rule", entry.Name())
		}
	}
}

func TestDeclarations(t *testing.T) {
	names := suite.Rules.Names()
	for i, name := range names {
		if !regexp.MustCompile(`^[a-z]+(/[a-z0-9]+(-[a-z0-9]+)*)?$`).MatchString(name) || slices.Contains(names[:i], name) {
			t.Errorf("name %q is malformed or taken", name)
		}
	}
	for _, r := range suite.Rules {
		for _, section := range []string{"## Bad", "## Good", "## Limits"} {
			if !strings.Contains(r.Doc, "\n"+section) {
				t.Errorf("%s: the page lacks %q", r.Name, section)
			}
		}
		for _, c := range r.Checks {
			if r.Summary == "" || c.Summary == "" || c.Severity != finding.Error && c.Severity != finding.Warning {
				t.Errorf("%s/%s lacks a summary or a severity", r.Name, c.Name)
			}
		}
		if cases, _ := filepath.Glob("../../../testdata/" + r.Name + "/*"); len(cases) == 0 {
			t.Errorf("%s has no cases under testdata", r.Name)
		}
	}
}

func TestEveryPassIsListed(t *testing.T) {
	dirs, _ := filepath.Glob("../../../passes/*/doc.md")
	for _, doc := range dirs {
		if r, _ := suite.Rules.Lookup(filepath.Base(filepath.Dir(doc))); r == nil {
			t.Errorf("%s is not in the suite", filepath.Dir(doc))
		}
	}
}
