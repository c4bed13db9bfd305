package suite_test

import (
	"bytes"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/rule/suite"
)

var shuffles = flag.Int("shuffles", 1, "how many orders of each case's registrations to try")

// orderMatters holds the cases that register one name twice, so that the last one counts.
var orderMatters = []string{"toolcatalog", "catalogue"}

// TestOrderOfRegistrations shuffles the registrations of the cases that are one file, and expects the same findings of all rules.
func TestOrderOfRegistrations(t *testing.T) {
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	write := func(name string, text []byte) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", bytes.ReplaceAll(read(t, root, "testdata/go.mod"), []byte("=> ../\n"), fmt.Appendf(nil, "=> %q\n", root)))
	write("go.sum", read(t, root, "testdata/go.sum"))
	var names []string
	mains, _ := filepath.Glob(filepath.Join(root, "testdata/*/*/main.go"))
	for _, main := range mains {
		ruleName, files := filepath.Base(filepath.Dir(filepath.Dir(main))), folderSize(t, filepath.Dir(main))
		source := read(t, main)
		if files > 1 || slices.Contains(orderMatters, ruleName) || len(registrations(t, source)) == 0 {
			continue
		}
		name := ruleName + "/" + filepath.Base(filepath.Dir(main))
		names = append(names, name)
		write(name+"/0/main.go", source)
		for seed := range *shuffles {
			write(fmt.Sprintf("%s/%d/main.go", name, seed+1), shuffle(t, source, seed))
		}
	}
	found := findingsByPackage(t, dir)
	for _, name := range names {
		for seed := range *shuffles {
			if diff := cmp.Diff(found[name+"/0"], found[fmt.Sprintf("%s/%d", name, seed+1)]); diff != "" {
				t.Errorf("%s, seed %d (-as written +shuffled):\n%s", name, seed, diff)
			}
		}
	}
	if len(found) < 20*(1+*shuffles) {
		t.Errorf("only %d programs have findings", len(found))
	}
	t.Logf("%d cases, each in %d other orders", len(names), *shuffles)
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func folderSize(t *testing.T, dir string) int {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	return len(slices.DeleteFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), ".golden") }))
}

type span struct{ from, to int }

// registrations returns the runs of two or more statements that each register a tool.
func registrations(t *testing.T, source []byte) (runs [][]span) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		block, ok := node.(*ast.BlockStmt)
		if !ok {
			continue
		}
		var run []span
		for _, stmt := range append(slices.Clip(block.List), &ast.EmptyStmt{Semicolon: block.Rbrace}) {
			at := span{int(stmt.Pos() - file.FileStart), int(stmt.End() - file.FileStart)}
			callee, _, _ := bytes.Cut(source[at.from:at.to], []byte("("))
			if _, isCall := stmt.(*ast.ExprStmt); isCall && (bytes.HasSuffix(callee, []byte("AddTool")) || string(callee) == "add") {
				run = append(run, at)
				continue
			}
			if len(run) > 1 && (len(runs) == 0 || run[0].from > slices.MaxFunc(runs[len(runs)-1], func(a, b span) int { return a.to - b.to }).to) {
				runs = append(runs, run)
			}
			run = nil
		}
	}
	return runs
}

// shuffle reorders each run. With seed 0 it reverses them.
func shuffle(t *testing.T, source []byte, seed int) (shuffled []byte) {
	t.Helper()
	random, done := rand.New(rand.NewPCG(uint64(seed), 0)), 0
	for _, run := range registrations(t, source) {
		order := slices.Clone(run)
		if slices.Reverse(order); seed > 0 {
			random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		}
		for i, place := range run {
			shuffled, done = slices.Concat(shuffled, source[done:place.from], source[order[i].from:order[i].to]), place.to
		}
	}
	return append(shuffled, source[done:]...)
}

// findingsByPackage returns the check and the tool of each finding, sorted.
func findingsByPackage(t *testing.T, dir string) map[string][]string {
	t.Helper()
	listing, err := load.List(t.Context(), load.Config{Dir: dir, Patterns: []string{"./..."}})
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := listing.Summaries(t.Context())
	if err != nil || len(loaded.Problems) > 0 {
		t.Fatal(err, loaded)
	}
	module, err := (&project.Opener{Known: suite.Rules.Names()}).Open(dir, filepath.Join(dir, "go.mod"))
	if err != nil {
		t.Fatal(err)
	}
	found := map[string][]string{}
	for _, pkg := range loaded.Packages {
		findings, errs := engine.New([]engine.Package{{Package: pkg.Summary, Module: module}}, nil).Package(pkg.Path, suite.Rules)
		if len(errs) > 0 {
			t.Error(errs)
		}
		name := strings.TrimPrefix(pkg.Path, "example.com/cases/")
		for _, f := range findings {
			found[name] = append(found[name], f.ID()+" "+f.Tool)
		}
		slices.Sort(found[name])
	}
	return found
}
