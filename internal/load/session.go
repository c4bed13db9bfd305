package load

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"slices"
	"sync"

	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/summary"
)

// A session summarises units, each as soon as the APIs of its imports are known.
type session struct {
	cfg   Config
	goCmd *goCommand
	graph *graph
	deps  *dependencies
	cpu   semaphore
	types *universe
	plain map[*node]*unit
	tests map[*node][]*unit
}

func (l *Listing) newSession(realCgo map[*node]bool) *session {
	return &session{
		cfg: l.cfg, goCmd: l.goCmd, graph: l.graph, cpu: newSemaphore(),
		deps: newDependencies(l.goCmd, l.cfg.Cache, realCgo), plain: map[*node]*unit{}, tests: map[*node][]*unit{},
	}
}

// link gives u its imports.
func (s *session) link(u *unit, imports []*node) *unit {
	u.ready = make(chan struct{})
	for _, n := range imports {
		if imported := s.plain[n]; imported != nil {
			u.own = append(u.own, imported)
		} else if n.ImportPath != "unsafe" {
			u.foreign = append(u.foreign, n)
		}
	}
	return u
}

func (s *session) run(ctx context.Context, units []*unit) error {
	foreign := map[*node]bool{}
	var needed []*node
	for _, u := range units {
		for _, n := range u.foreign {
			if !foreign[n] {
				foreign[n], needed = true, append(needed, n)
			}
		}
	}
	progress := s.progress(len(units))
	s.deps.prepare(ctx, needed)

	s.types = newUniverse()
	defer func() { s.types = nil }()
	var wg sync.WaitGroup
	for _, u := range units {
		wg.Go(func() {
			for _, imported := range u.own {
				<-imported.ready
			}
			s.cpu.do(func() { s.process(ctx, u) })
			if u.base != nil && u.err == nil {
				u.summary.Extend(u.base.summary)
			}
			progress()
		})
	}
	wg.Wait()
	return ctx.Err()
}

// progress reports the start, and returns a function that reports one more step.
func (s *session) progress(total int) func() {
	var mu sync.Mutex
	done := 0
	step := func() {
		mu.Lock()
		defer mu.Unlock()
		if s.cfg.Progress != nil {
			s.cfg.Progress(done, total)
		}
		done++
	}
	step()
	return step
}

// key covers only what the unit can see of own imports, so most edits redo one package.
func (s *session) key(u *unit) cache.Key {
	sources, identifiers := u.sources()
	parts := append([]string{"unit", s.graph.salt, u.path, fmt.Sprint(u.tests, u.imported), u.node.listError()}, sources...)
	for _, imported := range u.own {
		parts = append(append(parts, imported.path), imported.shape.seenBy(identifiers)...)
	}
	for _, n := range u.foreign {
		parts = append(parts, s.deps.key(n).String())
	}
	return cache.NewKey(parts...)
}

func (s *session) process(ctx context.Context, u *unit) {
	if u.base != nil && u.base.err != nil {
		u.err = u.base.err
		u.publish(func() exportData { return exportOf(summary.Source{}) }, shape{}, true)
		return
	}
	key := s.key(u)
	apiKey := cache.NewKey("api", key.String())
	if past, ok := cache.Load[entry](s.cfg.Cache, key); ok {
		// Export data is large, and needed only if an importer has changed.
		u.publish(sync.OnceValue(func() exportData {
			if data, ok := s.cfg.Cache.Get(apiKey); ok {
				return exportData{data: data}
			}
			src, _ := s.check(ctx, u)
			return exportOf(src)
		}), past.Shape, false)
		u.summary = past.Summary.Link()
		return
	}

	src, err := s.check(ctx, u)
	var api exportData
	var made entry
	if u.imported {
		if api = exportOf(src); src.Types != nil {
			made.Shape = shapeOf(src.Types, s.typesKey)
		}
	}
	u.publish(func() exportData { return api }, made.Shape, err != nil)
	if u.err = err; err != nil {
		return
	}
	u.summary, u.err = summarize(src)
	fleeting := slices.ContainsFunc(u.foreign, func(n *node) bool { return s.deps.export(ctx, n).fleeting })
	if made.Summary = u.summary; u.err == nil && api.err == nil && !fleeting {
		s.cfg.Cache.Put(apiKey, api.data)
		cache.Store(s.cfg.Cache, key, made)
	}
}

func exportOf(src summary.Source) exportData {
	if src.Types == nil {
		return exportData{err: errors.New("it does not compile")}
	}
	return export(src.Types)
}

// typesKey stands for the types of a package that is finished.
func (s *session) typesKey(path string) cache.Key {
	n := s.graph.nodes[path]
	switch own := s.plain[n]; {
	case n == nil:
		return cache.Key{} // unsafe
	case own != nil:
		return own.shape.Types
	}
	return s.deps.key(n)
}

func (s *session) check(ctx context.Context, u *unit) (summary.Source, error) {
	if ctx.Err() != nil {
		return summary.Source{}, ctx.Err()
	}
	names := u.files
	if u.cgo {
		translated, err := s.goCmd.translateCgo(ctx, u.node.ImportPath)
		if err != nil {
			return summary.Source{}, err
		}
		names = slices.Concat(names, translated)
	}
	src, err := check(u, names, types.Config{
		GoVersion: u.node.goVersion(),
		Sizes:     types.SizesFor("gc", s.goCmd.env.GOARCH),
		Importer:  s.importer(ctx, u),
	})
	if u.node.Error != nil {
		err = errors.New(u.node.listError())
	}
	return src, err
}

func (s *session) importer(ctx context.Context, u *unit) importerFunc {
	known := s.types
	if underTest := u.underTest(); underTest != nil {
		// Read first into a universe of its own, the package with its tests
		// takes the place of the plain one in the APIs of all other imports.
		known = newUniverse()
		_, _ = known.load(underTest.path, underTest.api()) // if this fails, so does the import
	}
	return func(written string) (*types.Package, error) {
		path := u.node.importPath(written)
		if path == "unsafe" {
			return types.Unsafe, nil
		}
		if i := slices.IndexFunc(u.own, func(imported *unit) bool { return imported.path == path }); i >= 0 {
			return known.load(path, u.own[i].api())
		}
		if i := slices.IndexFunc(u.foreign, func(n *node) bool { return n.ImportPath == path }); i >= 0 {
			return known.load(path, s.deps.export(ctx, u.foreign[i]))
		}
		return nil, errors.New("import cycle, or not a valid import")
	}
}

// underTest returns the package with in-package tests that external tests import, if there is one.
func (u *unit) underTest() *unit {
	if i := slices.IndexFunc(u.own, func(imported *unit) bool { return imported.tests }); i >= 0 {
		return u.own[i]
	}
	return nil
}
