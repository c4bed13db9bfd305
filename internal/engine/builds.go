package engine

import (
	"maps"
	"slices"

	"github.com/mcplint/mcplint/internal/inspect/exercise"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// A Build is the same modules under other build constraints.
type Build struct {
	*Engine
	// These are as in [Options].
	Tests   exercise.Loader
	Missing Missing
}

// A buildRun is the part of a run that each build has for itself.
type buildRun struct {
	*Engine
	missing  Missing
	programs []*view
	tests    map[*project.Module]*exercise.Tests
}

// join returns an engine that knows the files of all the builds. Of a package that is in several, it looks up the first.
func join(builds []*buildRun) *Engine {
	all := &Engine{byPath: map[string]*node{}, byFile: map[string]*node{}}
	for _, build := range slices.Backward(builds) {
		all.nodes = slices.Concat(build.nodes, all.nodes)
		maps.Copy(all.byPath, build.byPath)
		maps.Copy(all.byFile, build.byFile)
	}
	return all
}

// inEveryBuild returns the findings of the first list about whose place and tool every other list has one too.
// Module checks report an absence, such as that of a test, and what one build has is not absent.
func inEveryBuild(lists [][]finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(lists[0]), func(f finding.Finding) bool {
		return slices.ContainsFunc(lists[1:], func(others []finding.Finding) bool {
			return !slices.ContainsFunc(others, func(other finding.Finding) bool { return other.Pos == f.Pos && other.Tool == f.Tool })
		})
	})
}
