package role

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/model"
)

// services returns the calls of a module's service. It goes by what each call
// does, so a method that only computes for these arguments is not one.
func (h *handler) services() map[*flow.Frame]bool {
	services := map[*flow.Frame]bool{}
	// What a function of the adapter does is its own doing, even if a module's helper calls it back.
	mark := func(f *flow.Frame) {
		for ; f != nil && (f.Func.Wrapper || h.roles.IsModule(f.Func.Package())); f = f.Site.Frame {
			services[f] = true
		}
	}
	for _, e := range h.effects {
		if (e.Medium != "" || e.Kind != model.Unknown) && (e.Medium != model.Memory || e.Purpose == "") {
			mark(e.Frame)
		}
	}
	for _, f := range h.frames {
		if !services[f] && h.roles.IsModule(f.Func.Package()) && (h.roles.takesViewer(f.Func) || h.usesState(f)) && !h.logs(f) {
			mark(f)
		}
	}
	// A helper that is handed the capability, or the rest of the handler, only runs it.
	around := []*flow.Frame{h.own}
	for _, u := range h.direct {
		around = append(around, u.Call.Frame)
	}
	for _, f := range around {
		for ; f != nil; f = f.Site.Frame {
			delete(services, f)
		}
	}
	return services
}

// logs reports whether a call is, or is made by, an own logger.
func (h *handler) logs(f *flow.Frame) bool {
	for ; f != nil && f != h.own && !slices.Contains(h.wrappers, f); f = f.Site.Frame {
		if effect.IsLogger(f.Func) {
			return true
		}
	}
	return false
}

// usesState reports whether a call uses records that outlive the request.
func (h *handler) usesState(f *flow.Frame) bool {
	return h.roles.usesVariable(f.Func) || h.roles.usesReceiver(f.Func) && slices.ContainsFunc(f.Args[0].Leaves(), h.outlives)
}

// outlives reports whether a value was there before the request, rather than made or fetched for it.
func (h *handler) outlives(v *flow.Value) bool {
	if v.Symbolic() {
		return !v.Has(flow.FromInput) && (v.From() == nil || v.From().Time < h.Run.Frames[0].Site.Time)
	}
	if v.Obj == nil {
		return false
	}
	made := v.Obj.Root().Made
	return made == nil || made.Time < h.Run.Frames[0].Site.Time
}
