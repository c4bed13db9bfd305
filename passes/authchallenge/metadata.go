package authchallenge

import (
	"net/url"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/guard"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

func (r route) checkMetadata() {
	report := func(check *rule.Check, pos summary.Position, message, help string) {
		r.tally.Add(check, nil, pos, surface.MetadataPath, func(string) finding.Finding {
			return finding.Finding{Message: message + "; a client cannot find the authorization server", Help: help}
		})
	}
	const takeOut = "serve it outside the guard, or let that path pass"
	switch routes := r.model.Metadata; {
	case r.ServesMetadata && r.GetsMetadataRequests():
		if len(routes) == 0 && r.refuses(r.GuardFor(surface.MetadataPath)) && r.refuses(r.GuardFor(surface.MetadataPath+r.Path)) {
			report(metadataGuarded, r.Pos, "the metadata of MCP endpoint "+r.Label()+" needs the token that it tells how to get", takeOut)
		}
	case len(routes) > 0:
		if !slices.ContainsFunc(routes, func(route *surface.Endpoint) bool { return !r.refuses(route.Guard) }) {
			report(metadataGuarded, routes[0].Pos, "the metadata at "+routes[0].Label()+" needs the token that it tells how to get", takeOut)
		}
	case r.mayBeServed() || slices.ContainsFunc(r.metadataURLs(), mayBeElsewhere):
	case r.ServesMetadata:
		report(unrouted, r.Pos, "the handler of MCP endpoint "+r.Label()+" has the protected-resource metadata, but is mounted where no request for it arrives",
			"mount the same handler on "+surface.MetadataPath+" and the paths below it")
	case r.Guard.State != guard.Open && !r.InTools: // a client that never gets a 401 does not look for it
		report(noMetadata, r.firstOfServer().Pos, "MCP endpoint "+r.Label()+" takes OAuth tokens, but no protected-resource metadata is served",
			"serve "+surface.MetadataPath+" outside the guard")
	}
}

// firstOfServer lets the routes to one server, as those of SSE, share a finding.
func (r route) firstOfServer() *surface.Endpoint {
	return r.model.Endpoints[slices.IndexFunc(r.model.Endpoints, func(e *surface.Endpoint) bool {
		return e == r.Endpoint || e.SharesServer(r.Endpoint) && slices.Equal(e.Guard.Guards, r.Guard.Guards)
	})]
}

// refuses reports whether a stranger is turned away whenever the endpoint's own guard is on.
func (r route) refuses(v guard.Verdict) bool {
	return v.State == guard.Guarded || v.State == guard.Conditional && !slices.ContainsFunc(v.Lapses, func(lapse guard.Lapse) bool {
		return !slices.ContainsFunc(r.Guard.Lapses, func(own guard.Lapse) bool { return own.Setting == lapse.Setting })
	})
}

// mayBeServed reports whether something other than a plain route may answer for
// the metadata: a wider or unknown pattern, or code that looks at the path itself.
func (r route) mayBeServed() bool {
	const directory = "/.well-known"
	if r.Unseen() || r.Listener == nil || slices.ContainsFunc(r.model.Mounts, func(mount surface.Mount) bool {
		_, rest, found := strings.Cut(mount.Path, directory)
		wide := found && (strings.Trim(rest, "/") == "" || strings.ContainsAny(rest, "*{:"+flow.Hole) || strings.Contains(mount.Path, surface.MetadataPath))
		return wide || strings.Trim(mount.Path, "/") == flow.Hole && mount.Site.Pos() != r.Pos
	}) {
		return true
	}
	return slices.ContainsFunc(r.Requests, func(request *surface.Request) bool {
		answers := func(test *flow.Cond) bool {
			return slices.ContainsFunc(request.Run.Calls, func(c *flow.Call) bool {
				passes := slices.ContainsFunc(r.Arrivals, func(arrival flow.Site) bool { return !flow.Excludes(arrival.Cond, c.Cond) })
				return flow.Common(c.Cond, test) == test && !passes
			})
		}
		return slices.ContainsFunc(request.Run.Tests, func(test *flow.Cond) bool {
			return flow.Site{Cond: test}.Find(test.Test, func(v *flow.Value) bool { return strings.Contains(v.Text, directory) }) != nil && answers(test)
		})
	})
}

// mayBeElsewhere reports whether a URL of metadata may be on another host: it spells one, or is configured as a whole.
func mayBeElsewhere(address string) bool {
	if !strings.Contains(address, surface.MetadataPath) {
		// The authorization server's own documents are not the resource's.
		return !strings.Contains(address, "/.well-known/oauth-authorization-server") && !strings.Contains(address, "/.well-known/openid-configuration")
	}
	parsed, err := url.Parse(address)
	return err == nil && !slices.Contains([]string{"", "localhost", "127.0.0.1", "::1"}, parsed.Hostname())
}
