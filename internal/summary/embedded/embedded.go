// Package embedded reads the text that go:embed puts into a program.
//
// Whether the patterns are sound is for the go command to say. A file that is
// missing, binary or too large is left out, and so stays unknown.
package embedded

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/ast"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// Bounds on what is read, in bytes. Web assets can be far larger than any query or description.
const (
	maxFile    = 256 << 10
	maxPackage = 2 << 20
)

// A File is an embedded text file.
type File struct {
	Name string // from the package's folder, with forward slashes
	Text string // with \n for line ends, and no byte-order mark
}

// Patterns returns those of the go:embed directives among some comments.
func Patterns(comments ...*ast.CommentGroup) []string {
	var patterns []string
	for _, group := range comments {
		for _, comment := range group.List {
			patterns = append(patterns, patternsOf(comment.Text)...)
		}
	}
	return patterns
}

func patternsOf(comment string) []string {
	directive, ok := ast.ParseDirective(0, comment)
	if !ok || directive.Tool != "go" || directive.Name != "embed" {
		return nil
	}
	args, _ := directive.ParseArgs() // the compiler refuses what does not parse
	var patterns []string
	for _, arg := range args {
		patterns = append(patterns, arg.Arg)
	}
	return patterns
}

// Read returns the files that the patterns of the package in dir match, sorted by name.
func Read(dir string, patterns []string) []File {
	var files []File
	budget := int64(maxPackage)
	for _, found := range find(dir, patterns) {
		if found.size > min(maxFile, budget) {
			break
		}
		data, err := fs.ReadFile(os.DirFS(dir), found.name)
		if budget -= found.size; err == nil && utf8.Valid(data) && !bytes.Contains(data, []byte{0}) {
			text := strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n")
			files = append(files, File{found.name, text})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files
}

type candidate struct {
	name string
	size int64
}

// find returns the smallest files first, so that assets do not crowd queries out.
func find(dir string, patterns []string) []candidate {
	var found []candidate
	tree := os.DirFS(dir)
	for _, pattern := range patterns {
		roots, _ := fs.Glob(tree, strings.TrimPrefix(pattern, "all:")) // a malformed one matches nothing
		for _, root := range roots {
			_ = fs.WalkDir(tree, root, func(name string, entry fs.DirEntry, _ error) error {
				if entry == nil || !entry.Type().IsRegular() || !Matches([]string{pattern}, name) {
					return nil
				}
				if info, _ := entry.Info(); info != nil {
					found = append(found, candidate{name, info.Size()})
				}
				return nil
			})
		}
	}
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.size, b.size), cmp.Compare(a.name, b.name)) })
	return slices.Compact(found)
}

// Matches reports whether a variable with these patterns holds a file. A folder
// brings those below it, but for names that start with . or _ unless the pattern says "all:".
func Matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern, all := strings.CutPrefix(pattern, "all:")
		for at := name; at != "."; at = path.Dir(at) {
			if matched, _ := path.Match(pattern, at); matched {
				return true
			} else if !all && strings.ContainsAny(path.Base(at)[:1], "._") {
				return false
			}
		}
		return false
	})
}

// Digest changes whenever a file does that one of the Go files embeds, whatever their build constraints.
func Digest(goFiles []string) string {
	hash := sha256.New()
	for _, name := range goFiles {
		source, _ := os.ReadFile(name) // nor can it be compiled
		if !bytes.Contains(source, []byte("//go:embed")) {
			continue
		}
		var patterns []string
		for line := range strings.Lines(string(source)) {
			patterns = append(patterns, patternsOf(strings.TrimSpace(line))...)
		}
		fmt.Fprintf(hash, "%q %q\n", name, Read(filepath.Dir(name), patterns))
	}
	return hex.EncodeToString(hash.Sum(nil))
}
