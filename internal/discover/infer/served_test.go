package infer_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/mcplint/mcplint/internal/discover"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/summary"
)

// TestAgainstServed runs one program on several SDK versions. Each schema that it
// lists must be, byte for byte, the one worked out from its source.
func TestAgainstServed(t *testing.T) {
	for module, files := range map[string]string{
		".":               "gosdk mcpgo adapter",
		"old/sdks-2025":   "gosdk mcpgo invopop",
		"old/mcpgo-v0.55": "mcpgo",
	} {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			dir, requires := assemble(t, filepath.Join("../../../testdata", module), strings.Fields("types "+files))
			served := listed(t, dir)
			tools := surfaceOf(t, dir, requires).Tools
			if len(tools) != len(served) || len(tools) == 0 {
				t.Errorf("the source has %d tools, and the servers list %d", len(tools), len(served))
			}
			for _, tool := range tools {
				compare(t, tool.Name+" input", tool.InputSchema(), served[tool.Name].InputSchema)
				compare(t, tool.Name+" output", tool.OutputSchema(), served[tool.Name].OutputSchema)
			}
		})
	}
}

func compare(t *testing.T, name string, static *schema.Node, text json.RawMessage) {
	t.Helper()
	var served *schema.Node
	if text != nil {
		var err error
		if served, err = schema.Parse(string(text)); err != nil {
			t.Fatal(err)
		}
	}
	differences := schema.Diff(static, served)
	for _, d := range differences {
		t.Errorf("%s at %s:\nsource %s\nserved %s", name, d.Pointer, d.Static, d.Served)
	}
	if len(differences) == 0 && static.String() != served.String() {
		t.Errorf("%s:\nsource %s\nserved %s", name, static, served)
	}
	static.Each(func(n *schema.Node) {
		if !n.Pos.IsValid() {
			t.Errorf("%s: %s has no position", name, n)
		}
	})
}

// assemble puts the named files of the program in a module with the requirements of another.
func assemble(t *testing.T, like string, files []string) (dir string, requires map[string]string) {
	dir, requires = t.TempDir(), map[string]string{}
	write := func(name string, data []byte) {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	read := func(path ...string) []byte { return must(os.ReadFile(filepath.Join(path...)))(t) }
	goMod := must(modfile.Parse("go.mod", read(like, "go.mod"), nil))(t)
	for _, r := range goMod.Require {
		requires[r.Mod.Path] = r.Mod.Version
	}
	for _, r := range goMod.Replace {
		if err := goMod.AddReplace(r.Old.Path, "", must(filepath.Abs(filepath.Join(like, r.New.Path)))(t), ""); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", must(goMod.Format())(t))
	write("go.sum", read(like, "go.sum"))
	for _, name := range files {
		write(name+".go", read("testdata", "served", name+".go"))
	}
	return dir, requires
}

type listedTool struct {
	Name                      string
	InputSchema, OutputSchema json.RawMessage
}

func listed(t *testing.T, dir string) map[string]listedTool {
	cmd := exec.CommandContext(t.Context(), "go", "run", ".")
	cmd.Dir, cmd.Stderr = dir, t.Output()
	var listings []struct{ Tools []listedTool }
	if err := json.Unmarshal(must(cmd.Output())(t), &listings); err != nil {
		t.Fatal(err)
	}
	tools := map[string]listedTool{}
	for _, listing := range listings {
		for _, tool := range listing.Tools {
			tools[tool.Name] = tool
		}
	}
	return tools
}

func surfaceOf(t *testing.T, dir string, requires map[string]string) *surface.Model {
	listing := must(load.List(t.Context(), load.Config{Dir: dir, Cache: cache.Default()}))(t)
	loaded := must(listing.Summaries(t.Context()))(t)
	if len(loaded.Packages) != 1 {
		t.Fatalf("loaded %d packages: %v", len(loaded.Packages), loaded.Problems)
	}
	root := loaded.Packages[0].Summary
	return discover.Build(model.Input{
		Root: root, Packages: []*summary.Package{root}, Scope: model.ProgramScope, Settings: &config.Settings{}, Requires: requires,
	})
}

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}
