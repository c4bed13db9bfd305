package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/mcplint/mcplint/capability"
)

// A Guard is the OAuth resource server. It is the only code that sees a token.
type Guard[V any] struct {
	Service[V]
	// Unset is the handler for all of a route whose auth is not configured. It is nil otherwise.
	Unset http.Handler
	// Path is the route's as this process sees it, with no slash at its end.
	Path         string
	MaxBodyBytes int64

	cfg      Config[V]
	resource *url.URL
	origins  *origins
}

var (
	errNoToken  = &capability.Error{Code: capability.CodeUnauthorized, Message: "The request needs a bearer token."}
	errBadToken = &capability.Error{Code: capability.CodeUnauthorized, Message: "The token is not valid here (invalid_token)."}
	errNoScope  = &capability.Error{Code: capability.CodeForbidden, Message: "The token lacks a scope for this call (insufficient_scope)."}
)

// Authenticate returns the claims of a request's token. If it has no good one, it sets the challenge and returns the failure.
// Name is that of the operation, if it is known.
func (g *Guard[V]) Authenticate(w http.ResponseWriter, r *http.Request, name string) (capability.Claims, *capability.Error) {
	header := strings.Fields(r.Header.Get("Authorization"))
	if len(header) != 2 || !strings.EqualFold(header[0], "Bearer") {
		g.challenge(w, "", g.Scopes.initial())
		g.Refused(r.Context(), "", name, errNoToken, errNoToken)
		return capability.Claims{}, errNoToken
	}
	claims, err := g.verify(r.Context(), header[1])
	if err == nil {
		claims.Scopes = g.Scopes.bare(claims.Scopes)
		return claims, nil
	}
	failure, reason := errBadToken, strings.ReplaceAll(err.Error(), header[1], "[token]")
	if IsOutage(err) {
		failure = errUnavailable
		g.Log.ErrorContext(r.Context(), g.Package+": token could not be checked", "reason", reason)
		w.Header().Set("Retry-After", "5")
	} else {
		g.Log.InfoContext(r.Context(), g.Package+": token refused", "reason", reason)
		g.challenge(w, "invalid_token", g.Scopes.initial())
	}
	g.Refused(r.Context(), "", name, failure, errors.New(reason))
	return capability.Claims{}, failure
}

// CheckScopes is like [Guard.Authenticate] for the scopes that some operations need.
func (g *Guard[V]) CheckScopes(w http.ResponseWriter, r *http.Request, claims capability.Claims, ops ...*Operation[V]) *capability.Error {
	needed := make([]capability.Permission, len(ops))
	for i, op := range ops {
		needed[i] = op.Spec.Permission
	}
	wanted := g.Scopes.stepUp(claims.Scopes, needed)
	if wanted == nil {
		return nil
	}
	g.challenge(w, "insufficient_scope", wanted)
	for _, op := range ops {
		g.Refused(r.Context(), claims.Subject, op.Name, errNoScope, errNoScope)
	}
	if len(ops) == 0 {
		g.Refused(r.Context(), claims.Subject, "", errNoScope, errNoScope)
	}
	return errNoScope
}

// Admit checks the token and the scopes of a request for one operation.
func (g *Guard[V]) Admit(w http.ResponseWriter, r *http.Request, op *Operation[V]) (capability.Claims, *capability.Error) {
	claims, failure := g.Authenticate(w, r, op.Name)
	if failure == nil {
		failure = g.CheckScopes(w, r, claims, op)
	}
	return claims, failure
}

func (g *Guard[V]) verify(ctx context.Context, token string) (claims capability.Claims, err error) {
	defer func() {
		if cause := recover(); cause != nil { // not left to net/http, whose log could then show the token
			err = fmt.Errorf("%w: the verifier panicked: %v", capability.ErrUnavailable, cause)
		}
	}()
	if claims, err = g.cfg.Verify(ctx, token); err != nil {
		return claims, err
	}
	// The app's own tokens need name no audience and no end, but are held to those that they do.
	isOwn := g.cfg.NoIssuer
	switch {
	case claims.Issuer != g.cfg.Issuer && !isOwn:
		return claims, fmt.Errorf("its issuer is %q, not %q", claims.Issuer, g.cfg.Issuer)
	case !claims.Expiry.After(time.Now()) && (!isOwn || !claims.Expiry.IsZero()):
		return claims, errors.New("it has expired, or has no expiry")
	case claims.Subject == "": // a session would be bound to nobody
		return claims, errors.New("it has no subject")
	case isOwn && len(claims.Audience) == 0:
		return claims, nil
	}
	return claims, g.checkAudience(claims)
}

func (g *Guard[V]) checkAudience(claims capability.Claims) error {
	switch {
	case slices.ContainsFunc(claims.Audience, g.isResource):
		return nil
	case g.cfg.Audience == "" || !slices.Contains(claims.Audience, g.cfg.Audience):
		return fmt.Errorf("its audience %q does not name %q", claims.Audience, cmp.Or(g.cfg.Audience, g.cfg.Resource))
	case len(claims.Scopes) == 0:
		return errors.New("it has no scopes, so it may be an ID token") // whose audience is an application's id too
	}
	return nil
}

// isResource forgives a trailing slash, and the case of the scheme and the host.
func (g *Guard[V]) isResource(audience string) bool {
	own, audience := strings.TrimSuffix(g.cfg.Resource, "/"), strings.TrimSuffix(audience, "/")
	origin := len(g.resource.Scheme + "://" + g.resource.Host)
	return audience == own || len(audience) == len(own) && origin <= len(own) && strings.EqualFold(audience[:origin], own[:origin]) && audience[origin:] == own[origin:]
}

// challenge has an error code, without which clients never ask for more scope.
func (g *Guard[V]) challenge(w http.ResponseWriter, code string, scopes []string) {
	var params []string
	if !g.cfg.NoIssuer {
		params = append(params, `resource_metadata="`+g.MetadataURL()+`"`)
	}
	if code != "" {
		params = append(params, `error="`+code+`"`)
	}
	if len(scopes) > 0 {
		params = append(params, `scope="`+strings.Join(g.Scopes.spell(scopes), " ")+`"`)
	}
	w.Header().Set("WWW-Authenticate", strings.TrimSpace("Bearer "+strings.Join(params, ", ")))
}
