package mcpadapter

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/serve"
)

// MetadataPath is where clients find the protected resource metadata (RFC 9728).
// It is also served with the route's path appended.
const MetadataPath = serve.MetadataPath

// PublicPaths returns the paths to mount the handler on: the route and both
// metadata paths. They must skip the app's session check, and should be matched
// exactly.
func PublicPaths(routePath string) []string {
	return slices.Compact([]string{routePath, MetadataPath, serve.MetadataPathFor(routePath)})
}

// NewHandler returns a handler for the MCP route and the metadata paths; see
// [PublicPaths]. It speaks protocol 2025-03-26 to 2025-11-25 with sessions, and
// 2026-07-28 without.
//
// A faulty tool, or a duplicate, invalid or reserved name, is an error. Unset
// auth is not, so that the rest of an app can start: the handler then refuses
// every call, and logs what is missing.
func NewHandler[V any](cfg Config[V], tools ...Tool[V]) (_ http.Handler, err error) {
	defer func() { err = serve.Prefixed(packageName, err) }()
	server, err := newServer(cfg.Name, cfg.Version, cfg.Instructions, tools)
	if err != nil {
		return nil, err
	}
	if cfg.SessionTimeout < 0 || cfg.MaxSessions < 0 {
		return nil, errors.New("SessionTimeout and MaxSessions cannot be negative")
	}
	guard, err := serve.NewGuard(cfg.shared(), server.operations())
	if err != nil {
		return nil, err
	} else if guard.Unset != nil {
		return guard.Unset, nil
	}
	server.service, server.identify = &guard.Service, requestOf
	server.sdk.AddReceivingMiddleware(limitSessions(cmp.Or(cfg.MaxSessions, defaultMaxSessions)))
	sessions := newSessions(server.sdk, cmp.Or(cfg.SessionTimeout, defaultSessionTimeout), guard.MaxBodyBytes)

	return guard.Around(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A bare origin names the server, wherever it is mounted.
		if guard.Path != "" && strings.TrimSuffix(r.URL.Path, "/") != guard.Path {
			http.NotFound(w, r)
		} else if claims, failure := server.admit(guard, w, r); failure != nil {
			serve.WriteProblem(w, serve.Outcome{Failure: failure})
		} else {
			sessions.serve(w, r, claims)
		}
	})), nil
}

// admit lets a request through only with a good token that has the scopes for what it asks.
func (s *server[V]) admit(guard *serve.Guard[V], w http.ResponseWriter, r *http.Request) (Claims, *ToolError) {
	claims, failure := guard.Authenticate(w, r, "")
	if failure != nil {
		return claims, failure
	}
	var called []*serve.Operation[V]
	if r.Method == http.MethodPost && r.Body != nil && !guard.Scopes.AllowEverything(claims.Scopes) {
		body, err := serve.ReadBody(w, r, guard.MaxBodyBytes)
		if err != nil {
			return claims, guard.Explain(r.Context(), "", err)
		}
		r.Body, called = io.NopCloser(bytes.NewReader(body)), s.calledBy(body)
	}
	return claims, guard.CheckScopes(w, r, claims, called...)
}
