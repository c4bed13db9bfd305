// Package ruletest checks rules against the cases under testdata.
//
// A case is a folder testdata/RULE/CASE with any number of packages, and perhaps
// a .mcplint.yaml of its own. Cases for old SDK versions are laid out the same way
// in the modules testdata/old/NAME. Each finding of RULE needs a "// want" comment on
// its line, whichever package or scope reports it, and each file with a fix a .golden file.
// What the cases' own tests share is in testdata/internal.
//
// Type-checking the SDKs is the main cost, so all the cases of a module share one
// run of analysistest. The command's loader and engine run on them too, and must agree,
// but for checks whose declared scope is the module. So a case for a program check needs a main package.
// The engine then runs again, on the outcomes that it has kept, and must find the same.
package ruletest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mcplint/mcplint/internal/engine/ignore"
	"github.com/mcplint/mcplint/internal/rule"
)

// Run checks the cases of the rules, each as the subtest RULE/CASE. Only those that -run selects are loaded.
func Run(t *testing.T, testdata string, rules rule.Set) {
	testdata, err := filepath.Abs(testdata)
	if err != nil {
		t.Fatal(err)
	}
	for _, root := range append([]string{testdata}, folders(filepath.Join(testdata, "old"))...) {
		b := &batch{root: root, known: rules.Names()}
		for _, r := range rules {
			for _, dir := range folders(filepath.Join(root, r.Name)) {
				c := &testCase{dir: dir, rules: rule.Set{r}}
				if r.Name == ignore.RuleName {
					c.rules = rules
				}
				name := r.Name + "/" + filepath.Base(dir)
				if root != testdata {
					name += "@" + filepath.Base(root)
				}
				t.Run(name, func(t *testing.T) {
					b.cases = append(b.cases, c)
					t.Parallel() // resumes once the batch has run
					for _, failure := range slices.Compact(slices.Sorted(slices.Values(c.failures))) {
						t.Error(failure)
					}
				})
			}
		}
		if len(b.cases) > 0 {
			b.run(t)
		}
	}
}

func folders(dir string) []string {
	entries, _ := os.ReadDir(dir) // a rule need not have cases in every module
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, filepath.Join(dir, entry.Name()))
		}
	}
	return names
}
