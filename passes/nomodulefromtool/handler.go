package nomodulefromtool

import (
	"slices"

	"github.com/mcplint/mcplint/internal/effect"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/role"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

// A handler is one call of a tool's handler, less what its capabilities do.
type handler struct {
	*surface.Tool
	roles    *role.Roles
	useCases []*surface.UseCase // those that it runs itself
	frames   []*flow.Frame
	effects  effect.Effects // logging aside
	// own is the handler proper, and wrappers are the calls around it. Own is nil if a capability's Run is all there is.
	own      *flow.Frame
	wrappers []*flow.Frame
	adapters []*flow.Frame // calls of other handlers
}

func newHandler(t *surface.Tool, roles *role.Roles) *handler {
	h := &handler{Tool: t, roles: roles}
	h.useCases = slices.DeleteFunc(slices.Clone(t.UseCases), func(u *surface.UseCase) bool { return h.inUseCase(u.Call.Site) })
	h.frames = slices.DeleteFunc(slices.Clone(t.Run.Frames), func(f *flow.Frame) bool { return h.inUseCase(f.Site) })
	h.effects = slices.DeleteFunc(effect.OfTool(t), func(e *effect.Effect) bool { return e.Purpose == effect.Logging || h.inUseCase(e.Site) })
	for _, f := range h.frames {
		if !f.Func.Wrapper && (h.own == nil || h.passesOn(h.own, f.Site) && h.takesCall(f.Func)) {
			if h.own != nil {
				h.wrappers = append(h.wrappers, h.own)
			}
			h.own = f
		}
	}
	return h
}

func (h *handler) inUseCase(site flow.Site) bool {
	return slices.ContainsFunc(h.UseCases, func(u *surface.UseCase) bool { return u.Holds(site) })
}

// passesOn reports whether f makes the call at site through a function that it was given.
func (h *handler) passesOn(f *flow.Frame, site flow.Site) bool {
	for site.Frame != nil && site.Frame.Func.Wrapper {
		site = site.Frame.Site
	}
	return site.Frame == f && site.Instr != nil && site.Instr.Aux < 0
}

// takesCall reports whether fn has the parameters of a handler: an SDK's request, or a caller.
func (h *handler) takesCall(fn *summary.Func) bool {
	sig := fn.Signature()
	return len(sig.Members) > 1 && slices.ContainsFunc(sig.Members, func(param summary.Member) bool {
		pkg := sig.TypeOf(param).Deref().Pkg
		return h.Model.SDKOf(pkg) != nil || h.Model.Layer.Owns(pkg)
	})
}

// inWrapper reports whether a point belongs to a wrapper around the handler.
func (h *handler) inWrapper(site flow.Site) bool {
	if h.own == nil {
		return false
	}
	if site.Inside(func(f *flow.Frame) bool { return f == h.own }) == nil {
		return len(h.wrappers) > 0
	}
	// What wraps a capability's Run has no handler within it.
	return !holds(h.own.Func, h.Pos) && slices.ContainsFunc(h.useCases, func(u *surface.UseCase) bool {
		return h.own.Func.Literal && h.passesOn(h.own, u.Call.Site) && h.HandlerFunc() != h.own.Func
	})
}

// holds reports whether pos is on the line on which fn starts, as it is for a handler written in place.
func holds(fn *summary.Func, pos summary.Position) bool {
	return fn.Position().File == pos.File && fn.Position().Line == pos.Line
}

func (h *handler) inAdapter(site flow.Site) bool {
	return site.Inside(func(f *flow.Frame) bool { return slices.Contains(h.adapters, f) }) != nil
}

// reaches returns what the handler gets to, but not what lies behind that.
// Owners tells which tool a function is the handler of.
func (h *handler) reaches(owners map[*summary.Func]*surface.Tool) []reach {
	var found []reach
	services, reported := h.services(), map[*flow.Frame]bool{}
	behind := func(site flow.Site) bool {
		return site.Inside(func(f *flow.Frame) bool { return reported[f] }) != nil
	}
	for _, f := range h.frames {
		if f == h.own || f.Func.Wrapper || f.Site.Frame == nil || slices.Contains(h.wrappers, f) || behind(f.Site) {
			continue
		}
		r := reach{check: callsAdapter, site: f.Site, name: f.Func.Name}
		switch other := owners[f.Func]; {
		case h.Model.HandlesRequests(f.Func):
			r.what = "calls an HTTP handler"
		case other != nil && f.Func != h.own.Func && !h.passesOn(f.Site.Frame, f.Site):
			r.what = "calls the handler of " + other.Label()
		case services[f]:
			r.check, r.what = callsModule, "reaches the service of module "+f.Func.Package().Name
		default:
			continue
		}
		if r.check == callsAdapter {
			h.adapters = append(h.adapters, f)
		}
		found, reported[f] = append(found, r), true
	}
	for _, c := range h.Run.Calls {
		if c.Name == "ServeHTTP" && c.Recv != "ReverseProxy" && !h.inUseCase(c.Site) && !behind(c.Site) {
			found = append(found, reach{callsAdapter, c.Site, c.Short(), "calls an HTTP handler"})
		}
	}
	for _, e := range h.effects {
		switch {
		case e.Call == nil || behind(e.Site):
		case h.Model.Scope != surface.PackageScope && h.isModule(e.Call.Pkg):
			// The interface is a module's, though nothing in sight implements it.
			found = append(found, reach{callsModule, e.Site, e.What, "reaches the service of module " + h.Model.Package(e.Call.Pkg).Name})
		case e.Medium != "" && e.Medium != effect.Memory:
			found = append(found, reach{doesIO, e.Site, e.What, "reaches " + string(e.Medium)})
		}
	}
	return found
}

func (h *handler) isModule(path string) bool {
	p := h.Model.Package(path)
	return p != nil && h.roles.IsModule(p)
}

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
		if (e.Medium != "" || e.Kind != effect.Unknown) && (e.Medium != effect.Memory || e.Purpose == "") {
			mark(e.Frame)
		}
	}
	for _, f := range h.frames {
		if !services[f] && h.roles.IsModule(f.Func.Package()) && (h.roles.TakesViewer(f.Func) || h.usesState(f)) && !h.logs(f) {
			mark(f)
		}
	}
	// A helper that is handed the capability, or the rest of the handler, only runs it.
	around := []*flow.Frame{h.own}
	for _, u := range h.useCases {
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
	return h.roles.UsesVariable(f.Func) || h.roles.UsesReceiver(f.Func) && slices.ContainsFunc(f.Args[0].Leaves(), h.outlives)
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
