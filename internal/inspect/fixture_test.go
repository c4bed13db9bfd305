package inspect

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mcplint/mcplint/internal/discover"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/config"
)

// plainly compares what parcels say of their tools, and not what they rest on.
var plainly = []cmp.Option{
	cmpopts.EquateEmpty(), cmpopts.IgnoreFields(outcome{}, "Learnt", "Teaches"), cmpopts.IgnoreFields(parcel{}, "Files"),
}

// newModule returns a folder with the dependencies of the rules' cases.
func newModule(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(root, "testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		write(t, filepath.Join(dir, name), bytes.ReplaceAll(text, []byte("=> ../\n"), fmt.Appendf(nil, "=> %q\n", root)))
	}
	return dir
}

func write(t *testing.T, file string, text []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, text, 0o666); err != nil {
		t.Fatal(err)
	}
}

// programs returns each main package that the patterns name, with the packages in and below its folder.
func programs(t *testing.T, dir string, store *cache.Cache, patterns ...string) (all []model.Input) {
	t.Helper()
	dir, _ = filepath.Abs(dir)
	listing, err := load.List(t.Context(), load.Config{Dir: dir, Patterns: patterns, Cache: store})
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := listing.Summaries(t.Context())
	if err != nil || slices.ContainsFunc(loaded.Problems, func(p load.Problem) bool { return p.Matched }) {
		t.Fatal(err, loaded.Problems)
	}
	module, err := (&project.Opener{Default: config.House}).Open(dir, filepath.Join(dir, "go.mod"))
	if err != nil {
		t.Fatal(err)
	}
	for _, main := range loaded.Packages {
		if main.Name != "main" || !main.Matched {
			continue
		}
		in := model.Input{Root: main.Summary, Scope: model.ProgramScope, Settings: module.Settings, Requires: module.Requires}
		for _, pkg := range loaded.Packages {
			if strings.HasPrefix(pkg.Path+"/", main.Path+"/") {
				in.Packages = append(in.Packages, pkg.Summary)
			}
		}
		all = append(all, in)
	}
	return all
}

// outcomes returns those of a program's tools by name, and how many came from another machine. First, if set, runs before any call.
func outcomes(in model.Input, opts Options, first func(*recorder)) (map[string]result, int) {
	r := newRecorder(discover.Build(in), opts)
	if r.m.Machine == nil {
		return nil, 0
	}
	r.kept = r.openKept()
	if r.spares = r.newSpares(0); first != nil {
		first(r)
	}
	r.callTools(func(*surface.Tool) bool { return true })
	results := map[string]result{}
	for _, t := range r.m.Sealed {
		results[t.Name] = result{r.wrap(t, r.tool(t).outcome), handlerID(t)}
	}
	return results, r.Reused
}

type result struct {
	Parcel  *parcel
	Handler string
}

func handlerID(t *surface.Tool) string {
	if fn := t.HandlerFunc(); fn != nil {
		return fn.ID
	}
	return ""
}
