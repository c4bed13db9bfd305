package load

import (
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Root returns the nearest folder, from dir upwards, that holds a go.mod or a go.work.
func Root(dir string) (string, error) {
	start, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(start); err != nil {
		return "", err
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) || exists(filepath.Join(dir, "go.work")) {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", noModuleError(start)
		}
	}
}

func noModuleError(dir string) error {
	return fmt.Errorf("no go.mod in %s or above it; run mcplint inside a Go module, or name one with -C", dir)
}

// A pattern is one argument that names packages.
type pattern struct {
	text    string   // as the user wrote it
	tree    string   // the folder, if the pattern names all packages below one
	queries []string // what to ask the go command, in the form that it echoes
}

// parsePattern lets a tree span the modules of a workspace, and a file stand for its package.
func parsePattern(text, dir string, modules []*Module) pattern {
	if !build.IsLocalImport(filepath.ToSlash(text)) && !filepath.IsAbs(text) && !isGoFile(resolve(dir, text)) {
		return pattern{text: text, queries: []string{path.Clean(text)}}
	}
	name := resolve(dir, text)
	if isGoFile(name) {
		name = filepath.Dir(name)
	}
	if filepath.Base(name) != "..." {
		return pattern{text: text, queries: []string{name}}
	}
	p, insideModule := pattern{text: text, tree: filepath.Dir(name)}, false
	for _, module := range modules {
		if within(module.Dir, p.tree) {
			p.queries = append(p.queries, treeQuery(module.Dir, dir))
		} else if within(p.tree, module.Dir) {
			insideModule = true
		}
	}
	if insideModule || len(p.queries) == 0 {
		p.queries = append(p.queries, name)
	}
	return p
}

// treeQuery names the packages below root for a go command that runs in dir. It
// avoids root's own name, since the go command skips one like "testdata" or "_work".
func treeQuery(root, dir string) string {
	if up, err := filepath.Rel(dir, root); err == nil && within(dir, root) {
		return filepath.ToSlash(up) + "/..."
	}
	return filepath.Join(root, "...")
}

func (p pattern) matches(n *node) bool {
	return slices.ContainsFunc(n.Match, func(query string) bool { return slices.Contains(p.queries, query) })
}

// An UnmatchedError is a pattern that matches no own package.
type UnmatchedError struct{ Pattern, why string }

func (e *UnmatchedError) Error() string { return e.Pattern + " matches no packages" + e.why }

// unmatchedError explains why p matches none of the own packages.
func (p pattern) unmatchedError(nodes []*node, nested []string) *UnmatchedError {
	why := ""
	if i := slices.IndexFunc(nodes, p.matches); i >= 0 && nodes[i].Error != nil {
		why = ": " + oneLine(nodes[i].Error.Err)
	} else if i >= 0 {
		why = " in this module; to check a dependency, name its module under analyze in the settings"
	} else if len(nested) > 0 {
		why = "; " + nested[0] + " is a module of its own, so run mcplint there"
	}
	return &UnmatchedError{p.text, why}
}

// nestedModules finds the modules in the patterns' trees that the go command leaves out.
func nestedModules(patterns []pattern, modules []*Module) []string {
	var nested []string
	for _, p := range patterns {
		if p.tree == "" {
			continue
		}
		// What cannot be read here, go list cannot read either, and reports.
		_ = fs.WalkDir(os.DirFS(p.tree), ".", func(name string, entry fs.DirEntry, _ error) error {
			switch {
			case entry == nil:
			case entry.IsDir() && name != "." && holdsNoOwnCode(entry.Name()):
				return fs.SkipDir
			case entry.Name() == "go.mod":
				dir := filepath.Join(p.tree, path.Dir(name))
				if !slices.ContainsFunc(modules, func(m *Module) bool { return m.Dir == dir }) {
					nested = append(nested, dir)
				}
			}
			return nil
		})
	}
	slices.Sort(nested)
	return slices.Compact(nested)
}

func holdsNoOwnCode(folder string) bool {
	return folder[0] == '.' || folder[0] == '_' || folder == "testdata" || folder == "vendor" || folder == "node_modules"
}

func resolve(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// within reports whether name is dir or lies below it.
func within(name, dir string) bool {
	rest, ok := strings.CutPrefix(name, strings.TrimSuffix(dir, string(filepath.Separator)))
	return ok && dir != "" && (rest == "" || rest[0] == filepath.Separator)
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func isGoFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir() && strings.HasSuffix(name, ".go")
}
