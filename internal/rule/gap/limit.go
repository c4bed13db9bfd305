package gap

import (
	"cmp"

	"github.com/mcplint/mcplint/internal/knowledge/literal"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/config"
)

// Limits returns the runs of a package or program that the evaluator gave up on.
func Limits(m *model.Program) []*Gap {
	var gaps []*Gap
	for _, limit := range m.Limits {
		g := &Gap{Site: limit.Site, Settings: m.Settings, Help: "simplify this code"}
		var what string
		switch t, route := limit.Tool, limit.Route; {
		case t != nil:
			g.Kind, g.Subject, g.Pos = config.HandlerGap, cmp.Or(t.Pattern(), "*"), t.Pos
			what = "the handler of " + t.Label() + ", so the rules may miss what it does"
		case route != nil:
			g.Kind, g.Subject, g.Pos = config.RouteGap, route.Label(), route.Pos
			what = "a request for " + route.Label() + ", so the rules may miss a way past its guard"
		default:
			g.Kind, g.Subject, g.Pos = config.StartupGap, m.Settings.Relative(folderOf(m.Root)), start(m.Root)
			what = "start-up code, so tools may be missing from the catalogue"
		}
		known := literal.Of(m)
		g.Subject, g.Pos, g.Message = known.Mask(g.Subject), cmp.Or(limit.Pos, g.Pos), "stopped following "+known.Mask(what)+": "+limit.Reason
		gaps = append(gaps, g)
	}
	return gaps
}
