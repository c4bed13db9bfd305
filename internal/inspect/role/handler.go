package role

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Handler is one call of a tool's handler, less what its capabilities do.
type Handler struct {
	*surface.Tool
	// Direct are the use-cases that it runs itself, and not from within another.
	Direct []*surface.UseCase
	// Reaches are what else it gets to, but not what lies behind that.
	Reaches []Reach

	roles   *Roles
	frames  []*flow.Frame
	effects effect.Effects // logging aside
	// own is the handler proper, and wrappers are the calls around it. Own is nil if a capability's Run is all there is.
	own      *flow.Frame
	wrappers []*flow.Frame
	adapters []*flow.Frame // calls of other handlers
}

// A Target is a kind of thing that a handler can get to outside its capability.
type Target uint8

// The targets.
const (
	Service Target = iota // of a module
	IO
	OtherHandler // an HTTP handler, or another tool's
)

// A Reach is one such thing.
type Reach struct {
	Target Target
	Site   flow.Site
	Name   string // of the function or call
	What   string // completes "the handler ..."
}

// Handlers returns the handlers of the model's tools, resources and prompts, as far as they are known.
func (r *Roles) Handlers() []*Handler {
	var handlers []*Handler
	owners := map[*summary.Func]*surface.Tool{}
	for _, t := range slices.Concat(r.model.Tools, r.model.Others) {
		if t.Run == nil {
			continue
		}
		h := newHandler(t, r)
		if handlers = append(handlers, h); h.own != nil && owners[h.own.Func] == nil {
			owners[h.own.Func] = t
		}
	}
	for _, h := range handlers {
		h.Reaches = h.reaches(owners)
	}
	return handlers
}

func newHandler(t *surface.Tool, roles *Roles) *Handler {
	h := &Handler{Tool: t, roles: roles}
	h.Direct = slices.DeleteFunc(slices.Clone(t.UseCases), func(u *surface.UseCase) bool { return h.inUseCase(u.Call.Site) })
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

func (h *Handler) inUseCase(site flow.Site) bool {
	return slices.ContainsFunc(h.UseCases, func(u *surface.UseCase) bool { return u.Holds(site) })
}

// passesOn reports whether f makes the call at site through a function that it was given.
func (h *Handler) passesOn(f *flow.Frame, site flow.Site) bool {
	for site.Frame != nil && site.Frame.Func.Wrapper {
		site = site.Frame.Site
	}
	return site.Frame == f && site.Instr != nil && site.Instr.Aux < 0
}

// takesCall reports whether fn has the parameters of a handler: an SDK's request, or a caller.
func (h *Handler) takesCall(fn *summary.Func) bool {
	sig := fn.Signature()
	return len(sig.Members) > 1 && slices.ContainsFunc(sig.Members, func(param summary.Member) bool {
		pkg := sig.TypeOf(param).Deref().Pkg
		return h.Model.SDKOf(pkg) != nil || h.Model.Layer.Owns(pkg)
	})
}

// InWrapper reports whether a point belongs to a wrapper around the handler.
func (h *Handler) InWrapper(site flow.Site) bool {
	if h.own == nil {
		return false
	}
	if !site.Within(h.own) {
		return len(h.wrappers) > 0
	}
	// What wraps a capability's Run has no handler within it.
	return !holds(h.own.Func, h.Pos) && slices.ContainsFunc(h.Direct, func(u *surface.UseCase) bool {
		return h.own.Func.Literal && h.passesOn(h.own, u.Call.Site) && h.HandlerFunc() != h.own.Func
	})
}

// holds reports whether pos is on the line on which fn starts, as it is for a handler written in place.
func holds(fn *summary.Func, pos summary.Position) bool {
	return fn.Position().File == pos.File && fn.Position().Line == pos.Line
}

// InOtherHandler reports whether a point lies in a call of an HTTP handler or of another tool's.
func (h *Handler) InOtherHandler(site flow.Site) bool {
	return site.Inside(func(f *flow.Frame) bool { return slices.Contains(h.adapters, f) }) != nil
}

// reaches finds them. Owners tells which tool a function is the handler of.
func (h *Handler) reaches(owners map[*summary.Func]*surface.Tool) []Reach {
	var found []Reach
	services, reported := h.services(), map[*flow.Frame]bool{}
	behind := func(site flow.Site) bool {
		return len(reported) > 0 && site.Inside(func(f *flow.Frame) bool { return reported[f] }) != nil
	}
	for _, f := range h.frames {
		if f == h.own || f.Func.Wrapper || f.Site.Frame == nil || slices.Contains(h.wrappers, f) || behind(f.Site) {
			continue
		}
		r := Reach{Target: OtherHandler, Site: f.Site, Name: f.Func.Name}
		switch other := owners[f.Func]; {
		case h.Model.HandlesRequests(f.Func):
			r.What = "calls an HTTP handler"
		case other != nil && f.Func != h.own.Func && !h.passesOn(f.Site.Frame, f.Site):
			r.What = "calls the handler of " + other.Label()
		case services[f]:
			r.Target, r.What = Service, "reaches the service of module "+f.Func.Package().Name
		default:
			continue
		}
		if r.Target == OtherHandler {
			h.adapters = append(h.adapters, f)
		}
		found, reported[f] = append(found, r), true
	}
	for _, c := range h.Run.Calls {
		if c.Name == "ServeHTTP" && c.Recv != "ReverseProxy" && !h.inUseCase(c.Site) && !behind(c.Site) {
			found = append(found, Reach{OtherHandler, c.Site, c.Short(), "calls an HTTP handler"})
		}
	}
	for _, e := range h.effects {
		switch {
		case e.Call == nil || behind(e.Site):
		case h.Model.Scope != surface.PackageScope && h.isModule(e.Call.Pkg):
			// The interface is a module's, though nothing in sight implements it.
			found = append(found, Reach{Service, e.Site, e.What, "reaches the service of module " + h.Model.Package(e.Call.Pkg).Name})
		case e.Medium != "" && e.Medium != effect.Memory:
			found = append(found, Reach{IO, e.Site, e.What, "reaches " + string(e.Medium)})
		}
	}
	return found
}

func (h *Handler) isModule(path string) bool {
	p := h.Model.Package(path)
	return p != nil && h.roles.IsModule(p)
}

// InSight reports whether all that the handler calls could be followed.
func (h *Handler) InSight() bool {
	return len(h.Run.Frames) > 0 && len(h.Run.Gaps) == 0 && !slices.ContainsFunc(h.effects, func(e *effect.Effect) bool {
		return e.Kind == effect.Unknown && e.Medium == ""
	}) && !slices.ContainsFunc(h.Run.Calls, func(c *flow.Call) bool { return c.ID == "" && c.Fn.From() == nil })
}
