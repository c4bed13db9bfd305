package role

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// IsService reports whether fn belongs to a module and takes the viewer, does
// I/O or touches stored state, by itself or through what it calls.
func (r *Roles) IsService(fn *summary.Func) bool {
	return r.IsModule(fn.Package()) && (r.TakesViewer(fn) || r.touchesWorld(fn))
}

// TakesViewer reports whether a parameter of fn, its receiver aside, is a viewer.
func (r *Roles) TakesViewer(fn *summary.Func) bool {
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
				if len(callee.TypeArgs) >= 3 && (callee.ID == r.model.Layer.Implement || callee.ID == r.model.Layer.ToTool) {
					viewer := p.Type(callee.TypeArgs[0]).Deref()
					r.viewers[viewer.ID] = viewer.Pkg != ""
				}
			}
		}
	}
	return t != nil && r.viewers[t.Deref().ID]
}

// touchesWorld follows the functions that fn names. One that is called through an
// own interface is taken to reach a store if it takes a context.
func (r *Roles) touchesWorld(fn *summary.Func) bool {
	if known, ok := r.touches[fn]; ok {
		return known
	}
	seen := map[*summary.Func]bool{fn: true}
	for work := []*summary.Func{fn}; len(work) > 0; work = work[1:] {
		p := work[0].Package()
		found := r.touches[work[0]] || r.UsesVariable(work[0]) || r.UsesReceiver(work[0])
		for index := range work[0].Named() {
			callee := p.Callees[index]
			body := p.Func(callee.ID)
			if home := r.model.Package(callee.Pkg); body == nil && home != nil {
				body = home.Func(callee.ID)
			}
			if body == nil {
				found = found || r.library.DoesIO(callee)
			} else if !seen[body] {
				seen[body], work = true, append(work, body)
			}
		}
		if found {
			r.touches[fn] = true
			return true
		}
	}
	r.touches[fn] = false
	return false
}
