package load

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mcplint/mcplint/internal/load/cache"
)

func entries(t *testing.T, dir, suffix string) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, "*", "*"+suffix))
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestEditsRedoOnlyWhatTheyTouch(t *testing.T) {
	dir, cacheDir := extract(t, layers), t.TempDir()
	cfg := Config{Dir: dir, Cache: cache.Open(cacheDir)}
	mustLoad(t, cfg)
	for _, c := range []struct {
		store  string
		redone int
	}{
		{"func Get() {}", 0},
		{"\n\nfunc Get() { helper() }\nfunc helper() {}", 1},
		{"func Get() {}\nfunc Put() {}\nconst Max = 1\ntype private struct{}", 1},
		{"func Get(...int) {}", 2},
	} {
		before := len(entries(t, cacheDir, "-a"))
		update(t, dir, "-- store/store.go --\npackage store\n"+c.store)
		mustLoad(t, cfg)
		// A package leaves its summary and its export data.
		if redone := (len(entries(t, cacheDir, "-a")) - before) / 2; redone != c.redone {
			t.Errorf("%q redid %d packages, want %d", c.store, redone, c.redone)
		}
	}
}

// A change to a private type must redo the importers, by whichever way they get at it.
func TestShapeCoversWhatImportersSee(t *testing.T) {
	for declaration, use := range map[string]string{
		"func Get() *hidden { return nil }":                       "store.Get().V",
		"var Get map[string][]chan hidden":                        `(<-store.Get[""][0]).V`,
		"type Get = hidden":                                       "store.Get{}.V",
		"type Get struct{ hidden }":                               "store.Get{}.V",
		"type Get struct{}\nfunc (Get) M() (h hidden) { return }": "store.Get{}.M().V",
		"var Get interface{ interface{ M() hidden } }":            "store.Get.M().V",
		"type box[T any] struct{ X T }\nvar Get box[hidden]":      "store.Get.X.V",
		"type box[T any] struct{ X hidden }\nvar Get box[int]":    "store.Get.X.V",
		"func Get[T interface{ hidden }]() (t T) { return }":      "store.Get().V",
		"const Get = len([unsafe.Sizeof(hidden{})]byte{})":        "store.Get",
	} {
		dir, c := extract(t, "-- go.mod --\nmodule m\ngo 1.24\n-- m.go --\npackage m\nimport \"m/store\"\nvar V = "+use), cache.Open(t.TempDir())
		for _, field := range []string{"int8", "string"} {
			update(t, dir, "-- store/store.go --\npackage store\nimport \"unsafe\"\nvar _ unsafe.Pointer\ntype hidden struct{ V "+field+" }\n"+declaration)
			_, want := mustLoad(t, Config{Dir: dir})
			wantProblems(t, want)
			if _, got := mustLoad(t, Config{Dir: dir, Cache: c}); !bytes.Equal(encode(t, got), encode(t, want)) {
				t.Errorf("%s: the cache changed the answer", declaration)
			}
		}
	}
}

func TestOverlayIsLeftOut(t *testing.T) {
	dir := extract(t, layers+`
-- overlay.json --
{"Replace": {"store/store.go": ""}}`)
	_, want := mustLoad(t, Config{Dir: dir})
	t.Setenv("GOFLAGS", "-overlay=overlay.json")
	if _, got := mustLoad(t, Config{Dir: dir}); !bytes.Equal(encode(t, got), encode(t, want)) {
		t.Errorf("got %s, want the files on disk", paths(got))
	}
}

func TestKeyCoversInputs(t *testing.T) {
	const testOnly = replaced + "-- m.go --\npackage m\n-- m_test.go --\npackage m\nimport _ \"example.com/dep\""
	for name, c := range map[string]struct {
		archive, edit string
		env           [2]string
		cfg           Config
	}{
		"source":               {archive: layers, edit: "-- store/store.go --\npackage store\nfunc Get() { }"},
		"new test":             {archive: layers, edit: "-- store/a_test.go --\npackage store"},
		"edited test":          {archive: testOnly, edit: "-- m_test.go --\npackage m\nimport _ \"example.com/dep\"\n// more"},
		"file behind a tag":    {archive: layers, edit: "-- store/x.go --\n//go:build pro\npackage store"},
		"go.mod":               {archive: layers, edit: "-- go.mod --\nmodule m\ngo 1.23"},
		"nested module":        {archive: layers, edit: "-- tools/go.mod --\nmodule tools"},
		"replaced module":      {archive: replaced, edit: "-- _dep/dep.go --\npackage dep\nconst Name = \"two\""},
		"test-only dependency": {archive: testOnly, edit: "-- _dep/dep.go --\npackage dep\nconst Name = \"two\""},
		"vendored module":      {archive: vendored, edit: "-- vendor/example.com/dep/dep.go --\npackage dep\nconst Name = \"two\""},
		"tags":                 {archive: layers, cfg: Config{Tags: []string{"pro"}}},
		"patterns":             {archive: layers, cfg: Config{Patterns: []string{"./api"}}},
		"analyze":              {archive: replaced, cfg: Config{Analyze: []string{"example.com/dep"}}},
		"GOOS":                 {archive: layers, env: [2]string{"GOOS", "plan9"}},
		"GOFLAGS":              {archive: layers, env: [2]string{"GOFLAGS", "-tags=pro"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.cfg.Dir = extract(t, c.archive)
			key := func(cfg Config) cache.Key {
				listing, err := List(t.Context(), cfg)
				if err != nil {
					t.Fatal(err)
				}
				return listing.Key()
			}
			before := key(Config{Dir: c.cfg.Dir})
			if key(Config{Dir: c.cfg.Dir}) != before {
				t.Fatal("the key changes by itself")
			}
			update(t, c.cfg.Dir, c.edit)
			if c.env[0] != "" {
				t.Setenv(c.env[0], c.env[1])
			}
			if key(c.cfg) == before {
				t.Error("the key is the same")
			}
		})
	}
}

func TestEditDuringRunIsNotCachedUnderOldKey(t *testing.T) {
	dir := extract(t, replaced)
	_, want := mustLoad(t, Config{Dir: dir})
	cfg := Config{Dir: dir, Cache: cache.Open(t.TempDir())}
	listing, err := List(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	update(t, dir, "-- _dep/dep.go --\npackage dep\nconst Name = \"two\"\n-- m.go --\npackage m")
	if _, err := listing.Summaries(t.Context()); err != nil {
		t.Fatal(err)
	}
	update(t, dir, replaced)
	if _, got := mustLoad(t, cfg); !bytes.Equal(encode(t, got), encode(t, want)) {
		t.Error("the cache holds what was read after the key was made")
	}
}

// randomPackage writes one link of a chain of packages, in which each passes on
// the types and constants of the one below. The lowest is a replaced module.
func randomPackage(r *rand.Rand, i int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	if i == 0 {
		return fmt.Sprintf("-- _dep/dep.go --\npackage dep\nconst Name = %q\ntype T struct{ V %s `json:%q` }\nfunc (T) %s() {}\nfunc New() (t T) { return }\n",
			pick("a", "b"), pick("int", "string", "[]error"), pick("v", "w"), pick("Get", "Put"))
	}
	below := "example.com/dep"
	if i > 1 {
		below = fmt.Sprint("m/p", i-1)
	}
	return fmt.Sprintf("-- p%d/p.go --\npackage p\nimport below %q\n%sconst Name = %s\ntype T %s\nfunc New() (t T) { %s; return }\n",
		i, below, pick("", "\n// moved\n"),
		pick("below.Name", `below.Name + "x"`, `"own"`),
		pick("= below.T", "struct{ below.T }", "struct{ below.T; extra bool }"),
		pick("println(below.Name)", "_ = below.New().V", "defer func() { _ = t.V }()", "println(Name, &t)", "undefined()"),
	) + fmt.Sprintf("-- p%d/p_test.go --\npackage p_test\nimport p \"m/p%[1]d\"\nvar _ = %s\n", i, pick("p.Name", "p.New().V")) +
		fmt.Sprintf("-- p%d/own_test.go --\npackage p\nvar Own = %s\n", i, pick("Name", "New().V", "New"))
}

func TestCacheNeverChangesAnAnswer(t *testing.T) {
	const packages = 5
	r := rand.New(rand.NewPCG(1, 2))
	dir, cacheDir := extract(t, replaced), t.TempDir()
	for i := range packages {
		update(t, dir, randomPackage(r, i))
	}
	answer := func(c *cache.Cache) []byte {
		listing, result := mustLoad(t, Config{Dir: dir, Cache: c})
		return encode(t, result, mustLoadTests(t, listing))
	}
	seen := map[string]bool{}
	for step := range 30 {
		update(t, dir, randomPackage(r, r.IntN(packages)))
		if names := entries(t, cacheDir, ""); step%3 == 2 {
			for range 10 {
				if err := os.Truncate(names[r.IntN(len(names))], r.Int64N(100)); err != nil {
					t.Fatal(err)
				}
			}
		}
		want := answer(nil)
		if !bytes.Equal(answer(cache.Open(cacheDir)), want) {
			t.Fatalf("step %d: the cache changed the answer", step)
		}
		seen[string(want)] = true
	}
	if len(seen) < 20 {
		t.Errorf("the edits gave only %d different answers", len(seen))
	}
}

func TestRunsShareACache(t *testing.T) {
	dir, cacheDir := extract(t, strings.Replace(layers, "func Get() {}", "import \"os\"\nfunc Get() { os.Exit(1) }", 1)), t.TempDir()
	_, want := mustLoad(t, Config{Dir: dir})
	results := make([]*Result, 4)
	errs := make([]error, len(results))
	var wg sync.WaitGroup
	for i := range results {
		wg.Go(func() {
			var listing *Listing
			if listing, errs[i] = List(t.Context(), Config{Dir: dir, Cache: cache.Open(cacheDir)}); errs[i] == nil {
				results[i], errs[i] = listing.Summaries(t.Context())
			}
		})
	}
	wg.Wait()
	for i, got := range results {
		if errs[i] != nil || !bytes.Equal(encode(t, got), encode(t, want)) {
			t.Errorf("run %d differs; error: %v", i, errs[i])
		}
	}
}
