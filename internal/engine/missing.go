package engine

import (
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/gap"
	"github.com/mcplint/mcplint/internal/summary"
)

// Missing gives the imports of each own package that does not compile, by its path.
// To the code that imports it, such a package looks like a library of which nothing is known.
type Missing map[string][]string

// affects reports whether a model lacks some of its own code, or is of a library whose importer is missing.
func (missing Missing) affects(m *model.Program) bool {
	for _, imports := range missing {
		if m.Scope == model.ModuleScope && slices.Contains(imports, m.Root.Path) {
			return true
		}
	}
	return slices.ContainsFunc(m.Packages, func(p *summary.Package) bool { return slices.ContainsFunc(p.Imports, missing.has) })
}

func (missing Missing) has(path string) bool {
	_, ok := missing[path]
	return ok
}

// intactTools tells of each tool's name whether its definition and handler are whole without the missing packages.
func (missing Missing) intactTools(m *model.Program) map[string]bool {
	intact := map[string]bool{}
	for _, t := range m.Tools {
		whole := len(t.Unresolved()) == 0 && !t.Call.Indirect && !slices.ContainsFunc(t.Call.Libraries, missing.has)
		others, repeated := intact[t.Name]
		intact[t.Name] = whole && (others || !repeated)
	}
	return intact
}

// dropUncertain drops the findings of a view that may only come from a missing package. Those about
// the lock and about what is unresolved always may, as they rest on all of the wiring.
func (run *moduleRun) dropUncertain(v *view, findings []finding.Finding) []finding.Finding {
	intact, lacksPackage := run.intactTools[v]
	if !lacksPackage {
		return findings
	}
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		r, _ := run.rules.Lookup(f.Rule)
		return r.Binding || r.Name == gap.RuleName || !intact[f.Tool]
	})
}
