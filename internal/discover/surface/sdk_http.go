package surface

import (
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// An httpSide is what the routes need to know of an SDK.
type httpSide interface {
	// describe returns the model of one of its functions that listens or tells a path, or nil.
	describe(sym *flow.Symbol) routeModel
	// serves reports whether its function of this name makes an HTTP handler, or gives one a request.
	serves(name string) bool
	// wholeOf returns the value that a call takes the handler of one route from, or nil.
	wholeOf(c *flow.Call) *flow.Value
	// receive does what its handler does with a request, and calls reach wherever a tool would run.
	// It fills in what the handler does by itself, and returns an endpoint for each path that it answers.
	receive(t *trip, e *Endpoint, handler *flow.Value, reach func()) []*Endpoint
	// givesMiddleware reports whether a call gives a server middleware.
	givesMiddleware(c *flow.Call) bool
	// isCall reports whether middleware gets a tool call as a value of this type.
	isCall(t *summary.Type) bool
	// isOfMethod reports whether a request for an MCP method, or its parameters, has this type.
	isOfMethod(t *summary.Type, method string) bool
	// loggerGiven returns the logger that a call gives it, or nil.
	loggerGiven(c *flow.Call) *flow.Value
}

// httpSide accepts nil.
func (s *SDK) httpSide() httpSide {
	if s == nil || s.http == nil {
		return noHTTP{}
	}
	return s.http
}

// noHTTP has the answers for a package that is no SDK's, and for whatever an SDK lacks.
type noHTTP struct{}

func (noHTTP) describe(*flow.Symbol) routeModel                          { return nil }
func (noHTTP) serves(string) bool                                        { return false }
func (noHTTP) wholeOf(*flow.Call) *flow.Value                            { return nil }
func (noHTTP) receive(*trip, *Endpoint, *flow.Value, func()) []*Endpoint { return nil }
func (noHTTP) givesMiddleware(*flow.Call) bool                           { return false }
func (noHTTP) isCall(*summary.Type) bool                                 { return false }
func (noHTTP) isOfMethod(*summary.Type, string) bool                     { return false }
func (noHTTP) loggerGiven(*flow.Call) *flow.Value                        { return nil }

// checkHost notes whether the SDK checks Host: from some version on, unless a value switches that off.
func (e *Endpoint) checkHost(since string, off *flow.Value) {
	e.HostCheckedSince = since
	e.ChecksHost = e.Transport.SDK.Since(since) && (off == nil || flow.Defaults().Truth(off) != flow.Yes)
}

// LoggerGiven returns the logger that a call gives an SDK, or nil.
func (m *Model) LoggerGiven(c *flow.Call) *flow.Value {
	return m.SDKOf(c.Pkg).httpSide().loggerGiven(c)
}
