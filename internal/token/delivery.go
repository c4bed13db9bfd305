package token

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/effect"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/surface"
)

// A Delivery hands a caller's token to another service, or to a client of one.
type Delivery struct {
	flow.Site
	What       string // that is given it
	Credential surface.Credential
	// Request is the call that makes the request, or else the one that is given the token.
	Request *flow.Call
	// words are the known parts of the request: its address, and the names of its parameters.
	words string
}

// makesClient matches the names by which a library takes a credential for its later requests.
var makesClient = regexp.MustCompile(`^(New|With|Set|Use|Add|Static|Append|Pairs)`)

var aboutClient = regexp.MustCompile(`(?i)client|token|auth|credential|bearer|header|key|metadata\.|transport|session|ForConfig`)

// Deliveries returns the points of the scene at which a token leaves the program.
func (s *Scene) Deliveries() []*Delivery {
	if s.deliveries != nil {
		return s.deliveries
	}
	s.deliveries = []*Delivery{}
	add := func(site flow.Site, what string, credential surface.Credential, request *flow.Call) {
		if !slices.ContainsFunc(s.deliveries, func(d *Delivery) bool { return d.Request == request }) {
			s.deliveries = append(s.deliveries, &Delivery{site, what, credential, request, s.wordsOf(site, request)})
		}
	}
	for i, c := range s.Run.Calls {
		if !s.mayDeliver(c) {
			continue
		}
		credential, ok := s.argument(c)
		if !ok && c.Recv == "Client" && c.Pkg == "net/http" {
			credential, ok = s.Carried(c.Site, c.Receiver()) // in its transport
		}
		for _, arg := range c.Params() {
			if !ok {
				credential, ok = s.amongHeaders(c.Site, arg)
			}
		}
		if !ok {
			continue
		}
		switch {
		case c.Recv == "Header" || c.ID == "net/http.Request.SetBasicAuth":
			if request, outgoing := s.requestOf(c, c.Receiver(), s.Run.Calls[i:]); outgoing {
				add(c.Site, "an outgoing request", credential, request)
			}
		case c.Recv == "Values":
			if request := s.nextRequest(c.Frame, s.Run.Calls[i:]); request != nil {
				add(c.Site, "an outgoing request", credential, request)
			}
		default:
			add(c.Site, c.Short(), credential, c)
		}
	}
	for _, store := range s.Run.Stores {
		if base := store.Object.Base(); base != nil && isRequestMaker(rootOf(base).From()) {
			request := rootOf(base).From()
			if credential, ok := s.CarriedOrHeaders(store.Site, store.Value); ok && !s.replays(request, s.Run.Calls) {
				add(store.Site, "an outgoing request", credential, request)
			}
		}
	}
	return s.deliveries
}

// mayDeliver reports whether a call would send on a token that it is given.
func (s *Scene) mayDeliver(c *flow.Call) bool {
	switch c.ID {
	case "net/http.Header.Set", "net/http.Header.Add", "net/http.Request.SetBasicAuth", "net/url.Values.Set", "net/url.Values.Add", "net/http.Client.Do":
		return true
	}
	if !slices.ContainsFunc(c.Args, func(arg *flow.Value) bool {
		return arg.Kind == flow.List || arg.Kind == flow.Map || arg.Has(flow.FromCredential) || s.isAllHeaders(arg)
	}) ||
		c.Pkg == "" || IsLibrary(c) || s.Library.Logs(c) || surface.IsRouter(c.Pkg) || s.model.Package(c.Pkg) != nil || s.model.Layer.Owns(c.Pkg) {
		return false
	}
	if strings.HasSuffix(c.Recv, "Header") && c.Deref(c.Receiver()).Has(flow.FromRequest) {
		return false // of the incoming request
	}
	if e := s.Library.OfCall(c); e != nil && (e.Medium == effect.Database || e.Kind&(effect.Network|effect.Process) != 0) {
		return e.Medium != effect.Database && !isCache(c)
	}
	isClients := s.model.SDKOf(c.Pkg) == nil || strings.Contains(c.Pkg, "/client")
	return isForeign(c) && isClients && !isCache(c) && makesClient.MatchString(c.Name) && aboutClient.MatchString(c.Short())
}

func isForeign(c *flow.Call) bool {
	host, _, _ := strings.Cut(c.Pkg, "/")
	return strings.Contains(host, ".")
}

var cacheName = regexp.MustCompile(`(?i)cache|redis|valkey|lru|ristretto|singleflight|limit`)

// isCache reports whether a call is of a store that a token may be a key in.
func isCache(c *flow.Call) bool { return cacheName.MatchString(c.Pkg + " " + c.Recv) }

func isRequestMaker(c *flow.Call) bool { return c != nil && strings.HasPrefix(c.Name, "NewRequest") }

// requestOf returns the request that a header belongs to, unless that is the incoming one or a response.
func (s *Scene) requestOf(c *flow.Call, header *flow.Value, later []*flow.Call) (request *flow.Call, outgoing bool) {
	for _, v := range header.Leaves() {
		for v.Kind == flow.Field || v.Kind == flow.Cast {
			v = v.Args[0]
		}
		maker := v.From()
		for maker != nil && (maker.Name == "WithContext" || maker.Name == "Clone") && maker.Receiver().From() != nil {
			maker = maker.Receiver().From()
		}
		switch {
		case isRequestMaker(maker):
			return maker, !s.replays(maker, later)
		case s.Request == nil && s.Tool == nil:
			return c, true // all that a RoundTripper has is the request that it sends
		case v.Kind == flow.Map:
			request = s.nextRequest(c.Frame, later)
			return request, request != nil
		}
	}
	return nil, false
}

// replays reports whether a request goes to a handler of the program's own, and so never leaves it.
func (s *Scene) replays(maker *flow.Call, later []*flow.Call) bool {
	return strings.HasSuffix(maker.Pkg, "/httptest") || slices.ContainsFunc(later, func(c *flow.Call) bool {
		return c.Name == "ServeHTTP" && s.Derives(c.Arg(1), maker)
	})
}

// nextRequest returns the first of the calls that sends something before a frame returns, or nil.
func (s *Scene) nextRequest(frame *flow.Frame, calls []*flow.Call) *flow.Call {
	for _, c := range calls {
		if c.Inside(func(f *flow.Frame) bool { return f == frame }) == nil {
			break
		} else if s.Library.Sends(c) {
			return c
		}
	}
	return nil
}

// wordsOf collects what tells the purpose of a request.
func (s *Scene) wordsOf(site flow.Site, request *flow.Call) string {
	words := []string{request.Short()}
	collect := func(c *flow.Call) {
		for _, arg := range c.Params() {
			if arg.Type.Is("context.Context") {
				continue
			}
			c.Walk(arg, func(v *flow.Value) bool {
				if v.Kind == flow.String || v.Kind == flow.Setting || v.Kind == flow.Field {
					words = append(words, v.Text)
				}
				_, isCredential := s.credentials[v]
				// A setting's name says enough; the rest of the configuration is about other things.
				return !isCredential && v.Kind != flow.Field && v.Kind != flow.Func && (v.Kind != flow.Result || keepsText.MatchString(v.Call.ID))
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

var (
	// introspection matches the endpoints at which an issuer says whose a token is: RFC 7662, OpenID Connect and Google's.
	introspection = regexp.MustCompile(`(?i)introspect|user_?info|token_?info`)
	exchange      = regexp.MustCompile(`(?i)subject_?token|token-exchange|\bassertion\b|on_?behalf_?of|token_?review|revo(ke|cation)_?(url|endpoint)|/revoke`)
	asksIssuer    = regexp.MustCompile(`(?i)introspect|exchange|(verify|validate|check|review|revoke)\w*(token|key|bearer|credential)`)
)

// Introspects reports whether the delivery asks the issuer about the token.
func (d *Delivery) Introspects() bool {
	return introspection.MatchString(d.words) || d.Frame != nil && strings.Contains(strings.ToLower(d.Frame.Func.Name), "introspect")
}

// ToIssuer reports whether the token is only sent to have it verified, exchanged or revoked.
func (s *Scene) ToIssuer(d *Delivery) bool {
	if d.Introspects() || exchange.MatchString(d.words) || d.Inside(func(f *flow.Frame) bool { return !f.Func.Literal && asksIssuer.MatchString(f.Func.Name) }) != nil {
		return true
	}
	return s.consults(d)
}

// consults reports whether a guard lets the answer to a delivery decide, and so is asking whether the token is good.
func (s *Scene) consults(d *Delivery) bool {
	return s.Request != nil && slices.ContainsFunc(s.Run.Calls, func(c *flow.Call) bool {
		sends := c.ID == "net/http.Client.Do" || s.Library.Sends(c) && !isRequestMaker(c) && !strings.HasPrefix(c.Name, "New")
		return c.Time >= d.Time && sends && c.Time < s.arrival() && (c == d.Request || s.Derives(c.Result, d.Request)) && s.Decides(c)
	})
}

// arrival returns the last time at which the scene's request is let in.
func (s *Scene) arrival() int64 {
	var last int64
	for _, site := range s.Question().Arrivals {
		last = max(last, site.Time)
	}
	return last
}
