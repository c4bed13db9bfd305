package flow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/summary"
)

// summarise returns the package at the root of a module.
func summarise(t *testing.T, dir string) *summary.Package {
	t.Helper()
	dir, err := filepath.Abs(dir)
	if err != nil {
		t.Fatal(err)
	}
	listing, err := load.List(t.Context(), load.Config{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	result, err := listing.Summaries(t.Context())
	if err != nil || len(result.Problems) > 0 {
		t.Fatal(err, result)
	}
	return result.Packages[slices.IndexFunc(result.Packages, func(p *load.Package) bool { return p.Dir == dir })].Summary
}

func run(pkg *summary.Package, fn *summary.Func) *flow.Run {
	m := flow.New(flow.Config{
		Packages:  []*summary.Package{pkg},
		Describe:  func(*flow.Symbol) flow.Model { return nil },
		Described: func(*summary.Type) bool { return false },
		Stored:    func(*summary.Type, *flow.Object, *flow.Value) {},
		Serves:    func(*summary.Type) bool { return false },
		Leads:     func(*summary.Func) bool { return true },
	})
	return m.Start(func() { m.Call(m.FuncValue(fn)) })
}

func TestCases(t *testing.T) {
	pkg := summarise(t, "testdata")
	reached := map[*summary.Instr]bool{}
	for _, fn := range pkg.Funcs {
		if !fn.Exported {
			continue
		}
		for _, call := range run(pkg, fn).Calls {
			reached[call.Instr] = true
			if want, _ := call.Arg(1).Str(); call.Name == "Is" && call.Arg(0).Describe(3) != want {
				t.Errorf("%s: got %s, want %s", call.Pos(), call.Arg(0).Describe(3), want)
			} else if call.Name == "Never" {
				t.Errorf("%s: reached from %s", call.Pos(), fn.Name)
			}
		}
	}
	for _, fn := range pkg.Funcs {
		for i := range fn.Code {
			in := &fn.Code[i]
			if (in.Op == summary.OpCall || in.Op == summary.OpDefer) && in.Aux >= 0 && pkg.Callees[in.Aux].Name == "Is" && !reached[in] {
				t.Errorf("%s: not reached", pkg.Position(in.Pos))
			}
		}
	}
}

// program summarises a package that has the given declarations.
func program(t *testing.T, code string) *summary.Package {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module p\n\ngo 1.26\n", "p.go": "package p\n\nimport \"os\"\n\n" + code} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return summarise(t, dir)
}

// chain returns functions f0 to fn, of which the last removes a file. In body, NEXT names the next one.
func chain(name string, n int, body string) string {
	var code strings.Builder
	for i := range n {
		fmt.Fprintf(&code, "func %s%d(s string) { %s }\n", name, i, strings.ReplaceAll(body, "NEXT", fmt.Sprint(name, i+1)))
	}
	fmt.Fprintf(&code, "func %s%d(s string) { os.Remove(s) }\n", name, n)
	return code.String()
}

func TestWorkGrowsLinearly(t *testing.T) {
	for name, body := range map[string]string{
		"diamonds":  `NEXT(s); NEXT(os.Getenv(s))`,
		"branches":  `if os.Getenv(s) == "" { NEXT(s) } else { NEXT(s) }`,
		"recursion": `if os.Getenv(s) == "" { FIRST(s) }; NEXT(s); NEXT(s)`,
	} {
		t.Run(name, func(t *testing.T) {
			pkg := program(t, chain("small", 50, strings.ReplaceAll(body, "FIRST", "small0"))+chain("large", 500, strings.ReplaceAll(body, "FIRST", "large0")))
			small, large := run(pkg, pkg.Func("p.small0")), run(pkg, pkg.Func("p.large0"))
			if len(large.Gaps) > 0 || !slices.ContainsFunc(large.Calls, func(c *flow.Call) bool { return c.ID == "os.Remove" }) {
				t.Errorf("the bottom was not reached; %d gaps", len(large.Gaps))
			}
			if large.Steps > 12*small.Steps {
				t.Errorf("ten times the depth took %d steps, against %d", large.Steps, small.Steps)
			}
		})
	}
}

func TestGivingUpLeavesAGap(t *testing.T) {
	pkg := program(t, chain("f", 40, `NEXT(s + "a"); NEXT(s + "b")`)+`func start() { f0("") }`)
	if gaps := run(pkg, pkg.Func("p.start")).Gaps; len(gaps) == 0 || !gaps[0].Limit {
		t.Errorf("2^40 different arguments left the gaps %v, want one at a limit", gaps)
	}
}
