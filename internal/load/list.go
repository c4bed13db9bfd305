package load

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mcplint/mcplint/internal/load/cache"
)

// A Listing describes a whole module or workspace. Its methods are not for concurrent use.
type Listing struct {
	Modules  []*Module  // the main modules, then the dependencies that count as own code
	Packages []*Package // own packages, imports first
	Nested   []string   // folders that a pattern covers, but that hold modules of their own
	// Unmatched is set only if the config is lenient.
	Unmatched []*UnmatchedError

	cfg      Config
	goCmd    *goCommand
	graph    *graph
	own      []*node
	problems []Problem
	key      cache.Key
	session  *session
}

// List finds the packages of the module or workspace around cfg.Dir, and digests their sources.
func List(ctx context.Context, cfg Config) (*Listing, error) {
	l := &Listing{cfg: cfg}
	if err := l.findModules(ctx); err != nil {
		return nil, err
	}
	patterns, queries := l.patterns()
	var walk sync.WaitGroup
	walk.Go(func() { l.Nested = nestedModules(patterns, l.Modules) })
	listed, err := l.goCmd.packages(ctx, queries)
	walk.Wait()
	if err != nil {
		return nil, err
	}
	program, err := cache.Program()
	if err != nil {
		return nil, err
	}
	l.graph = newGraph(program, l.goCmd.env)
	l.graph.add(listed, l.adopt)
	if err := l.match(patterns); err != nil {
		return nil, err
	}
	l.noteUnlisted()
	if err := l.digest(ctx); err != nil {
		return nil, err
	}
	return l, nil
}

// Key digests everything that the listing, its summaries and those of its tests depend on.
func (l *Listing) Key() cache.Key { return l.key }

// Setup digests what a run depends on besides the code: this program, the go command's settings and the tags.
func (l *Listing) Setup() cache.Key { return cache.NewKey(l.graph.salt, strings.Join(l.cfg.Tags, ",")) }

func (l *Listing) findModules(ctx context.Context) (err error) {
	if l.cfg.Dir, err = filepath.Abs(l.cfg.Dir); err != nil {
		return err
	}
	if _, err := os.Stat(l.cfg.Dir); err != nil {
		return err
	}
	if l.goCmd, err = newGoCommand(ctx, l.cfg.Dir, l.cfg.Tags, l.cfg.Env); err != nil {
		return err
	}
	if l.goCmd.env.GOMOD == os.DevNull && !l.inWorkspace() {
		return noModuleError(l.cfg.Dir)
	}
	modules, err := l.goCmd.mainModules(ctx)
	if err != nil {
		return err
	}
	for _, module := range modules {
		if needed := "go" + module.GoVersion; newerThanBinary(needed) {
			return newerGoError("module "+module.Path, needed)
		}
		l.Modules = append(l.Modules, &module.Module)
	}
	return nil
}

func (l *Listing) inWorkspace() bool { return l.goCmd.env.GOWORK != "" && l.goCmd.env.GOWORK != "off" }

// patterns returns the user's patterns, and the queries for them and for all main modules.
func (l *Listing) patterns() (patterns []pattern, queries []string) {
	texts := l.cfg.Patterns
	if len(texts) == 0 {
		texts = []string{"./..."}
	}
	for _, module := range l.Modules {
		queries = append(queries, treeQuery(module.Dir, l.cfg.Dir))
	}
	for _, text := range texts {
		p := parsePattern(text, l.cfg.Dir, l.Modules)
		patterns, queries = append(patterns, p), append(queries, p.queries...)
	}
	slices.Sort(queries)
	return patterns, slices.Compact(queries)
}

// adopt makes n an own package if it is own code.
func (l *Listing) adopt(n *node) {
	module := l.moduleOf(n)
	if module == nil {
		return
	}
	n.own = &Package{
		Path: n.ImportPath, Name: n.Name, Dir: n.Dir, Module: module,
		Imports:      sortedSet(n.Imports),
		TestImports:  sortedSet(n.TestImports, n.XTestImports),
		Files:        n.paths(n.GoFiles, n.CgoFiles),
		TestFiles:    n.paths(n.TestGoFiles, n.XTestGoFiles),
		IgnoredFiles: n.paths(n.IgnoredGoFiles),
	}
	l.own, l.Packages = append(l.own, n), append(l.Packages, n.own)
}

func (l *Listing) moduleOf(n *node) *Module {
	if n.Dir == "" || n.ImportPath == "unsafe" || len(n.ownFiles()) == len(n.IgnoredGoFiles) {
		return nil
	}
	for _, module := range l.Modules {
		// The packages of the Go distribution name no module.
		if n.Module != nil && n.Module.Path == module.Path || n.Module == nil && module.Main && within(n.Dir, module.Dir) {
			return module
		}
	}
	if n.Module != nil && slices.Contains(l.cfg.Analyze, n.Module.Path) {
		l.Modules = append(l.Modules, &n.Module.Module)
		return &n.Module.Module
	}
	return nil
}

// match marks what the patterns name, and the analysed dependencies that it uses.
func (l *Listing) match(patterns []pattern) error {
	for _, p := range patterns {
		found := false
		for _, n := range l.own {
			if p.matches(n) {
				n.own.Matched, found = true, true
			}
		}
		if !found {
			l.Unmatched = append(l.Unmatched, p.unmatchedError(l.graph.order, nestedModules([]pattern{p}, l.Modules)))
		}
	}
	if len(l.Unmatched) > 0 && !l.cfg.Lenient {
		return l.Unmatched[0]
	}
	matched := slices.DeleteFunc(slices.Clone(l.own), func(n *node) bool { return !n.own.Matched })
	for n := range closure(matched) {
		if n.own != nil && !n.own.Module.Main {
			n.own.Matched = true
		}
	}
	return nil
}

// noteUnlisted records own code that should have turned up as packages and did not.
func (l *Listing) noteUnlisted() {
	for _, n := range l.graph.order {
		if n.own == nil && n.Error != nil && len(n.Match) > 0 {
			l.problems = append(l.problems, Problem{Package: n.ImportPath, Matched: true, Reason: l.relative(n.listError())})
		}
	}
	for _, path := range l.cfg.Analyze {
		if !slices.ContainsFunc(l.Modules, func(m *Module) bool { return m.Path == path }) {
			const reason = "the settings name it under analyze, but no package comes from a module with that path"
			l.problems = append(l.problems, Problem{Package: path, Matched: true, Reason: reason})
		}
	}
}

// digest sets the listing's key.
func (l *Listing) digest(ctx context.Context) error {
	parts, editable := l.moduleFiles()
	// The module files pin whatever else tests import, unless that can be edited in place.
	unpinned := slices.DeleteFunc(l.unlistedTestImports(l.own), func(path string) bool {
		return !editable && !slices.ContainsFunc(l.Modules, func(m *Module) bool { return strings.HasPrefix(path, m.Path+"/") })
	})
	if err := l.extend(ctx, unpinned); err != nil {
		return err
	}
	parts = append(parts, strings.Join(l.cfg.Tags, ","), fmt.Sprint(l.Nested, l.problems))
	for _, n := range l.graph.order {
		parts = append(parts, string(n.key[:]))
	}
	for _, n := range l.own {
		parts = append(parts, fmt.Sprint(n.ImportPath, " ", n.own.Matched))
		parts = append(parts, n.digests(n.TestGoFiles, n.XTestGoFiles, n.IgnoredGoFiles)...)
	}
	l.key = cache.NewKey(parts...)
	return nil
}

// moduleFiles returns the files that choose dependencies, and whether any may be replaced or vendored.
func (l *Listing) moduleFiles() (contents []string, editable bool) {
	var names []string
	if l.inWorkspace() {
		names = append(names, l.goCmd.env.GOWORK)
	}
	for _, module := range l.Modules {
		if module.Main {
			names = append(names, module.GoMod)
		}
	}
	for _, name := range names {
		// The go command has just read them, and go.sum need not exist.
		data, _ := os.ReadFile(name)
		sums, _ := os.ReadFile(strings.TrimSuffix(name, ".mod") + ".sum")
		contents = append(contents, name, string(data), string(sums))
		editable = editable || bytes.Contains(data, []byte("=>")) || exists(filepath.Join(filepath.Dir(name), "vendor"))
	}
	return contents, editable
}

func (l *Listing) unlistedTestImports(nodes []*node) []string {
	paths := map[string]bool{}
	for _, n := range nodes {
		for _, path := range n.own.TestImports {
			if l.graph.nodes[path] == nil && isImportPath(path) {
				paths[path] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(paths))
}

// isImportPath reports whether the go command would take path for one package.
func isImportPath(path string) bool {
	return path != "" && path[0] != '.' && path[0] != '/' && !strings.Contains(path, "...") &&
		!strings.Contains(path, "@") && !slices.Contains([]string{"all", "cmd", "std", "tool", "work"}, path)
}

// extend adds packages that only tests import.
func (l *Listing) extend(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	listed, err := l.goCmd.packages(ctx, paths)
	if err == nil {
		l.graph.add(listed, func(*node) {})
	}
	return err
}

// relative shortens the file names in a message.
func (l *Listing) relative(message string) string {
	return strings.TrimPrefix(message, l.cfg.Dir+string(filepath.Separator))
}

func sortedSet(lists ...[]string) []string {
	all := slices.DeleteFunc(slices.Concat(lists...), func(path string) bool { return path == "C" })
	slices.Sort(all)
	return slices.Compact(all)
}
