package load

import (
	"context"
	"errors"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/summary"
)

const layers = goMod + `
-- main.go --
package main
import "m/api"
func main() { api.Serve() }
-- api/api.go --
package api
import "m/store"
func Serve() { store.Get() }
-- store/store.go --
package store
func Get() {}
`

const workspace = `
-- go.work --
go 1.24
use (
	./app
	./app/inner
	./lib
)
-- app/go.mod --
module app
go 1.24
-- app/app.go --
package app
import "lib"
var V = lib.F()
-- app/inner/go.mod --
module inner
go 1.24
-- app/inner/inner.go --
package inner
-- lib/go.mod --
module lib
go 1.24
-- lib/lib.go --
package lib
func F() int { return 1 }
`

const replaced = `
-- go.mod --
module m
go 1.24
require example.com/dep v1.0.0
replace example.com/dep => ./_dep
-- m.go --
package m
import "example.com/dep"
var Name = dep.Name
-- _dep/go.mod --
module example.com/dep
go 1.24
-- _dep/dep.go --
package dep
const Name = "one"
`

const vendored = `
-- go.mod --
module m
go 1.24
require example.com/dep v1.0.0
-- m.go --
package m
import "example.com/dep"
var Name = dep.Name
-- vendor/modules.txt --
# example.com/dep v1.0.0
## explicit; go 1.24
example.com/dep
-- vendor/example.com/dep/dep.go --
package dep
const Name = "one"
`

const nested = layers + `
-- tools/go.mod --
module tools
-- tools/tools.go --
package tools
-- store/testdata/go.mod --
module fixture
`

func TestRepositories(t *testing.T) {
	for name, c := range map[string]struct {
		archive, dir string
		cfg          Config
		want         string
		problems     []string
		err          string
	}{
		"whole module":   {archive: layers, want: "m/store m/api m"},
		"from subfolder": {archive: layers, dir: "api", want: "(m/store) m/api (m)"},
		"import path":    {archive: layers, cfg: Config{Patterns: []string{"m/store/", "."}}, want: "m/store (m/api) m"},
		"parent folder":  {archive: layers, dir: "api", cfg: Config{Patterns: []string{"../store/..."}}, want: "m/store (m/api) (m)"},
		"file":           {archive: layers, cfg: Config{Patterns: []string{"api/api.go"}}, want: "(m/store) m/api (m)"},
		"testdata by name": {
			archive: goMod + "-- testdata/a/a.go --\npackage a", cfg: Config{Patterns: []string{"./testdata/a"}}, want: "m/testdata/a",
		},
		"workspace root":   {archive: workspace, want: "lib app inner"},
		"workspace member": {archive: workspace, dir: "lib", want: "lib (app) (inner)"},
		"replaced":         {archive: replaced, want: "m"},
		"vendored":         {archive: vendored, want: "m"},
		"analysed":         {archive: vendored, cfg: Config{Analyze: []string{"example.com/dep"}}, want: "example.com/dep m"},
		"analysed typo": {
			archive: vendored, cfg: Config{Analyze: []string{"example.com/deb"}}, want: "m", problems: []string{"example.com/deb: the settings name it"},
		},
		"tag off": {archive: layers + "-- x/x.go --\n//go:build pro\npackage x", want: "m/store m/api m"},
		"tag on":  {archive: layers + "-- x/x.go --\n//go:build pro\npackage x", cfg: Config{Tags: []string{"pro"}}, want: "m/store m/api m m/x"},
		"missing embed folder": {
			archive: goMod + "-- m.go --\npackage m\nimport \"embed\"\n//go:embed all:dist\nvar UI embed.FS", want: "m",
		},
		"profile beside main": {archive: layers + "-- default.pgo --\n-- cmd/b/b.go --\npackage main\nfunc main() {}", want: "m/store m/api m m/cmd/b"},
		"CRLF and byte-order mark": {
			archive: replaced + "-- _dep/dep.go --\n\uFEFFpackage dep\r\n// Name {\r\nconst Name = `one`\r\n-- n.go --\n\uFEFFpackage m\r\n", want: "m",
		},

		"broken body": {
			archive: layers + "-- store/store.go --\npackage store\nfunc Get() { a(); b() }",
			want:    "m/api m", problems: []string{"m/store: store/store.go:2:14: undefined: a (and 1 more)"},
		},
		"broken signature": {
			archive: layers + "-- store/store.go --\npackage store\nfunc Get() (r Row) { return }",
			want:    "m", problems: []string{"undefined: Row", "m/api: api/api.go:3:22: the type of Get is unknown"},
		},
		"syntax error": {
			archive: layers + "-- api/more.go --\npackage api\nfunc (",
			want:    "m/store m", problems: []string{"m/api: api/more.go:2:"},
		},
		"empty file": {archive: layers + "-- x/x.go --\n", want: "m/store m/api m", problems: []string{"m/x: x/x.go:1:1: expected 'package'"}},
		"two package names": {
			archive: layers + "-- x/a.go --\npackage a\n-- x/b.go --\npackage b", want: "m/store m/api m", problems: []string{"m/x: found packages a"},
		},
		"import cycle": {
			archive: goMod + "-- a/a.go --\npackage a\nimport _ \"m/b\"\n-- b/b.go --\npackage b\nimport _ \"m/a\"\n-- c/c.go --\npackage c",
			want:    "m/c", problems: []string{"import cycle", "import cycle"},
		},
		"missing dependency": {
			archive: layers + "-- x/x.go --\npackage x\nimport \"example.com/gone\"\nvar V = gone.V",
			want:    "m/store m/api m", problems: []string{"m/x: it imports example.com/gone, which could not be loaded"},
		},
		"language version": {
			archive:  "-- go.mod --\nmodule m\ngo 1.21\n-- m.go --\npackage m\nfunc F() { for range 3 {} }",
			problems: []string{"requires go1.22"},
		},

		"no module":        {archive: "-- m.go --\npackage m", err: "no go.mod in"},
		"broken go.mod":    {archive: "-- go.mod --\nmodule m\nnonsense", err: "go.mod:2"},
		"empty module":     {archive: goMod, err: "./... matches no packages"},
		"no such folder":   {archive: layers, cfg: Config{Patterns: []string{"./...", "./nope/..."}}, err: "./nope/... matches no packages"},
		"no such path":     {archive: layers, cfg: Config{Patterns: []string{"m/nope/..."}}, err: "m/nope/... matches no packages"},
		"flag as pattern":  {archive: layers, cfg: Config{Patterns: []string{"-export"}}, err: "-export matches no packages"},
		"foreign pattern":  {archive: layers, cfg: Config{Patterns: []string{"errors"}}, err: "under analyze"},
		"in nested module": {archive: nested, cfg: Config{Patterns: []string{"./tools/..."}}, err: "matches no packages"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.cfg.Dir = filepath.Join(extract(t, c.archive), c.dir)
			if c.err != "" {
				if _, err := List(t.Context(), c.cfg); err == nil || !strings.Contains(err.Error(), c.err) {
					t.Fatalf("got error %v, want %q", err, c.err)
				}
				return
			}
			_, result := mustLoad(t, c.cfg)
			if got := paths(result); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			wantProblems(t, result, c.problems...)
		})
	}
}

func TestNestedModulesAreNamed(t *testing.T) {
	dir := extract(t, nested)
	if listing, _ := mustLoad(t, Config{Dir: dir}); !slices.Equal(listing.Nested, []string{filepath.Join(dir, "tools")}) {
		t.Errorf("got %q", listing.Nested)
	}
	for _, cfg := range []Config{{Dir: filepath.Join(dir, "api")}, {Dir: extract(t, workspace)}} {
		if listing, _ := mustLoad(t, cfg); len(listing.Nested) > 0 {
			t.Errorf("%s: got %q", cfg.Dir, listing.Nested)
		}
	}
}

func TestThroughSymlink(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(extract(t, layers), link); err != nil {
		t.Skip(err)
	}
	if _, result := mustLoad(t, Config{Dir: link}); paths(result) != "m/store m/api m" {
		t.Errorf("got %q", paths(result))
	}
}

func TestModuleFilesStayUntouched(t *testing.T) {
	t.Setenv("GOFLAGS", "-mod=mod")
	// With -mod=mod the go command would add the requirement.
	const file = "module m\ngo 1.24\nreplace example.com/dep => ./_dep\n"
	dir := extract(t, replaced+"-- go.mod --\n"+file)
	_, result := mustLoad(t, Config{Dir: dir})
	wantProblems(t, result, "it imports example.com/dep")
	if data, _ := os.ReadFile(filepath.Join(dir, "go.mod")); string(data) != file {
		t.Errorf("go.mod is now:\n%s", data)
	}
}

func TestNewerGo(t *testing.T) {
	for goVersion, want := range map[string]bool{
		"go1.21": false, "go": false, "go1.999.0": true, "go1.999rc1": true, "go1.999.1 X:jsonv2": true, "devel go1.999-abcdef Mon": true,
	} {
		if newerThanBinary(goVersion) != want {
			t.Errorf("%q: want %v", goVersion, want)
		}
	}
	t.Setenv("GOTOOLCHAIN", "local")
	_, err := List(t.Context(), Config{Dir: extract(t, layers+"-- go.mod --\nmodule m\ngo 1.999")})
	if err == nil || !strings.Contains(err.Error(), "1.999") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line that names the version", err)
	}
}

func TestBinaryOlderThanTheCode(t *testing.T) {
	defer func(actual string) { binaryGo = actual }(binaryGo)
	binaryGo = "go1.23.4"
	_, err := List(t.Context(), Config{Dir: extract(t, layers)})
	if err == nil || !strings.Contains(err.Error(), "module m needs go1.24, but this mcplint was built with go1.23.4; rebuild") {
		t.Errorf("got %v", err)
	}
	// A newer go command alone is no obstacle.
	_, result := mustLoad(t, Config{Dir: extract(t, layers+"-- go.mod --\nmodule m\ngo 1.23")})
	wantProblems(t, result)
}

func TestCgo(t *testing.T) {
	if !build.Default.CgoEnabled {
		t.Skip("cgo is off")
	}
	const dep = replaced + `
-- _dep/c.go --
package dep
// #define LIMIT 42
import "C"
const Limit = C.LIMIT
type Conn struct{ handle C.int }
`
	t.Run("own package", func(t *testing.T) {
		dir := extract(t, goMod+"-- m.go --\npackage m\n// static int one(void) { return 1; }\nimport \"C\"\nfunc One() int { return int(C.one()) }")
		_, result := mustLoad(t, Config{Dir: dir})
		wantProblems(t, result)
		all := result.Packages[0].Summary.Funcs
		one := all[slices.IndexFunc(all, func(f *summary.Func) bool { return f.ID == "m.One" })]
		if got, want := one.Position().String(), filepath.Join(dir, "m.go:4:6"); got != want {
			t.Errorf("One is at %s, want %s", got, want)
		}
	})
	t.Run("missing header", func(t *testing.T) {
		_, result := mustLoad(t, Config{Dir: extract(t, layers+"-- x/x.go --\npackage x\n// #include <nowhere.h>\nimport \"C\"\nvar V C.int")})
		wantProblems(t, result, "m/x: cgo failed")
	})
	t.Run("dependency needs no compiler", func(t *testing.T) {
		t.Setenv("CGO_ENABLED", "1")
		t.Setenv("CC", "no-such-compiler")
		_, result := mustLoad(t, Config{Dir: extract(t, dep+"-- n.go --\npackage m\nimport \"example.com/dep\"\nvar C = new(dep.Conn)")})
		wantProblems(t, result)
	})
	t.Run("constant from C", func(t *testing.T) {
		dir := extract(t, dep+"-- n.go --\npackage m\nimport \"example.com/dep\"\nvar A [42]int = [dep.Limit]int{}")
		c := cache.Open(t.TempDir())
		for range 2 {
			_, result := mustLoad(t, Config{Dir: dir, Cache: c})
			wantProblems(t, result)
		}
	})
}

func TestTests(t *testing.T) {
	listing, plain := mustLoad(t, Config{Dir: extract(t, layers+`
-- store/row.go --
package store
type Row struct{ id int }
-- api/row.go --
package api
import "m/store"
func First() store.Row { return store.Row{} }
-- store/export_test.go --
package store
func (r Row) ID() int { return r.id }
-- store/store_test.go --
package store_test
import ("m/api"; "m/store"; "testing")
func TestRow(t *testing.T) { var row store.Row = api.First(); _ = row.ID() + api.First().ID() }
-- e2e/e2e_test.go --
package e2e
import "testing"
func TestAll(t *testing.T) {}
-- api/api_test.go --
package api
var _ = missing
`)})
	if got := funcs(plain); slices.Contains(got, "m/store.Row.ID") || paths(plain) != "m/store m/api m" {
		t.Errorf("tests leaked into %q", got)
	}
	tests := mustLoadTests(t, listing)
	wantProblems(t, tests, "m/api (with its tests): api/api_test.go:2:9: undefined: missing")
	for _, id := range []string{"m/store.Row.ID", "m/store_test.TestRow", "m/e2e.TestAll"} {
		if !slices.Contains(funcs(tests), id) {
			t.Errorf("no %s in %q", id, funcs(tests))
		}
	}
	picked, err := listing.Tests(t.Context(), func(p *Package) bool { return slices.Contains(p.TestImports, "m/api") })
	if err != nil || paths(picked) != "m/store m/store_test" || picked.Packages[1].ForTest != "m/store" {
		t.Errorf("got %q, %v", paths(picked), err)
	}
}

func TestProgressAndCancellation(t *testing.T) {
	var steps []int
	listing, _ := mustLoad(t, Config{Dir: extract(t, layers), Progress: func(done, total int) { steps = append(steps, total-done) }})
	if !slices.Equal(steps, []int{3, 2, 1, 0}) {
		t.Errorf("steps left: %v", steps)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := listing.Summaries(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPanicInSummaryIsAnError(t *testing.T) {
	if _, err := summarize(summary.Source{}); err == nil || !strings.Contains(err.Error(), "internal error") {
		t.Errorf("got %v", err)
	}
}
