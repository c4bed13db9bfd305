package lock

import (
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/mcplint/mcplint/internal/summary"
)

const forkArrow = " => "

// A Requirement is a module that go.mod requires.
type Requirement struct {
	Module string
	// Entry is its line in the lock.
	Entry string
	// Indirect repeats go.mod's comment, which stays when code starts to import the module.
	Indirect bool
	Pos      summary.Position
}

// Requirements lists the requirements of a go.mod file.
func Requirements(file *modfile.File) []Requirement {
	var all []Requirement
	for _, require := range file.Require {
		r := Requirement{
			Module: require.Mod.Path, Entry: require.Mod.Path, Indirect: require.Indirect,
			Pos: summary.Position{File: file.Syntax.Name, Line: require.Syntax.Start.Line, Col: require.Syntax.Start.LineRune},
		}
		for _, replace := range file.Replace {
			// A folder has no version. Its path differs from one machine to the next, so it is not pinned.
			fork := replace.New.Version != "" && replace.New.Path != r.Module
			if fork && replace.Old.Path == r.Module && (replace.Old.Version == "" || replace.Old.Version == require.Mod.Version) {
				r.Entry = r.Module + forkArrow + replace.New.Path
			}
		}
		all = append(all, r)
	}
	return all
}

// ModuleOf returns the module path in one of a lock's dependencies.
func ModuleOf(entry string) string {
	module, _, _ := strings.Cut(entry, forkArrow)
	return module
}
