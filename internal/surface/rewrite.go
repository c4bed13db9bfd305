package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
	"github.com/mcplint/mcplint/internal/summary"
)

// noteRewrite looks for code that changes a request's path once a guard has let it by as public.
// The guard's verdict on the endpoint's own path then says nothing of who gets there.
func (t *trip) noteRewrite(public guard.PublicPath) {
	for _, e := range t.found {
		last := e.Arrivals[len(e.Arrivals)-1]
		i := slices.IndexFunc(t.Run.Frames, func(f *flow.Frame) bool {
			after := public.Test.Frame != nil && f.Site.Time > public.Test.Frame.Site.Time
			return after && f.Site.Time < last.Time && slices.ContainsFunc(f.Args, isRequest) && setsPath(f.Func)
		})
		if i >= 0 {
			e.rewrite = t.Run.Frames[i].Func.Name + " changes the path after the guard has let " + public.String() + " by"
		}
	}
}

func isRequest(v *flow.Value) bool { return v.Has(flow.FromRequest) && !v.Has(flow.FromCredential) }

func setsPath(fn *summary.Func) bool {
	return slices.ContainsFunc(fn.Code, func(in summary.Instr) bool {
		field := fn.FieldSetBy(in)
		return field != nil && field.Name == "Path" && fn.Package().Type(field.Owner).ID == "net/url.URL"
	})
}
