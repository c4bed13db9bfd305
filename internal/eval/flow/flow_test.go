package flow_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/eval/flow"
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

// machine takes a function named register for one that leads to what its user is after, and os.Mkdir for a registration.
func machine(pkg *summary.Package) *flow.Machine { return flow.New(configOf(pkg)) }

func configOf(pkg *summary.Package) flow.Config {
	return flow.Config{
		Packages: []*summary.Package{pkg},
		Describe: func(sym *flow.Symbol) flow.Model {
			if sym.ID != "os.Mkdir" {
				return nil
			}
			return func(m *flow.Machine, _ *flow.Call) *flow.Value { m.Keep(); return nil }
		},
		Described: func(*summary.Type) bool { return false },
		Stored:    func(*summary.Type, *flow.Object, *flow.Value) {},
		Serves:    func(*summary.Type) bool { return false },
		Leads:     func(fn *summary.Func) bool { return strings.HasPrefix(fn.Name, "register") },
	}
}

func run(pkg *summary.Package, fn *summary.Func) *flow.Run {
	m := machine(pkg)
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
