// Package challenge tells how an OAuth route lets a client with no token learn where to sign in.
package challenge

import (
	"net/http"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/inspect/token"
	"github.com/mcplint/mcplint/internal/model"
)

// A route is an endpoint that may take OAuth tokens.
type route struct {
	*routing.Endpoint
	model  *surface.Model
	routes *routing.Routes
}

// Record returns nil unless the endpoint takes OAuth tokens. Scenes are those of the requests to it.
func Record(m *surface.Model, e *routing.Endpoint, scenes []*token.Scene) *model.OAuth {
	r := route{e, m, routing.Of(m)}
	if e.HasNoIssuer() || e.Transport.Kind == model.WebMCP || !r.takesOAuth(scenes) {
		return nil
	}
	record := new(model.OAuth)
	for _, request := range e.Requests {
		record.Refusals = append(record.Refusals, r.refusals(request))
		r.addBareGuards(record, request)
	}
	refusesLate := e.InTools || e.Guard.State == model.Guarded && !slices.ContainsFunc(e.Requests, responds)
	advertises := len(r.routes.Metadata) > 0 || e.ServesMetadata
	record.NeverChallenges = refusesLate && advertises && !e.Unseen() && !e.IsAdapted() && !slices.ContainsFunc(e.Requests, mayChallenge)
	record.Metadata, record.MetadataRoute = r.metadata()
	return record
}

func responds(request *routing.Request) bool { return len(request.Responses) > 0 }

// mayChallenge counts a response whose status is not known.
func mayChallenge(request *routing.Request) bool {
	return slices.ContainsFunc(request.Responses, func(response routing.Response) bool {
		return response.Status == http.StatusUnauthorized || response.Status == 0
	}) || passesSDKGuard(request)
}

// takesOAuth tells a route for an authorization server's tokens from one for a static key or the program's own login.
func (r route) takesOAuth(scenes []*token.Scene) bool {
	if r.ServesMetadata && len(scenes) > 0 {
		return true
	}
	advertised := len(r.routes.Metadata) > 0 || len(r.metadataURLs()) > 0
	return slices.ContainsFunc(scenes, func(s *token.Scene) bool {
		if slices.ContainsFunc(s.Uses(), func(use *token.Use) bool { return use.OAuth }) {
			return true
		}
		readsBearer := slices.ContainsFunc(s.Request.Credentials, func(c routing.Credential) bool { return c.Kind == routing.Authorization })
		return advertised && readsBearer && (len(s.Uses()) > 0 || !s.ComparesWithSecret())
	})
}
