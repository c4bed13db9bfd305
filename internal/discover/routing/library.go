package routing

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// BuildWiring returns the model of a library's exported functions, with those routes and
// public paths alone that are there whatever an importer does. It returns nil if it plainly has no routes,
// or if known, which is given the functions that lead to them, says that there is nothing to learn.
func BuildWiring(in model.Input, config surface.Config, known func(entries []*summary.Func) bool) *surface.Model {
	in.Scope = model.ModuleScope
	routes := Of(surface.NewBuilder(in, config).Model)
	b := routes.tracer
	if !b.mayExportRoutes() || known(b.Entries()) {
		return nil
	}
	b.OnlyRoutes = true
	m := b.Build()
	// A path is standard if it is an endpoint's, so all of those have to be known.
	if slices.ContainsFunc(routes.Endpoints, func(e *Endpoint) bool { return e.Requests == nil || fixedPart(e.Path) == "" }) {
		b.fixedPaths = nil
	}
	routes.PublicPaths, routes.UnreadLists = b.fixedPaths, nil
	for _, e := range routes.Endpoints {
		e.UpToImporter = !e.isFixed()
	}
	return m
}

// mayExportRoutes spares most packages an evaluation.
func (b *Tracer) mayExportRoutes() bool {
	servesHTTP := func(callee *summary.Callee) bool {
		return b.wiringBy(callee) != 0 || callee.Name == "ServeHTTP" || b.Model.SDKOf(callee.Pkg) != nil && callee.Name == "Start"
	}
	makesHandler := func(callee *summary.Callee) bool {
		return callee.ID == b.Model.Layer.NewHandler || model.IsLibrary(callee.Pkg) && callee.Name == "NewHandler" ||
			callee.Recv == "" && b.sdkOf(callee.Pkg).serves(callee.Name)
	}
	return slices.ContainsFunc(b.Model.Root.Callees, servesHTTP) && !b.Model.Layer.Owns(b.Model.Root.Path) &&
		slices.ContainsFunc(b.Model.Packages, func(p *summary.Package) bool { return slices.ContainsFunc(p.Callees, makesHandler) })
}

func (e *Endpoint) hasFixedRoute() bool {
	return e.Requests != nil && !e.Unseen() && !slices.ContainsFunc(e.inner, e.tracer.hingesOnImporter)
}

// isFixed reports whether a library's endpoint has its verdict whatever an importer passes, sets or puts around it.
func (e *Endpoint) isFixed() bool {
	if !e.hasFixedRoute() {
		return false
	}
	if slices.ContainsFunc(e.Guard.Lapses, func(l guard.Lapse) bool { return l.Setting != "" }) {
		return false // an importer may refuse to start with that setting
	}
	if !e.Guard.IsBare() && !e.LeftToImporter() || e.Spelling != "" {
		return true
	}
	// The lack of a guard is final only if the library serves it too, and an importer cannot add middleware to its server.
	servesItself := e.Listener != nil && e.Listener.Binding != model.UnknownBinding && !e.tracer.isImporters(e.Listener.Site, e.Listener.On)
	return servesItself && len(e.Transport.Servers) > 0
}

// LeftToImporter reports whether a library returns the endpoint with no guard, which its importer may add.
func (e *Endpoint) LeftToImporter() bool {
	return e.entrance != nil && e.Guard.State == model.Unresolved && !e.Unseen() && guard.Judge(e.question()).IsBare()
}

// Returned returns where a library returns the handler that holds the endpoint, if it does.
func (e *Endpoint) Returned() summary.Position {
	if e.entrance == nil {
		return summary.Position{}
	}
	return e.entrance.pos
}

// hingesOnImporter reports whether an importer has a say in some branch on the way to a site.
func (b *Tracer) hingesOnImporter(site flow.Site) bool {
	seen := map[*flow.Cond]bool{}
	var hinges func(c *flow.Cond) bool
	hinges = func(c *flow.Cond) bool {
		for ; c.Parent != nil && !seen[c]; c = c.Parent {
			seen[c] = true
			if c.Test.Kind == flow.Reached {
				if slices.ContainsFunc(c.Test.Alts, func(alt flow.Alt) bool { return hinges(alt.When) }) {
					return true
				}
			} else if !c.Assumed() && !c.Test.Has(flow.FromCredential) && b.isImporters(site, c.Test) {
				return true
			}
		}
		return false
	}
	return hinges(site.Cond)
}

// isImporters reports whether v is made from a parameter of an exported function, or from a variable that other code can set.
func (b *Tracer) isImporters(at flow.Site, v *flow.Value) bool {
	return at.Find(v, func(v *flow.Value) bool {
		isParameter := v.Kind == flow.Unknown && v.Type != nil && len(v.Args) == 0 && !v.Has(flow.FromRequest) && !v.Type.Is("context.Context")
		return isParameter || v.Soft
	}) != nil
}
