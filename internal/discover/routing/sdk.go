package routing

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// An SDK adds to the description of an SDK how an HTTP request gets to its tools. All that it adds is optional.
type SDK struct {
	surface.SDK
	// Verbs stand in for its functions that listen or tell a path, by ID.
	Verbs map[string]Verb
	// Handlers name its functions that make an HTTP handler, or give one a request.
	Handlers []string
	// Parts are the IDs of the methods that take the handler of one route from a transport.
	Parts []string
	// Receive does what its handler does with a request, and calls reach wherever a tool would run.
	// It fills in what the handler does by itself, and returns an endpoint for each path that it answers.
	Receive func(t *Trip, e *Endpoint, handler *flow.Value, reach func()) []*Endpoint
	// GivesMiddleware reports whether a call gives a server middleware.
	GivesMiddleware func(*flow.Call) bool
	// IsOfMethod reports whether a request for an MCP method, or its parameters, has this type.
	// It is needed if one middleware gets the requests for all methods.
	IsOfMethod func(t *summary.Type, method string) bool
	// Guard describes its function with the role [surface.ChecksBearer].
	Guard SDKGuard
}

func (s *SDK) serves(name string) bool { return slices.Contains(s.Handlers, name) }

// An OwnPath is one at which an SDK's handler answers.
type OwnPath struct{ Method, Path string }

// AtOwnPaths returns the routes of a handler that is mounted whole, but answers at some paths alone.
// Unless those are certain, none is left out for lying outside the mount.
func (t *Trip) AtOwnPaths(mount *Endpoint, certain bool, paths ...OwnPath) []*Endpoint {
	var all []string
	var live []*Endpoint
	for _, own := range paths {
		e := mount.at(t.at, own.Path, own.Method)
		isKnown := certain && !strings.Contains(e.Path+mount.Path, flow.Hole) && !t.mayHaveRewritten()
		if all = append(all, e.Path); !isKnown || mount.mayMatch(e.Path) {
			live = append(live, e)
		}
		e.hops = &hop{before: e.hops, path: t.path(), admits: func(p *Probe) bool { return p.Plain == own.Path }}
	}
	switch {
	case len(live) == 0:
		mount.AnswersOnly = all
	case mount.Subtree:
		return live
	}
	return []*Endpoint{mount}
}

// CheckHost notes whether the SDK checks Host: from some version on, unless a value switches that off.
func (e *Endpoint) CheckHost(since string, off *flow.Value) {
	e.HostCheckedSince = since
	e.ChecksHost = e.Transport.SDK.Since(since) && (off == nil || flow.Defaults().Truth(off) != flow.Yes)
}
