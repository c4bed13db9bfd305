package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// HandlesRequests reports whether fn has the parameters of an HTTP handler.
func (m *Model) HandlesRequests(fn *summary.Func) bool {
	sig := fn.Signature()
	return slices.ContainsFunc(sig.Members, func(param summary.Member) bool {
		return slices.Contains(m.builder.config.RequestTypes, sig.TypeOf(param).Deref().ID)
	})
}

// BuildsSurface reports whether a package builds or serves tools or routes, going by its code alone.
func (m *Model) BuildsSurface(p *summary.Package) bool { return buildsSurface.Of(m, p.Path) }

var buildsSurface = NewSurvey("builds a surface", func(m *Model, path string) bool {
	g, p := &graph{Builder: m.builder}, m.Package(path)
	return slices.ContainsFunc(p.Callees, func(callee *summary.Callee) bool {
		sdk := g.sdkOf(callee.Pkg)
		return sdk != nil && sdk.standIn(callee.ID) != nil || g.layerModels[callee.ID] != nil && m.Layer.IsAdapter(callee.Pkg) ||
			callee.ID == m.Layer.ToTool || callee.ID == m.Layer.NewHandler
	}) || slices.ContainsFunc(p.Funcs, func(fn *summary.Func) bool {
		return !fn.Wrapper && g.Serves(fn.Signature()) || slices.ContainsFunc(fn.Code, func(in summary.Instr) bool { return g.namesOffer(fn, in) })
	})
})

// Lasts reports whether what was made at a point is there for all callers:
// start-up code made it, and not for one request or session.
func (m *Model) Lasts(made flow.Site) bool {
	return made.Time < m.StartedAt && made.Inside(func(f *flow.Frame) bool {
		return slices.ContainsFunc(f.Func.Params, func(param summary.Param) bool {
			t := f.Func.Package().Type(param.Type)
			return t.Is("net/http.Request") || slices.ContainsFunc(m.builder.config.RequestTypes, t.Is)
		})
	}) == nil
}
