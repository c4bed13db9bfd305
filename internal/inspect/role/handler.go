package role

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A handler is one call of a tool's handler, less what its capabilities do.
type handler struct {
	*surface.Tool
	direct  []*surface.UseCase // that it runs itself, and not from within another
	roles   *Roles
	frames  []*flow.Frame
	effects effect.Effects // logging aside
	// own is the handler proper, and wrappers are the calls around it. Own is nil if a capability's Run is all there is.
	own      *flow.Frame
	wrappers []*flow.Frame
	adapters []*flow.Frame // calls of other handlers
}

// A reach is something that a handler gets to outside its capability.
type reach struct {
	Target model.ReachKind
	Site   flow.Site
	Name   string // of the function or call
	What   string // completes "the handler ..."
}

// OwnHandler returns the function that is the handler proper of a tool that has been called, or nil.
func (r *Roles) OwnHandler(t *surface.Tool) *summary.Func {
	if own := r.handlerOf(t).own; own != nil {
		return own.Func
	}
	return nil
}

// Note tells of the [Roles.OwnHandler] of a tool.
func (r *Roles) Note(t *surface.Tool, own *summary.Func) {
	if own != nil && (r.owners[own] == nil || t.Compare(&r.owners[own].Definition) < 0) {
		r.owners[own] = t
	}
}

// NeedsOthers reports whether the duties of a tool's handler can only be told once all tools are noted.
func (r *Roles) NeedsOthers(t *surface.Tool) bool {
	h := r.handlerOf(t)
	return len(t.UseCases) > 0 || slices.ContainsFunc(h.frames, h.mayBeOthers)
}

// Duties returns what a tool's handler does itself. Contract returns the record of a contract.
func (r *Roles) Duties(t *surface.Tool, contract func(*surface.Contract) *model.Contract) *model.Duties {
	h := r.handlerOf(t)
	h.effects = slices.DeleteFunc(effect.OfTool(t), func(e *effect.Effect) bool { return e.Purpose == effect.Logging || h.inUseCase(e.Site) })
	duties := &model.Duties{InSight: h.inSight()}
	for _, found := range slices.SortedStableFunc(slices.Values(h.reaches()), func(a, b reach) int { return a.Site.Depth() - b.Site.Depth() }) {
		inWrapper := h.inWrapper(found.Site)
		if !slices.ContainsFunc(duties.Reaches, func(old model.Reach) bool { return old.Kind == found.Target && old.InWrapper == inWrapper }) {
			duties.Reaches = append(duties.Reaches, model.Reach{Site: surface.Plain(found.Site), Kind: found.Target, Name: found.Name, What: found.What, InWrapper: inWrapper})
		}
	}
	for _, u := range h.direct {
		run := model.CapabilityRun{Site: surface.Plain(u.Call.Site)}
		if u.Capability != nil && !h.inOtherHandler(u.Call.Site) {
			run.Contract = contract(u.Capability.Contract)
		}
		duties.Runs = append(duties.Runs, run)
	}
	return duties
}

func (r *Roles) handlerOf(t *surface.Tool) *handler {
	return surface.Remember(t.Model, t, func() *handler {
		h := &handler{Tool: t, roles: r}
		h.direct = slices.DeleteFunc(slices.Clone(t.UseCases), func(u *surface.UseCase) bool { return h.inUseCase(u.Call.Site) })
		h.frames = slices.DeleteFunc(slices.Clone(t.Run.Frames), func(f *flow.Frame) bool { return h.inUseCase(f.Site) })
		for _, f := range h.frames {
			if !f.Func.Wrapper && (h.own == nil || h.passesOn(h.own, f.Site) && h.takesCall(f.Func)) {
				if h.own != nil {
					h.wrappers = append(h.wrappers, h.own)
				}
				h.own = f
			}
		}
		return h
	})
}

// mayBeOthers reports whether a frame is a call, by its name, of what could be another tool's handler.
func (h *handler) mayBeOthers(f *flow.Frame) bool {
	if f.Site.Frame == nil || f.Func.Wrapper || f.Func == h.own.Func || h.passesOn(f.Site.Frame, f.Site) {
		return false
	}
	return h.takesCall(f.Func) && h.roles.isTaken(f.Func)
}

// ownerOf returns the other tool whose handler a frame is a call of, or nil.
func (h *handler) ownerOf(f *flow.Frame) *surface.Tool {
	if !h.mayBeOthers(f) {
		return nil
	}
	h.roles.Compared++
	return h.roles.owners[f.Func]
}

// isTaken reports whether some code has a function as a value, and so could register it.
func (r *Roles) isTaken(fn *summary.Func) bool {
	return takenAsValue.Of(r.model, fn.ID) || fn.Method != "" && takenAsValue.Of(r.model, fn.Method)
}

var takenAsValue = surface.NewSurvey("taken as a value", func(m *surface.Model, name string) bool {
	r := Of(m)
	if r.taken == nil {
		r.taken = map[string]bool{}
		for _, p := range m.Packages {
			for _, user := range p.Funcs {
				r.noteTaken(user)
			}
		}
	}
	return r.taken[name]
})

func (r *Roles) noteTaken(user *summary.Func) {
	callees := user.Package().Callees
	for _, c := range user.Consts {
		if c.Kind == summary.ConstFunc {
			r.taken[callees[c.Int].ID] = true
		}
	}
	if user.Wrapper { // as for a method value
		for i := range user.Named() {
			r.taken[callees[i].ID], r.taken[callees[i].Name] = true, callees[i].Interface != 0 || r.taken[callees[i].Name]
		}
	}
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
	if !site.Within(h.own) {
		return len(h.wrappers) > 0
	}
	// What wraps a capability's Run has no handler within it.
	return !holds(h.own.Func, h.Pos) && slices.ContainsFunc(h.direct, func(u *surface.UseCase) bool {
		if !h.own.Func.Literal || !h.passesOn(h.own, u.Call.Site) {
			return false
		}
		h.roles.Compared++
		return h.HandlerFunc() != h.own.Func
	})
}

// holds reports whether pos is on the line on which fn starts, as it is for a handler written in place.
func holds(fn *summary.Func, pos summary.Position) bool {
	return fn.Position().File == pos.File && fn.Position().Line == pos.Line
}

// inOtherHandler reports whether a point lies in a call of an HTTP handler or of another tool's.
func (h *handler) inOtherHandler(site flow.Site) bool {
	return site.Inside(func(f *flow.Frame) bool { return slices.Contains(h.adapters, f) }) != nil
}

// reaches finds them.
func (h *handler) reaches() []reach {
	var found []reach
	services, reported := h.services(), map[*flow.Frame]bool{}
	behind := func(site flow.Site) bool {
		return len(reported) > 0 && site.Inside(func(f *flow.Frame) bool { return reported[f] }) != nil
	}
	for _, f := range h.frames {
		if f == h.own || f.Func.Wrapper || f.Site.Frame == nil || slices.Contains(h.wrappers, f) || behind(f.Site) {
			continue
		}
		r := reach{Target: model.OtherHandler, Site: f.Site, Name: f.Func.Name}
		switch other := h.ownerOf(f); {
		case h.Model.HandlesRequests(f.Func):
			r.What = "calls an HTTP handler"
		case other != nil:
			r.What = "calls the handler of " + other.Label()
		case services[f]:
			r.Target, r.What = model.Service, "reaches the service of module "+f.Func.Package().Name
		default:
			continue
		}
		if r.Target == model.OtherHandler {
			h.adapters = append(h.adapters, f)
		}
		found, reported[f] = append(found, r), true
	}
	for _, c := range h.Run.Calls {
		if c.Name == "ServeHTTP" && c.Recv != "ReverseProxy" && !h.inUseCase(c.Site) && !behind(c.Site) {
			found = append(found, reach{model.OtherHandler, c.Site, c.Short(), "calls an HTTP handler"})
		}
	}
	for _, e := range h.effects {
		switch {
		case e.Call == nil || behind(e.Site):
		case h.Model.Scope != model.PackageScope && h.isModule(e.Call.Pkg):
			// The interface is a module's, though nothing in sight implements it.
			found = append(found, reach{model.Service, e.Site, e.What, "reaches the service of module " + h.Model.Package(e.Call.Pkg).Name})
		case e.Medium != "" && e.Medium != model.Memory:
			found = append(found, reach{model.IO, e.Site, e.What, "reaches " + string(e.Medium)})
		}
	}
	return found
}

func (h *handler) isModule(path string) bool {
	p := h.Model.Package(path)
	return p != nil && h.roles.IsModule(p)
}

// inSight reports whether all that the handler calls could be followed.
func (h *handler) inSight() bool {
	return len(h.Run.Frames) > 0 && len(h.Run.Gaps) == 0 && !slices.ContainsFunc(h.effects, func(e *effect.Effect) bool {
		return e.Kind == model.Unknown && e.Medium == ""
	}) && !slices.ContainsFunc(h.Run.Calls, func(c *flow.Call) bool { return c.ID == "" && c.Fn.From() == nil })
}
