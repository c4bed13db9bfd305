package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// HandlesRequests reports whether fn has the parameters of an HTTP handler.
func (m *Model) HandlesRequests(fn *summary.Func) bool {
	sig := fn.Signature()
	return slices.ContainsFunc(sig.Members, func(param summary.Member) bool {
		return slices.Contains(requestTypes, sig.TypeOf(param).Deref().ID)
	})
}

// BuildsSurface reports whether a package builds or serves tools or routes, going by its code alone.
func (m *Model) BuildsSurface(p *summary.Package) bool {
	g := &graph{builder: m.builder}
	return slices.ContainsFunc(p.Callees, func(callee *summary.Callee) bool {
		sdk := g.sdkOf(callee.Pkg)
		return sdk != nil && sdk.models[callee.ID] != nil || g.layerModels[callee.ID] != nil && callee.Pkg == m.Layer.Adapter ||
			callee.ID == m.Layer.ToTool || callee.ID == m.Layer.NewHandler
	}) || slices.ContainsFunc(p.Funcs, func(fn *summary.Func) bool {
		return !fn.Wrapper && g.serves(fn.Signature()) || slices.ContainsFunc(fn.Code, func(in summary.Instr) bool { return g.namesOffer(fn, in) })
	})
}
