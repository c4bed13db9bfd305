package unresolved

import (
	"fmt"
	"go/token"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/bmatcuk/doublestar/v4"

	"github.com/mcplint/mcplint/internal/project/suggest"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// checkSettings reports the names in the settings that the module does not have.
func checkSettings(pass *rule.Pass) {
	s := pass.Settings
	checkPatterns(pass, "usecases", s.UseCases)
	checkPatterns(pass, "modules", s.Modules)
	checkPatterns(pass, "allow-hand-rolled", s.AllowHandRolled)
	for _, name := range s.PublicPaths {
		// What the variable holds is for publicpaths to judge.
		if pkg := summary.PackageOf(name); pass.Model.Package(pkg) == nil && !isOnDisk(pass, pkg) {
			reportSetting(pass, "public-paths", name, name, "is in no own package", withSuffix(ownPaths(pass), name[len(pkg):]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Effects)) {
		checkCalled(pass, "effects", name, name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Sinks)) {
		checkCalled(pass, "sinks", name, name)
	}
	for _, name := range s.Sanitisers {
		checkCalled(pass, "sanitisers", name, name)
	}
	checkLayer(pass)
}

// reportSetting reports a name at the line of the settings that holds word.
func reportSetting(pass *rule.Pass, key, word, name, fault string, candidates []string) {
	file, line := pass.Settings.Locate(word)
	message := fmt.Sprintf("%q under %s %s, so the setting has no effect", name, key, fault)
	if len(candidates) > 0 {
		message += fmt.Sprintf("; the nearest is %q", suggest.Nearest(name, candidates))
	}
	pass.Report(setting, finding.Finding{
		Pos: summary.Position{File: file, Line: line, Col: 1}, Subject: key + " " + name,
		Message: message, Help: "correct the name, or remove it",
	})
}

func checkPatterns(pass *rule.Pass, key string, patterns []string) {
	module := pass.Settings.Module
	for _, pattern := range patterns {
		paths := ownPaths(pass)
		if slices.ContainsFunc(paths, func(path string) bool { return pass.Settings.Matches([]string{pattern}, path) }) || isOnDisk(pass, pattern) {
			continue
		}
		var candidates []string
		for _, path := range paths {
			candidates = append(candidates, path)
			if folder, ok := strings.CutPrefix(path, module+"/"); ok {
				for end := len(folder); end > 0; end = strings.LastIndexByte(folder[:end], '/') {
					if end == len(folder) || strings.HasSuffix(pattern, "/...") {
						candidates = append(candidates, "./"+folder[:end], module+"/"+folder[:end])
					}
				}
			}
		}
		if strings.HasSuffix(pattern, "/...") {
			candidates = withSuffix(candidates, "/...")
		}
		reportSetting(pass, key, pattern, pattern, "matches no package", candidates)
	}
}

// isOnDisk reports whether a pattern matches Go files of the module, which build constraints may hide from this run.
func isOnDisk(pass *rule.Pass, pattern string) bool {
	folder, ok := strings.CutPrefix(pattern, "./")
	if !ok {
		folder, ok = strings.CutPrefix(pattern, pass.Settings.Module+"/")
	}
	if !ok || strings.ContainsAny(folder, "*?[{") {
		return false
	}
	if base, below := strings.CutSuffix(folder, "/..."); below {
		folder = base + "/**"
	}
	files, _ := doublestar.Glob(os.DirFS(pass.Settings.Root), folder+"/*.go")
	return len(files) > 0
}

func checkLayer(pass *rule.Pass) {
	layer := &pass.Settings.Layer
	known := func(key, word, name, pkg string) bool {
		paths := ownPaths(pass)
		for _, p := range pass.Model.Packages {
			paths = append(paths, p.Imports...)
		}
		if pkg != "" && !slices.Contains(paths, pkg) {
			reportSetting(pass, "layer."+key, word, name, "names a package that the module neither has nor imports", withSuffix(paths, name[len(pkg):]))
			return false
		}
		return true
	}
	// Short names share the fault of their package.
	if !known("package", "package", layer.Package, layer.Package) || !known("adapter", "adapter", layer.Adapter, layer.Adapter) {
		return
	}
	for _, name := range layer.Names() {
		id, pkg := *name.ID, summary.PackageOf(*name.ID)
		if name.Method {
			pkg = summary.PackageOf(pkg)
		}
		switch p := pass.Model.Package(pkg); {
		case !known(name.Key, name.Key, id, pkg):
		case p == nil:
			checkCalled(pass, "layer."+name.Key, name.Key, id)
		case name.Key == "allow-all" && !token.IsExported(id[len(pkg)+1:]): // a summary lists only exported variables
		case !slices.Contains(declaredIn(p), id):
			reportSetting(pass, "layer."+name.Key, name.Key, id, "is not declared", declaredIn(p))
		}
	}
	checkLayerFields(pass)
}

// checkLayerFields looks for the team's names in all own code, since the layer's types may be aliases.
func checkLayerFields(pass *rule.Pass) {
	m, layer := pass.Model, pass.Settings.Layer
	foreignAdapter := (layer.Adapter != "" || layer.ToTool != "") && m.Package(m.Layer.Adapter) == nil
	if len(layer.Fields) == 0 || m.Package(m.Layer.Package) == nil || foreignAdapter {
		return
	}
	var all, inLayer []string
	for _, p := range m.Packages {
		for _, id := range declaredIn(p) {
			name := id[strings.LastIndexByte(id, '.')+1:]
			if all = append(all, name); m.Layer.Owns(p.Path) {
				inLayer = append(inLayer, name)
			}
		}
	}
	for _, field := range slices.Sorted(maps.Keys(layer.Fields)) {
		if name := layer.Fields[field]; name != "" && !slices.Contains(all, name) {
			reportSetting(pass, "layer.fields", field, name, "is no field, method or function of the layer", inLayer)
		}
	}
}

// checkCalled judges a library's name, or the start of one and "*". Only what the module calls is in sight, and
// a name may be there for other builds or later code, so it takes a call that is spelled almost the same.
func checkCalled(pass *rule.Pass, key, word, name string) {
	prefix, isPrefix := strings.CutSuffix(name, "*")
	last := prefix[strings.LastIndexByte(prefix, '.')+1:]
	slips := min(2, len(last)/3)
	var near []string
	for _, p := range pass.Model.Packages {
		for _, c := range p.Callees {
			id := c.ID
			if isPrefix {
				id = id[:min(len(id), len(prefix))] + "*"
			}
			// A call through an interface may get to any method of its name.
			if id == name || c.Interface != 0 && c.Name == last {
				return
			}
			if max(len(id)-len(name), len(name)-len(id)) <= slips && levenshtein.ComputeDistance(id, name) <= slips {
				near = append(near, id)
			}
		}
	}
	if len(near) > 0 {
		reportSetting(pass, key, word, name, "is never called", near)
	}
}

// declaredIn returns the IDs of a package's exports, functions, methods and fields.
func declaredIn(p *summary.Package) []string {
	var ids []string
	for _, decl := range p.Decls {
		ids = append(ids, p.Path+"."+decl.Name)
	}
	for _, fn := range p.Funcs {
		ids = append(ids, fn.ID)
	}
	for _, t := range p.Types {
		if !t.Declared {
			continue
		}
		for _, method := range t.Methods {
			ids = append(ids, t.ID+"."+method.Name)
		}
		for _, field := range t.Members {
			ids = append(ids, t.ID+"."+field.Name)
		}
	}
	return ids
}

func ownPaths(pass *rule.Pass) []string {
	var paths []string
	for _, p := range pass.Model.Packages {
		paths = append(paths, p.Path)
	}
	return paths
}

func withSuffix(names []string, suffix string) []string {
	joined := make([]string, len(names))
	for i, name := range names {
		joined[i] = name + suffix
	}
	return joined
}
