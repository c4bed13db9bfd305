package token

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/role"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// earlyWork returns the first thing that is done for a token's holder while its audience is still open, or nil.
func (s *Scene) earlyWork(use *Use) *model.TokenFlaw {
	early := func(site flow.Site, args []*flow.Value) bool {
		return site.Time > use.Time && !flow.Excludes(site.Cond, use.Cond) &&
			slices.ContainsFunc(args, func(arg *flow.Value) bool { return s.derives(arg, use.Call) }) && !s.isChecked(use, site)
	}
	if !s.isAdapted() && !s.checksAudience(use) {
		return nil // the check is one that cannot be seen into
	}
	roles := role.Of(s.model)
	for _, f := range s.Run.Frames {
		// What still has the audience in it is a form of the claims, on its way to the check.
		if s.makesViewer(roles, f.Func) && early(f.Site, f.Args) && !s.holdsAudience(f.Result) && !s.isChecked(use, flow.Site{Cond: f.Site.Cond, Time: f.End + 1}) {
			return &model.TokenFlaw{Site: surface.Plain(f.Site), Kind: model.EarlyViewer, Call: f.Func.Name}
		}
	}
	for _, c := range s.Run.Calls {
		if e := s.Library.OfCall(c); e != nil && e.Medium == model.Database && e.Kind&model.Changes != 0 && early(c.Site, c.Params()) {
			return &model.TokenFlaw{Site: surface.Plain(c.Site), Kind: model.EarlyWrite, Call: c.Short()}
		}
	}
	return nil
}

func (s *Scene) makesViewer(roles *role.Roles, fn *summary.Func) bool {
	sig := fn.Signature()
	if fn.Wrapper || len(sig.Results) == 0 {
		return false
	}
	t := sig.TypeOf(sig.Results[0]).Deref()
	return roles.IsViewer(t) || s.model.Package(t.Pkg) != nil && names.ViewerType.Is(t.Name)
}
