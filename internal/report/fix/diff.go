package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/summary"
)

// Diff returns the changes as a unified diff, with each path as name gives it.
// It leaves out the diff of a file if that would quote the line of a secret, or any other credential.
func (c *Changes) Diff(name func(path string) string, secrets []summary.Position) (string, error) {
	var out strings.Builder
	for _, file := range c.Files {
		old, label := string(file.Old), name(file.Path)
		diff, err := udiff.ToUnified("a/"+label, "b/"+label, old, udiff.Strings(old, string(file.New)), udiff.DefaultContextLines)
		if err != nil {
			return "", err
		}
		lines := strings.Split(old, "\n")
		quoted := func(at summary.Position) bool {
			return at.File == file.Path && at.Line <= len(lines) && strings.Contains(diff, lines[at.Line-1])
		}
		if slices.ContainsFunc(secrets, quoted) || len(secret.Find(diff)) > 0 {
			diff = fmt.Sprintf("# %s would change, but its diff would show a credential\n", label)
		}
		out.WriteString(diff)
	}
	return out.String(), nil
}
