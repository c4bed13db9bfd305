package lock

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
)

var pathMark = regexp.MustCompile(` #[0-9a-f]{4}$`)

// SpellPath returns a public path as the lock holds it. One with a credential is masked, and gets
// a mark that tells it from others of its shape. The mark is far too short to give the credential away.
func SpellPath(path string, known secret.Known) string {
	if masked := secret.RedactPaths(known.Mask(path)); masked != path {
		return masked + hashSuffix(path)
	}
	return path
}

func hashSuffix(path string) string { return fmt.Sprintf(" #%.2x", sha256.Sum256([]byte(path))) }

// standsFor reports whether an entry is a path, plain or masked.
func standsFor(entry, path string) bool {
	masked, marked := strings.CutSuffix(entry, hashSuffix(path))
	if !marked {
		return entry == path
	}
	shape := strings.ReplaceAll(regexp.QuoteMeta(masked), regexp.QuoteMeta(secret.Mask), ".+")
	matched, _ := regexp.MatchString("^"+shape+"$", path) // it is quoted
	return matched
}

// ApprovesPath reports whether the owner has let a path, or a prefix with a * after it, skip the session check.
func (l *Lock) ApprovesPath(path string) bool {
	return l != nil && slices.ContainsFunc(l.Paths, func(entry string) bool { return standsFor(entry, path) })
}

// spelledOut returns the path of l that a masked entry stands for. A lock may hold one, if it was written that way.
func (l *Lock) spelledOut(entry string) (string, bool) {
	if l != nil {
		for _, path := range l.Paths {
			if path != entry && standsFor(entry, path) {
				return path, true
			}
		}
	}
	return "", false
}

// answersPath accepts a path as the source has it, or as a message shows it.
func answersPath(entry, name string) bool {
	shown := secret.RedactPaths(pathMark.ReplaceAllString(entry, ""))
	return slices.ContainsFunc([]string{name, name + "*"}, func(path string) bool { return path == shown || standsFor(entry, path) })
}
