package engine

import (
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/summary"
)

// knownByPrograms holds what the programs of each module have shown. A package only reports what holds in every
// program that links it, so it has nothing to add about code that one of them has been through and found no fault in.
type knownByPrograms map[*project.Module]*known

// The methods of known accept nil, which knows nothing.
type known struct {
	tools   map[model.ToolKey]bool
	started map[*summary.Func]bool
	// These hold the files with a fault that a package, or its wiring, can find by itself. It may word that otherwise.
	faulty, miswired map[string]bool
}

func (all knownByPrograms) add(v *view, rules rule.Set) {
	record, err := v.record()
	if err != nil || len(record.Limits) > 0 {
		return
	}
	if all[v.module] == nil {
		all[v.module] = &known{map[model.ToolKey]bool{}, map[*summary.Func]bool{}, map[string]bool{}, map[string]bool{}}
	}
	k := all[v.module]
	for _, t := range record.Offers() {
		k.tools[t.Key()] = k.tools[t.Key()] || t.Followed()
	}
	for _, r := range rules {
		for _, f := range v.resultOf(r).findings {
			_, checks := rules.Lookup(f.ID())
			k.faulty[f.Pos.File] = k.faulty[f.Pos.File] || checks[0].Scope == model.PackageScope
			k.miswired[f.Pos.File] = k.miswired[f.Pos.File] || checks[0].Wiring
		}
	}
	// What cannot be told of a program's routes may still be plain in a library's.
	unresolved := func(e *model.Endpoint) bool { return e.Guard.State == model.Unresolved }
	if record.Scope == model.ProgramScope && !slices.ContainsFunc(record.Endpoints, unresolved) {
		for fn, ran := range record.Started {
			k.started[fn] = k.started[fn] || ran
		}
	}
}

// clearsTools returns a test for the tools of a package that programs have been through, or nil if they have found a fault in it.
func (k *known) clearsTools(p *summary.Package) func(*model.Definition) bool {
	if k == nil || holdsAny(p, k.faulty) {
		return nil
	}
	return func(t *model.Definition) bool { return k.tools[t.Key()] }
}

// clearsWiring reports whether programs have run all the functions that wire a library, and have found no fault in it.
func (k *known) clearsWiring(entries []*summary.Func) bool {
	if k == nil || len(entries) == 0 || holdsAny(entries[0].Package(), k.miswired) {
		return false
	}
	return !slices.ContainsFunc(entries, func(fn *summary.Func) bool { return !k.started[fn] })
}

func holdsAny(p *summary.Package, files map[string]bool) bool {
	return slices.ContainsFunc(p.Files, func(file summary.File) bool { return files[file.Name] })
}
