package inspect

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/mcplint/mcplint/internal/load/cache"
)

// TestEdits changes each program under testdata/edits outside the code of its tool "watched".
// What is kept of the first run must make no difference to the second.
func TestEdits(t *testing.T) {
	archives, _ := filepath.Glob("testdata/edits/*.txtar")
	dir, store := newModule(t), cache.Open(t.TempDir())
	edits := map[string]*txtar.Archive{}
	for _, file := range archives {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		edits[strings.TrimSuffix(filepath.Base(file), ".txtar")] = archive
	}
	common, err := os.ReadFile("testdata/edits/main.go")
	if err != nil {
		t.Fatal(err)
	}
	writeAll := func(suffix string) {
		for name, archive := range edits {
			for _, file := range archive.Files {
				if base, ok := strings.CutSuffix(file.Name, suffix); ok {
					write(t, filepath.Join(dir, name, base+".go"), file.Data)
				}
			}
		}
	}
	for name := range edits {
		write(t, filepath.Join(dir, name, "main.go"), common)
	}
	writeAll(".go")
	before := map[string]map[string]result{}
	for _, in := range programs(t, dir, store, "./...") {
		before[in.Root.Path], _ = outcomes(in, Options{Cache: store}, nil)
	}
	writeAll(".edited")
	for _, in := range programs(t, dir, store, "./...") {
		name := filepath.Base(in.Root.Path)
		t.Run(name, func(t *testing.T) {
			want, _ := outcomes(in, Options{}, nil)
			got, reused := outcomes(in, Options{Cache: store}, nil)
			if diff := cmp.Diff(want, got, plainly...); diff != "" {
				t.Errorf("-with nothing kept +with the first run kept:\n%s", diff)
			}
			isAffected := !cmp.Equal(before[in.Root.Path]["watched"], want["watched"], plainly...)
			if harmless := strings.HasPrefix(name, "harmless"); isAffected == harmless || harmless && reused == 0 {
				t.Errorf("the edit changes the outcome: %v; reused: %d", isAffected, reused)
			}
		})
	}
	if len(before) < 8 {
		t.Errorf("only %d programs", len(before))
	}
}
