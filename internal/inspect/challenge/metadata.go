package challenge

import (
	"net/url"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
)

// metadata tells whether a client can get the metadata, and returns the route of its own on which that is guarded.
func (r route) metadata() (model.MetadataState, *model.Route) {
	switch routes := r.routes.Metadata; {
	case r.ServesMetadata && r.GetsMetadataRequests():
		if len(routes) == 0 && r.refuses(r.GuardFor(model.MetadataPath)) && r.refuses(r.GuardFor(model.MetadataPath+r.Path)) {
			return model.MetadataGuarded, nil
		}
	case len(routes) > 0:
		if !slices.ContainsFunc(routes, func(route *routing.Endpoint) bool { return !r.refuses(route.Guard) }) {
			return model.MetadataGuarded, new(routes[0].Route)
		}
	case r.mayBeServed() || slices.ContainsFunc(r.metadataURLs(), mayBeElsewhere):
	case r.ServesMetadata:
		return model.MetadataUnrouted, nil
	default:
		return model.MetadataMissing, nil
	}
	return model.MetadataServed, nil
}

// refuses reports whether a stranger is turned away whenever the endpoint's own guard is on.
func (r route) refuses(v guard.Verdict) bool {
	return v.State == model.Guarded || v.State == model.Conditional && !slices.ContainsFunc(v.Lapses, func(lapse guard.Lapse) bool {
		return !slices.ContainsFunc(r.Guard.Lapses, func(own guard.Lapse) bool { return own.Setting == lapse.Setting })
	})
}

// mayBeServed reports whether something other than a plain route may answer for
// the metadata: a wider or unknown pattern, or code that looks at the path itself.
func (r route) mayBeServed() bool {
	const directory = "/.well-known"
	if r.Unseen() || r.Listener == nil || slices.ContainsFunc(r.routes.Mounts, func(mount routing.Mount) bool {
		_, rest, found := strings.Cut(mount.Path, directory)
		wide := found && (strings.Trim(rest, "/") == "" || strings.ContainsAny(rest, "*{:"+words.Hole) || strings.Contains(mount.Path, model.MetadataPath))
		return wide || strings.Trim(mount.Path, "/") == words.Hole && mount.Site.Pos() != r.Pos
	}) {
		return true
	}
	return slices.ContainsFunc(r.Requests, func(request *routing.Request) bool {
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
	if !strings.Contains(address, model.MetadataPath) {
		// The authorization server's own documents are not the resource's.
		return !strings.Contains(address, "/.well-known/oauth-authorization-server") && !strings.Contains(address, "/.well-known/openid-configuration")
	}
	parsed, err := url.Parse(address)
	return err == nil && !slices.Contains([]string{"", "localhost", "127.0.0.1", "::1"}, parsed.Hostname())
}
