// Package role tells which own packages are use-cases, adapters and modules, and
// which functions of a module are its service.
package role

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/summary"
)

// Roles answers for the packages of one model, from their code alone, so the
// answer is the same in every scope. It may not be used concurrently.
type Roles struct {
	model    *surface.Model
	adapters map[*summary.Package]bool
	modules  map[*summary.Package]bool
	records  map[*summary.Package]map[string]bool // by variable or field
	owners   map[*summary.Func]*surface.Tool      // by their handlers
	// Compared counts the handlers whose duties have been told by what other tools are.
	Compared int
	taken    map[string]bool // by function ID, or by the name of an interface's method
}

// Of returns the roles in a model.
func Of(m *surface.Model) *Roles {
	return surface.Remember(m, nil, func() *Roles {
		return &Roles{
			model: m, adapters: map[*summary.Package]bool{}, modules: map[*summary.Package]bool{},
			records: map[*summary.Package]map[string]bool{}, owners: map[*summary.Func]*surface.Tool{},
		}
	})
}

// IsUseCase reports whether p lies under a usecase or usecases folder, calls
// Implement, or is named as a use-case in the settings.
func (r *Roles) IsUseCase(p *summary.Package) bool {
	settings := r.model.Settings
	switch {
	case r.model.Layer.Owns(p.Path):
		return false
	case settings.Matches(settings.UseCases, p.Path):
		return true
	case settings.Matches(settings.Modules, p.Path):
		return false
	}
	folders := strings.Split(strings.TrimPrefix(p.Path, settings.Module), "/")
	return slices.Contains(folders, "usecase") || slices.Contains(folders, "usecases") || implementing.Of(r.model, p.Path)
}

// implementing tells whether code of a package other than its tests calls Implement.
var implementing = surface.NewSurvey("implements a contract", func(m *surface.Model, path string) bool {
	p := m.Package(path)
	isImplement := func(c *summary.Callee) bool { return c.ID == m.Layer.Implement }
	if !slices.ContainsFunc(p.Callees, isImplement) {
		return false
	}
	for _, fn := range p.Funcs {
		for _, in := range fn.Code {
			if in.Op == summary.OpCall && in.Aux >= 0 && isImplement(p.Callees[in.Aux]) && !p.Files[in.Pos.File].Test {
				return true
			}
		}
	}
	return false
})

// isAdapter reports whether p builds tools or routes, or is a command. A package can be a use-case too.
func (r *Roles) isAdapter(p *summary.Package) bool {
	is, ok := r.adapters[p]
	if !ok {
		settings := r.model.Settings
		is = !r.model.Layer.Owns(p.Path) && !settings.Matches(settings.Modules, p.Path) && (p.Name == "main" || r.model.BuildsSurface(p))
		r.adapters[p] = is
	}
	return is
}

// IsModule reports whether p is named as a module in the settings, or is
// neither a use-case, an adapter nor part of the capability layer.
func (r *Roles) IsModule(p *summary.Package) bool {
	is, ok := r.modules[p]
	if !ok {
		settings := r.model.Settings
		is = settings.Matches(settings.Modules, p.Path) || !r.model.Layer.Owns(p.Path) && !r.IsUseCase(p) && !r.isAdapter(p)
		r.modules[p] = is
	}
	return is
}
