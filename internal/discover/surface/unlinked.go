package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// Unlinked returns the tools, resources and prompts that a main package names
// but that its program never registers. Any other package's model lists its own.
func (m *Model) Unlinked() []*Tool {
	if m.Scope != model.ProgramScope || m.Machine == nil {
		return nil
	}
	listed := map[summary.Position]bool{}
	for _, t := range slices.Concat(m.Tools, m.Others) {
		listed[t.Pos] = true
	}
	// A second evaluation is costly, so it takes a sign that something was left out.
	spare := func(made *built) bool {
		return made.name != nil && m.Root.Holds(sitePos(made.name, made.site)) && !listed[sitePos(made.name, made.site)]
	}
	idle := func(fn *summary.Func) bool { return fn.Package() == m.Root && !m.Machine.Ran(fn) }
	if !slices.ContainsFunc(m.builder.built, spare) && !slices.ContainsFunc(m.builder.graph.order, idle) {
		return nil
	}
	alone := m.Input
	alone.Scope = model.PackageScope
	root := NewBuilder(alone, m.builder.config).Build()
	return slices.DeleteFunc(slices.Concat(root.Tools, root.Others), func(t *Tool) bool { return listed[t.Pos] })
}
