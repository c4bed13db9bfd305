package tokenaudience

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/role"
	"github.com/mcplint/mcplint/internal/inspect/token"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

// reportViewer reports the first thing that is done for a token's holder while its audience is still open.
func (j judge) reportViewer(use *token.Use) {
	early := func(site flow.Site, args []*flow.Value) bool {
		return site.Time > use.Time && !flow.Excludes(site.Cond, use.Cond) &&
			slices.ContainsFunc(args, func(arg *flow.Value) bool { return j.Derives(arg, use.Call) }) && !j.IsChecked(use, site)
	}
	if !j.IsAdapted() && !j.ChecksAudience(use) {
		return // the check is one that cannot be seen into
	}
	const format = "%s before the token's audience is checked, so it also does that for a token issued for another service"
	help := "check the audience right after the signature"
	if j.IsAdapted() {
		help = "move it from Verify to Caller, which runs after the adapter's checks"
	}
	roles := role.Of(j.pass.Model)
	for _, f := range j.Run.Frames {
		// What still has the audience in it is a form of the claims, on its way to the check.
		if j.makesViewer(roles, f.Func) && early(f.Site, f.Args) && !j.HoldsAudience(f.Result) && !j.IsChecked(use, flow.Site{Cond: f.Site.Cond, Time: f.End + 1}) {
			j.report(viewerFirst, f.Site, f.Func.Name, help, nil, format, "builds a viewer with "+f.Func.Name)
			return
		}
	}
	for _, c := range j.Run.Calls {
		if e := j.Library.OfCall(c); e != nil && e.Medium == effect.Database && e.Kind&effect.Changes != 0 && early(c.Site, c.Params()) {
			j.report(viewerFirst, c.Site, c.Short(), help, nil, format, "writes a token's claims to the database")
			return
		}
	}
}

func (j judge) makesViewer(roles *role.Roles, fn *summary.Func) bool {
	sig := fn.Signature()
	if fn.Wrapper || len(sig.Results) == 0 {
		return false
	}
	t := sig.TypeOf(sig.Results[0]).Deref()
	return roles.IsViewer(t) || j.pass.Model.Package(t.Pkg) != nil && names.ViewerType.Is(t.Name)
}
