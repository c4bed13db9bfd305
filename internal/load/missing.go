package load

// Missing returns the imports of each own package that a result lacks, by its path.
func (l *Listing) Missing(r *Result) map[string][]string {
	missing := map[string][]string{}
	for _, problem := range r.Problems {
		if n := l.graph.nodes[problem.Package]; n != nil && n.own != nil {
			missing[problem.Package] = n.own.Imports
		}
	}
	return missing
}
