package routing

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A rewrite is a point at which code changes the request's path.
type rewrite struct {
	by   string
	time int64
}

// describePath returns the model of a function that reads the path in another form, or nil.
func describePath(sym *flow.Symbol) Verb {
	switch sym.ID {
	case "net/url.URL.EscapedPath":
		return func(b *Tracer, c *flow.Call) *flow.Value {
			if c.Receiver().Kind != flow.Field {
				return nil
			}
			return ReadsEscapedPath(b, c)
		}
	case "net/url.URL.String", "net/url.URL.RequestURI":
		return func(b *Tracer, c *flow.Call) *flow.Value {
			if t := b.trip; t != nil && c.Receiver() == c.Field(t.Incoming, "URL") && t.path().Kind != flow.Field {
				return guard.InForm(guard.WholeTarget, t.path())
			}
			return b.Default(c)
		}
	}
	return nil
}

// ReadsEscapedPath models a method that returns the path as it was sent.
func ReadsEscapedPath(b *Tracer, _ *flow.Call) *flow.Value {
	if b.trip == nil {
		return nil
	}
	return guard.InForm(guard.EscapedPath, b.trip.path())
}

// ReadsPattern models a method that returns the pattern of the route that the request has matched.
func ReadsPattern(b *Tracer, _ *flow.Call) *flow.Value {
	if b.trip == nil {
		return nil
	}
	return guard.PathValue(guard.RoutePattern, flow.NewString(b.trip.at.pattern))
}

// rewritesSoFar returns the library middleware and own functions that have changed the request's path.
func (t *Trip) rewritesSoFar() []rewrite {
	all := slices.Clone(t.rewrites)
	for _, f := range t.Machine.Run().Frames {
		if slices.ContainsFunc(f.Args, isRequest) && t.setsPath(f.Func) {
			all = append(all, rewrite{f.Func.Name, f.Site.Time})
		}
	}
	return all
}

func (t *Trip) mayHaveRewritten() bool { return len(t.rewritesSoFar()) > 0 }

// noteRewrites looks for code that changes a request's path once a guard has tested it.
// The guard's verdict on the endpoint's own path then says nothing of who gets there.
func (t *Trip) noteRewrites(e *Endpoint) {
	rewrites := t.rewritesSoFar()
	if len(rewrites) == 0 || len(e.inner) == 0 {
		return
	}
	arrival := e.Arrivals[len(e.Arrivals)-1]
	for _, test := range guard.PathTests(e.question()) {
		for _, r := range rewrites {
			if test.Site.Frame != nil && r.time > test.Site.Frame.Site.Time && r.time < arrival.Time {
				e.rewrite = r.by + " changes the path after the guard has compared it with " + test.String()
			}
		}
	}
}

func isRequest(v *flow.Value) bool { return v.Has(flow.FromRequest) && !v.Has(flow.FromCredential) }

func (k *catalog) setsPath(fn *summary.Func) bool {
	return slices.ContainsFunc(fn.Code, func(in summary.Instr) bool {
		field := fn.FieldSetBy(in)
		if field == nil {
			return false
		}
		owner := fn.Package().Type(field.Owner)
		kind := k.kindOf(owner.Pkg)
		return field.Name == "Path" && owner.ID == "net/url.URL" || kind != nil && field.Name == kind.RoutedPath
	})
}
