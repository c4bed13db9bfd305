package load

import (
	"fmt"
	"slices"
)

// DropImporters takes out the packages that import a skipped one, however indirectly. They may
// well compile, but would be judged as if that one were a library of which nothing is known.
func (r *Result) DropImporters() {
	cause := map[string]int{} // package → index in r.Problems
	for i, problem := range r.Problems {
		cause[problem.Package] = i
	}
	dropped := map[int][]string{}
	r.Packages = slices.DeleteFunc(r.Packages, func(p *Package) bool {
		for _, path := range p.Imports {
			if i, missing := cause[path]; missing {
				cause[p.Path], dropped[i] = i, append(dropped[i], p.Path)
				return true
			}
		}
		return false
	})
	for i, paths := range dropped {
		r.Problems[i].Reason += "; nor was its importer " + paths[0] + " checked"
		if len(paths) > 1 {
			r.Problems[i].Reason += fmt.Sprintf(", or %d more", len(paths)-1)
		}
	}
}

// Orphans returns what is imported by the own packages that a result lacks.
func (l *Listing) Orphans(r *Result) []string {
	if len(r.Problems) == 0 {
		return nil
	}
	var paths []string
	for _, p := range l.Packages {
		if !slices.ContainsFunc(r.Packages, func(kept *Package) bool { return kept.Path == p.Path }) {
			paths = append(paths, p.Imports...)
		}
	}
	return paths
}
