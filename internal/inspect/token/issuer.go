package token

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/knowledge/names"
)

// wordsOf collects what tells the purpose of a request.
func (s *Scene) wordsOf(site flow.Site, request *flow.Call) string {
	words := []string{request.Short()}
	collect := func(c *flow.Call) {
		for _, arg := range operands(c) {
			c.Walk(arg, func(v *flow.Value) bool {
				if v.Kind == flow.String || v.Kind == flow.Setting || v.Kind == flow.Field {
					words = append(words, v.Text)
				}
				_, isCredential := s.credentials[v]
				// A setting's name says enough; the rest of the configuration is about other things.
				return !isCredential && v.Kind != flow.Field && v.Kind != flow.Func && (v.Kind != flow.Result || provenance.KeepsText.In(v.Call.ID))
			})
		}
	}
	collect(request)
	for _, c := range s.Run.Calls {
		if c.Frame == site.Frame && c.Recv == "Values" {
			words = append(words, c.Arg(0).Text)
		}
	}
	return strings.Join(words, " ")
}

// introspects reports whether the delivery asks the issuer about the token.
func (d *delivery) introspects() bool {
	return names.IntrospectionEndpoint.In(d.words) || d.Frame != nil && names.Introspects.In(d.Frame.Func.Name)
}

// toIssuer reports whether the token is only sent to have it verified, exchanged or revoked.
func (s *Scene) toIssuer(d *delivery) bool {
	asksIssuer := func(f *flow.Frame) bool { return !f.Func.Literal && names.AsksIssuer.In(f.Func.Name) }
	if d.introspects() || names.ExchangeRequest.In(d.words) || d.Inside(asksIssuer) != nil {
		return true
	}
	return s.consults(d)
}

// consults reports whether a guard lets the answer to a delivery decide, and so is asking whether the token is good.
func (s *Scene) consults(d *delivery) bool {
	return s.Request != nil && slices.ContainsFunc(s.Run.Calls, func(c *flow.Call) bool {
		sends := c.ID == "net/http.Client.Do" || s.Library.Sends(c) && !isRequestMaker(c) && !strings.HasPrefix(c.Name, "New")
		return c.Time >= d.Time && sends && c.Time < s.arrival() && (c == d.Request || s.derives(c.Result, d.Request)) && s.decides(c)
	})
}

// arrival returns the last time at which the scene's request is let in.
func (s *Scene) arrival() int64 {
	var last int64
	for _, site := range s.question().Arrivals {
		last = max(last, site.Time)
	}
	return last
}
