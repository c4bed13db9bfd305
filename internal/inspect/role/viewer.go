package role

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// takesViewer reports whether a parameter of fn, its receiver aside, is a viewer.
func (r *Roles) takesViewer(fn *summary.Func) bool {
	sig := fn.Signature()
	return slices.ContainsFunc(sig.Members, func(param summary.Member) bool { return r.IsViewer(sig.TypeOf(param)) })
}

// IsViewer reports whether t, or what it points to, is a named type that some
// capability or tool in the model has as its viewer.
func (r *Roles) IsViewer(t *summary.Type) bool {
	return t != nil && viewerTypes.Of(r.model, "")[t.Deref().ID]
}

var viewerTypes = surface.NewSurvey("viewers", func(m *surface.Model, _ string) map[string]bool {
	viewers := map[string]bool{}
	for _, p := range m.Packages {
		for _, callee := range p.Callees {
			isOfLayer := callee.ID == m.Layer.Implement || callee.ID == m.Layer.ToTool || model.IsLibrary(callee.Pkg) && callee.Recv == ""
			if len(callee.TypeArgs) >= 3 && isOfLayer {
				viewer := p.Type(callee.TypeArgs[0]).Deref()
				viewers[viewer.ID] = viewer.Pkg != ""
			}
		}
	}
	return viewers
})
