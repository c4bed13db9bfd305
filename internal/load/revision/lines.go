package revision

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/mcplint/mcplint/internal/project/textfile"
)

// Changes returns a function that reports whether any of some lines of a file differ from the revision, or have lost a line between them.
// The folder is the one that [Find] was given.
func (r *Revision) Changes(ctx context.Context, dir string) func(file string, first, last int) bool {
	byFile := map[string][]lcs.Diff{}
	return func(file string, first, last int) bool {
		if _, known := byFile[file]; !known {
			name, _ := filepath.Rel(dir, file)
			// A file that either side lacks has changed throughout.
			old, _ := git(ctx, dir, nil, "cat-file", "blob", r.Commit+":./"+filepath.ToSlash(name))
			now, _ := textfile.Read(file)
			byFile[file] = lcs.DiffLines(linesOf(old), linesOf(string(now)))
		}
		return slices.ContainsFunc(byFile[file], func(d lcs.Diff) bool { return d.ReplStart < last && d.ReplEnd >= first })
	}
}

// linesOf leaves out the blanks around each, so that neither indenting nor a line's end counts.
func linesOf(text string) (lines []string) {
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}
