package engine

import (
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/rule/ruletest/toy"
	"github.com/mcplint/mcplint/internal/summary"
)

func TestPanicInOneModelSparesTheOthers(t *testing.T) {
	module := &project.Module{Settings: &config.Settings{Root: "/m"}}
	var packages []Package
	for _, name := range []string{"a", "b"} {
		packages = append(packages, Package{Module: module, Package: &summary.Package{
			Path: "m/" + name, Name: "main", Files: []summary.File{{Name: "/m/" + name + "/main.go"}},
			Decls: []summary.Decl{{Name: "Bad", Pos: summary.Pos{Line: 1, Col: 1}}, {Name: "Absent", Pos: summary.Pos{Line: 2, Col: 1}}},
		}})
	}
	e := New(packages, nil)
	e.byPath["m/a"].view.build = func() *model.Program { panic("lost") }

	result := e.Module(toy.Rules, Options{})
	if len(result.Errors) != 1 || !strings.Contains(result.Errors[0].Error(), "the model of m/a: lost") {
		t.Errorf("errors: %v", result.Errors)
	}
	// No absence is reported from half a module.
	if len(result.Findings) != 1 || result.Findings[0].Pos.File != "/m/b/main.go" || result.Findings[0].ID() != "toy/bad" {
		t.Errorf("findings: %v", result.Findings)
	}
}
