package snapshot

import (
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/summary"
)

// An Import is a package of a required module that the main module imports.
type Import struct {
	lock.Requirement
	Path string
	By   *summary.Package
}

// Imports lists what the model's packages in the main module import from other modules, in the model's order.
func Imports(program *model.Program, requirements []lock.Requirement) []Import {
	main := program.Settings.Module
	var imports []Import
	for _, pkg := range program.Packages {
		if provider(pkg.Path, main, requirements).Module != main {
			continue
		}
		for _, path := range pkg.Imports {
			if r := provider(path, main, requirements); r.Entry != "" {
				imports = append(imports, Import{r, path, pkg})
			}
		}
	}
	return imports
}

// provider returns the module with the longest path that holds a package. Only a required one has an Entry.
func provider(pkg, main string, requirements []lock.Requirement) lock.Requirement {
	var best lock.Requirement
	consider := func(r lock.Requirement) {
		if rest, ok := strings.CutPrefix(pkg, r.Module); ok && (rest == "" || rest[0] == '/') && len(r.Module) > len(best.Module) {
			best = r
		}
	}
	consider(lock.Requirement{Module: main})
	for _, r := range requirements {
		consider(r)
	}
	return best
}
