package ruletest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A testCase is checked as if it were a module of its own.
type testCase struct {
	dir    string
	rules  rule.Set
	module *project.Module

	command   []finding.Finding  // what the command's engine found
	analyzers map[place][]string // the messages of what the analyzers found
	failures  []string
}

type place struct {
	pos   summary.Position
	check string
}

func (c *testCase) holds(path string) bool {
	return strings.HasPrefix(path+string(filepath.Separator), c.dir+string(filepath.Separator))
}

// isModuleCheck reports whether a finding's check is declared as one that only the command runs.
func (c *testCase) isModuleCheck(f finding.Finding) bool {
	_, checks := c.rules.Lookup(f.ID())
	return checks[0].Scope == model.ModuleScope
}

// A batch is the selected cases of one module.
type batch struct {
	root  string
	known []string
	cases []*testCase
	// wrap, if set, changes the analyzer of each case, so that the harness itself can be tested.
	wrap func(*analysis.Analyzer) *analysis.Analyzer

	broken bool // some case does not compile
	t      *testing.T
	mu     sync.Mutex
}

func (b *batch) run(t *testing.T) {
	b.t = t
	var patterns []string
	for _, c := range b.cases {
		relative, _ := filepath.Rel(b.root, c.dir) // it was found below the root
		patterns = append(patterns, "./"+filepath.ToSlash(relative)+"/...")
		if err := b.open(c, relative); err != nil {
			t.Errorf("%v", err)
			return
		}
	}
	// analysistest turns downloads off.
	download := exec.CommandContext(t.Context(), "go", append([]string{"list", "-e", "-deps", "-test"}, patterns...)...)
	download.Dir = b.root
	if out, err := download.CombinedOutput(); err != nil {
		t.Errorf("listing the cases: %v\n%s", err, out)
		return
	}
	if err := b.runCommand(t.Context(), patterns); err != nil {
		t.Errorf("%v", err)
		return
	}
	if b.broken {
		return // analysistest would panic
	}
	analysistest.RunWithSuggestedFixes(b, b.root, b.analyzer(), patterns...)
	for _, c := range b.cases {
		b.checkAgreement(c)
		b.checkGoldenFilesAreUsed(c)
	}
}

func (b *batch) open(c *testCase, relative string) (err error) {
	c.analyzers = map[place][]string{}
	if c.module, err = (&project.Opener{Known: b.known, Default: config.House}).Open(c.dir, filepath.Join(b.root, "go.mod")); err == nil {
		c.module.Settings.Module += "/" + filepath.ToSlash(relative)
	}
	return err
}

// Errorf gives a failure to the case that it names.
func (b *batch) Errorf(format string, args ...any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	message := fmt.Sprintf(format, args...)
	for _, c := range b.cases {
		for _, name := range []string{c.dir, c.module.Settings.Module} {
			if slices.ContainsFunc([]string{"/", `\`, ":", " "}, func(end string) bool { return strings.Contains(message, name+end) }) {
				c.failures = append(c.failures, message)
				return
			}
		}
	}
	b.t.Error(message)
}

func (b *batch) runCommand(ctx context.Context, patterns []string) error {
	var named []string
	for _, c := range b.cases {
		named = append(named, c.module.Settings.Analyze...)
	}
	listing, err := load.List(ctx, load.Config{Dir: b.root, Patterns: patterns, Analyze: named})
	if err != nil {
		return err
	}
	loaded, err := listing.Summaries(ctx)
	if err != nil {
		return err
	}
	for _, problem := range loaded.Problems {
		if problem.Matched {
			b.t.Error(problem)
			b.broken = true
		}
	}
	allTests := sync.OnceValue(func() *summary.Tests { return listing.TestCode(ctx, summary.AllTests) })
	store := cache.Open(b.t.TempDir())
	tests := func(summary.TestFilter) *summary.Tests { return allTests() }
	for _, c := range b.cases {
		var packages []engine.Package
		for _, pkg := range loaded.Packages {
			if c.holds(pkg.Dir) {
				packages = append(packages, engine.Package{Package: pkg.Summary, Module: c.module})
			} else if slices.Contains(c.module.Settings.Analyze, pkg.Module.Path) {
				packages = append(packages, engine.Package{Package: pkg.Summary})
			}
		}
		opts := engine.Options{Tests: tests}
		result := engine.New(packages, store).Module(c.rules, opts)
		c.command = result.Findings
		if again := engine.New(packages, store).Module(c.rules, opts); !reflect.DeepEqual(again.Findings, result.Findings) {
			c.failures = append(c.failures, fmt.Sprintf("with the outcomes of the first run kept, the findings are %v", again.Findings))
		}
		for _, err := range result.Errors {
			if crash, ok := errors.AsType[*engine.PanicError](err); ok {
				err = fmt.Errorf("%w\n%s", err, crash.Stack)
			}
			c.failures = append(c.failures, err.Error())
		}
	}
	return nil
}

func (b *batch) caseOf(path string) *testCase {
	for _, c := range b.cases {
		if c.holds(path) {
			return c
		}
	}
	return nil
}

// analyzer runs a case's rules as go vet would, and notes what they report.
//
// analysistest looks for "// want" only in the reporting package. So a package also passes on
// the command's findings in its files that it cannot make itself: those of module checks and,
// unless it is a main package, those of a program. checkAgreement shows that a main package made the latter.
func (b *batch) analyzer() *analysis.Analyzer {
	modules := func(dir string) (*project.Module, error) {
		if c := b.caseOf(dir); c != nil {
			return c.module, nil
		} else if filepath.Dir(dir) == filepath.Join(b.root, "internal") {
			return b.cases[0].module, nil // only tests import it, and no rule runs on it
		}
		return nil, fmt.Errorf("%s is imported from outside its case", dir)
	}
	family := analyzer.NewFamily("summaries", func() project.Modules { return modules })
	run := func(pass *analysis.Pass) (any, error) {
		own := map[string]bool{}
		var c *testCase
		for _, file := range pass.Files {
			name := pass.Fset.Position(file.Package).Filename
			if own[name] = true; c == nil {
				c = b.caseOf(name)
			}
		}
		if c == nil {
			return nil, nil // a generated test main
		}
		reported := map[place]bool{}
		inner := *pass
		inner.Report = func(d analysis.Diagnostic) {
			at := pass.Fset.Position(d.Pos)
			key := place{summary.Position{File: at.Filename, Line: at.Line, Col: at.Column}, d.Category}
			b.mu.Lock()
			c.analyzers[key] = append(c.analyzers[key], d.Message)
			b.mu.Unlock()
			if own[at.Filename] {
				reported[key] = true
				pass.Report(d)
			}
		}
		rules := family.Analyzer("rules", "", c.rules)
		if b.wrap != nil {
			rules = b.wrap(rules)
		}
		_, err := rules.Run(&inner)
		files := analyzer.NewFiles(pass, func(name string) string { return summary.File{Name: name}.Read() })
		for _, f := range c.command {
			byOthers := c.isModuleCheck(f) || pass.Pkg.Name() != "main"
			if own[f.Pos.File] && byOthers && !reported[place{f.Pos, f.ID()}] {
				pass.Report(files.Diagnostic(f, false))
			}
		}
		return nil, err
	}
	return &analysis.Analyzer{Name: "cases", Doc: "run each case's rules", Run: run, Requires: []*analysis.Analyzer{family.Summaries}}
}

func (b *batch) checkAgreement(c *testCase) {
	command := map[place]bool{}
	for _, f := range c.command {
		key := place{f.Pos, f.ID()}
		command[key] = true
		if !strings.HasSuffix(f.Pos.File, ".go") {
			c.failures = append(c.failures, fmt.Sprintf("%s: no comment can expect a finding here; use a script test: %s", f.Pos, f.Headline()))
		}
		if !c.isModuleCheck(f) && !slices.Contains(c.analyzers[key], f.Headline()) {
			c.failures = append(c.failures, fmt.Sprintf("%s: only the command reports %s", f.Pos, f.Headline()))
		}
	}
	for key := range c.analyzers {
		if !command[key] {
			c.failures = append(c.failures, fmt.Sprintf("%s: only the analyzers report %s", key.pos, key.check))
		}
	}
}

// checkGoldenFilesAreUsed catches a fix that is no longer offered, which analysistest lets pass.
func (b *batch) checkGoldenFilesAreUsed(c *testCase) {
	edited := map[string]bool{}
	for _, f := range c.command {
		if f.Fix != nil {
			for _, edit := range f.Fix.Edits {
				edited[edit.File] = true
			}
		}
	}
	err := fs.WalkDir(os.DirFS(c.dir), ".", func(path string, _ fs.DirEntry, err error) error {
		if source, ok := strings.CutSuffix(path, ".golden"); ok && !edited[filepath.Join(c.dir, source)] {
			c.failures = append(c.failures, path+": no finding offers a fix")
		}
		return err
	})
	if err != nil {
		c.failures = append(c.failures, err.Error())
	}
}
