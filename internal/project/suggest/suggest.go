// Package suggest finds what a misspelt name was meant to be.
package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longest bounds the work: nothing longer is a slip of the finger.
const longest = 100

// Nearest returns the candidate that is fewest edits away from name. There must be one.
func Nearest(name string, candidates []string) string {
	name = strings.ToLower(name[:min(len(name), longest)])
	return slices.MinFunc(candidates, func(a, b string) int {
		return cmp.Compare(levenshtein.ComputeDistance(name, a), levenshtein.ComputeDistance(name, b))
	})
}
