package gap

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/secret/literal"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/summary"
)

// Limits returns the runs of a package's or program's model that the evaluator gave up on.
func Limits(m *surface.Model) []*Gap {
	if m.Machine == nil {
		return nil
	}
	var gaps []*Gap
	check := func(run *flow.Run, kind config.GapKind, subject string, fallback summary.Position, what string) {
		if run == nil || run.Limit() == nil {
			return
		}
		limit, known := run.Limit(), literal.Of(m)
		gaps = append(gaps, &Gap{
			Kind: kind, Subject: known.Mask(subject), Pos: cmp.Or(limit.Pos(), fallback), Site: limit.Site, Settings: m.Settings,
			Message: "stopped following " + known.Mask(what) + ": " + limit.Reason, Help: "simplify this code",
		})
	}
	for _, run := range []*flow.Run{m.Startup, m.Swept} {
		check(run, config.StartupGap, m.Settings.Relative(folderOf(m.Root)), start(m.Root), "start-up code, so tools may be missing from the catalogue")
	}
	for _, e := range slices.Concat(m.Endpoints, m.Metadata) {
		for _, request := range e.Requests {
			check(request.Run, config.RouteGap, e.Label(), e.Pos, "a request for "+e.Label()+", so the rules may miss a way past its guard")
		}
	}
	for _, t := range slices.Concat(m.Tools, m.Others) {
		check(t.Run, config.HandlerGap, cmp.Or(t.Pattern(), "*"), t.Pos, "the handler of "+t.Label()+", so the rules may miss what it does")
	}
	return gaps
}
