package rule

import (
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// Path returns the calls that lead to a point of a run, and then that point
// under the name last. Each step after the first stands where it is called.
func Path(site model.Site, last string) []finding.Note {
	var path []finding.Note
	for _, step := range site.Calls {
		if step.Pos.IsValid() {
			path = append(path, finding.Note{Pos: step.Pos, Message: step.Func})
		}
	}
	return append(path, finding.Note{Pos: site.Pos, Message: last})
}

// Chain spells a path as "list -> prune -> os.Remove", without the middle of a long one.
func Chain(path []finding.Note) string {
	const ends = 3
	var names []string
	for i, step := range path {
		if i < ends || i >= len(path)-ends || len(path) == 2*ends+1 {
			names = append(names, step.Message)
		} else if i == ends {
			names = append(names, "...")
		}
	}
	return strings.Join(names, " -> ")
}
