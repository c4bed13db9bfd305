package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/unread"
	"github.com/mcplint/mcplint/internal/rule/gap"
)

// A build is the workspace's packages under one set of build constraints.
type build struct {
	*load.Listing
	name string // empty for the one that the environment and the flags choose
}

// explain says which build an error belongs to.
func (b build) explain(err error) error {
	if b.name == "" {
		return err
	}
	return fmt.Errorf("in the build %s: %w", b.name, err)
}

// listBuilds adds the builds that the settings list. A pattern needs to match in only one build.
func (w *workspace) listBuilds(app *app, cfg load.Config) error {
	w.builds = []build{{Listing: w.listing}}
	var listed []config.Build
	for _, root := range w.roots {
		listed = append(listed, w.modules[root].Settings.Builds...)
	}
	for _, settings := range listed {
		next := build{name: settings.String()}
		if slices.ContainsFunc(w.builds, func(b build) bool { return b.name == next.name }) {
			continue
		}
		other := cfg
		other.Tags, other.Env = slices.Concat(cfg.Tags, settings.Tags), settings.Env()
		var err error
		if next.Listing, err = load.List(app.ctx, other); err != nil {
			return next.explain(err)
		}
		w.builds = append(w.builds, next)
	}
	for _, unmatched := range w.listing.Unmatched {
		matches := func(b build) bool {
			return !slices.ContainsFunc(b.Unmatched, func(other *load.UnmatchedError) bool { return other.Pattern == unmatched.Pattern })
		}
		if !slices.ContainsFunc(w.builds, matches) {
			return unmatched
		}
	}
	return nil
}

// packages returns the own packages of all builds, each as often as it is in one.
func (w *workspace) packages() []*load.Package {
	var packages []*load.Package
	for _, b := range w.builds {
		packages = append(packages, b.Packages...)
	}
	return packages
}

// findUnread looks over what is in no build.
func (w *workspace) findUnread() {
	built := map[string]bool{}
	for _, pkg := range w.packages() {
		for _, name := range pkg.Files {
			built[name] = true
		}
	}
	w.unread = map[*project.Module]unread.Code{}
	for _, root := range w.roots {
		w.unread[w.modules[root]] = unread.Code{Files: unread.Files(root, func(name string) bool { return built[name] })}
	}
	for _, dir := range w.listing.Nested {
		if slices.ContainsFunc(w.listing.Modules, func(m *load.Module) bool { return m.Dir == dir }) {
			continue // the settings have it analysed
		}
		module := w.moduleOf(dir)
		if module == nil {
			module = w.modules[w.roots[0]] // it lies beside the modules of a workspace
		}
		code := w.unread[module]
		code.Modules = append(code.Modules, unread.Nested(dir, func(dir string) bool { return gap.IsAside(dir, module.Settings) }))
		w.unread[module] = code
	}
}

// key digests all the code that a run depends on.
func (w *workspace) key() cache.Key {
	var parts []string
	for _, b := range w.builds {
		parts = append(parts, b.name, b.Key().String())
	}
	for _, root := range w.roots {
		parts = append(parts, fmt.Sprint(w.unread[w.modules[root]]))
	}
	return cache.NewKey(parts...)
}

func isGap(err error) bool {
	_, ok := errors.AsType[*gap.Gap](err)
	return ok
}
