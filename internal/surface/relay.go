package surface

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/mcplint/mcplint/internal/flow"
)

var secretName = regexp.MustCompile(`(?i)(token|secret|password|api.?key|credentials?)$`)

// relays reports whether the caller's credential reaches a library, and no secret of the program's own does.
func (b *builder) relays(e *Endpoint, tools []*Tool) bool {
	serving := func(at flow.Site) bool { return e.Listener == nil || !flow.Excludes(at.Cond, e.Listener.Site.Cond) }
	runs := append(b.model.RoundTrips(), b.model.Startup)
	for _, t := range tools {
		run := t.Run
		// Its handler may have been made anew for each transport.
		if i := slices.IndexFunc(t.Registrations, func(r Registration) bool { return serving(r.Site) }); i > 0 {
			run = cmp.Or(t.RunAs(t.Registrations[i]), run)
		}
		runs = append(runs, run)
	}
	for run := range b.credentials {
		runs = append(runs, run)
	}
	handsOn, holds, seen := false, false, map[*flow.Value]bool{}
	for _, run := range runs {
		for _, c := range run.Calls {
			if c.Result == nil || c.Result.Nth(0).Kind == flow.Setting || c.Pkg == "context" || c.Pkg == "strings" || c.Pkg == "flag" {
				continue
			}
			if run == b.model.Startup && !serving(c.Site) {
				continue // as the key that only stdio uses
			}
			for _, arg := range c.Params() {
				handsOn = handsOn || arg.Has(flow.FromCredential)
				c.Walk(arg, func(v *flow.Value) bool {
					fresh := !seen[v]
					seen[v] = true
					named := v.Kind == flow.Setting || v.Kind == flow.Field
					holds = holds || fresh && named && !v.Has(flow.FromCredential|flow.FromInput|flow.FromRequest) && secretName.MatchString(v.Text) &&
						(v.Kind == flow.Setting || run == b.model.Startup)
					return fresh && v.Kind != flow.Func
				})
			}
		}
	}
	return handsOn && !holds
}
