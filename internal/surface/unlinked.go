package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// Unlinked returns the tools, resources and prompts that a main package names
// but that its program never registers. Any other package's model lists its own.
func (m *Model) Unlinked() []*Tool {
	if m.Scope != ProgramScope {
		return nil
	}
	listed := map[summary.Position]bool{}
	for _, t := range slices.Concat(m.Tools, m.Others) {
		listed[t.Pos] = true
	}
	alone := m.Input
	alone.Scope = PackageScope
	model := Build(alone)
	return slices.DeleteFunc(slices.Concat(model.Tools, model.Others), func(t *Tool) bool { return listed[t.Pos] })
}
