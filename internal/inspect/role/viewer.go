package role

import (
	"slices"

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
	if r.viewers == nil {
		r.viewers = map[string]bool{}
		for _, p := range r.model.Packages {
			for _, callee := range p.Callees {
				if len(callee.TypeArgs) >= 3 && (callee.ID == r.model.Layer.Implement || callee.ID == r.model.Layer.ToTool || model.IsLibrary(callee.Pkg) && callee.Recv == "") {
					viewer := p.Type(callee.TypeArgs[0]).Deref()
					r.viewers[viewer.ID] = viewer.Pkg != ""
				}
			}
		}
	}
	return t != nil && r.viewers[t.Deref().ID]
}
