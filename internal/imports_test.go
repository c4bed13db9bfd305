// Package internal_test keeps the direction of imports. Those of tests do not count.
package internal_test

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/mcplint/mcplint/"

// A stage is a step of the pipeline. A package may import those of its own stage and of earlier ones.
type stage int

const (
	libraries stage = iota // what servers import, and the examples
	plainData
	loading
	evaluation
	discovery
	inspection
	engine
	live
	reporting
	drivers
)

// stages goes by the nearest folder that is listed.
var stages = map[string]stage{
	".":              libraries,
	"internal/serve": libraries,

	"internal/knowledge":      plainData,
	"internal/summary":        plainData,
	"internal/model":          plainData,
	"internal/project":        plainData,
	"internal/rule":           plainData,
	"internal/driver/version": plainData,

	"internal/load":     loading,
	"internal/eval":     evaluation,
	"internal/discover": discovery,
	"internal/inspect":  inspection,
	"internal/engine":   engine,
	"internal/live":     live,
	"internal/report":   reporting,

	"internal/driver":        drivers,
	"internal/rule/suite":    drivers,
	"internal/rule/ruletest": drivers,
	"passes":                 drivers, // each declares its analyzer
	"plugin":                 drivers,
	"cmd":                    drivers,
}

func stageOf(t *testing.T, pkg string) stage {
	for dir := pkg; dir != "internal"; dir = path.Dir(dir) {
		if s, ok := stages[dir]; ok {
			return s
		}
	}
	t.Fatalf("%s is in no stage; add its folder to stages", pkg)
	return 0
}

func TestNoStageImportsALaterOne(t *testing.T) {
	for pkg, imports := range importGraph(t) {
		for _, imported := range imports {
			if stageOf(t, imported) > stageOf(t, pkg) {
				t.Errorf("%s imports %s, which comes later in the pipeline", pkg, imported)
			}
		}
	}
}

func TestPassesImportOnlyPlainData(t *testing.T) {
	for pkg, imports := range importGraph(t) {
		for _, imported := range imports {
			isAllowed := stageOf(t, imported) == plainData || imported == "internal/driver/analyzer"
			if isBelow(pkg, "passes") && !isAllowed {
				t.Errorf("%s imports %s; put what the rule needs in a record", pkg, imported)
			}
		}
	}
}

func TestReportsReachRunsOnlyThroughTheEngine(t *testing.T) {
	graph := importGraph(t)
	delete(graph, "internal/engine")
	seen := map[string]bool{}
	var visit func(chain []string)
	visit = func(chain []string) {
		pkg := chain[len(chain)-1]
		if isBelow(pkg, "internal/eval") || isBelow(pkg, "internal/discover") {
			t.Errorf("a report reaches past the records: %s", strings.Join(chain, " -> "))
		} else if !seen[pkg] {
			seen[pkg] = true
			for _, imported := range graph[pkg] {
				visit(append(slices.Clip(chain), imported))
			}
		}
	}
	for pkg := range graph {
		if isBelow(pkg, "internal/report") {
			visit([]string{pkg})
		}
	}
}

func isBelow(pkg, dir string) bool { return strings.HasPrefix(pkg+"/", dir+"/") }

// importGraph returns what each package of the module imports from it, all by their folders.
func importGraph(t *testing.T) map[string][]string {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-e", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatalf("listing the packages: %v", err)
	}
	graph := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		var own []string
		for importPath := range strings.FieldsSeq(line) {
			if dir, ok := strings.CutPrefix(importPath, module); ok {
				own = append(own, dir)
			}
		}
		graph[own[0]] = own[1:]
		dependOn(t, own[0])
	}
	return graph
}

// dependOn reads a package's folder and the one around it, since the test cache does not see what go list reads.
func dependOn(t *testing.T, pkg string) {
	for _, dir := range []string{pkg, path.Dir(pkg)} {
		if _, err := os.ReadDir(filepath.Join("..", dir)); err != nil {
			t.Fatal(err)
		}
	}
}
