package mcpadapter

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/mcplint/mcplint/capability"
)

// A guard is the OAuth resource server. It is the only code that sees a token.
type guard[V any] struct {
	cfg         Config[V]
	scopes      *scopes
	catalog     *catalog[V]
	metadataURL string
	log         *slog.Logger
}

// check lets a request through to the sessions only with a good token that has
// the scopes for what it asks.
func (g *guard[V]) check(next *sessions) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := strings.Fields(r.Header.Get("Authorization"))
		if len(header) != 2 || !strings.EqualFold(header[0], "Bearer") {
			g.challenge(w, http.StatusUnauthorized, "", g.scopes.initial())
			return
		}
		claims, err := g.verify(r.Context(), header[1])
		if err != nil {
			reason := strings.ReplaceAll(err.Error(), header[1], "[token]")
			g.log.InfoContext(r.Context(), "mcpadapter: token refused", "reason", reason)
			g.challenge(w, http.StatusUnauthorized, "invalid_token", g.scopes.initial())
			return
		}

		var needed []capability.Permission
		if !g.scopes.allowEverything(claims.Scopes) {
			if needed, err = g.catalog.permissionsAskedFor(w, r); err != nil {
				refuseBody(w, err)
				return
			}
		}
		if wanted := g.scopes.stepUp(claims.Scopes, needed); wanted != nil {
			g.challenge(w, http.StatusForbidden, "insufficient_scope", wanted)
			return
		}
		next.serve(w, r, claims)
	})
}

func (g *guard[V]) verify(ctx context.Context, token string) (claims Claims, err error) {
	defer func() {
		if cause := recover(); cause != nil { // not left to net/http, whose log could then show the token
			err = fmt.Errorf("the verifier panicked: %v", cause)
		}
	}()
	switch claims, err = g.cfg.Verify(ctx, token); {
	case err != nil:
		return Claims{}, err
	case claims.Issuer != g.cfg.Issuer:
		return Claims{}, fmt.Errorf("its issuer is %q, not %q", claims.Issuer, g.cfg.Issuer)
	case !oauthex.MatchesResource(claims.Audience, g.cfg.Resource):
		return Claims{}, fmt.Errorf("its audience %q does not name %q", claims.Audience, g.cfg.Resource)
	case !claims.Expiry.After(time.Now()):
		return Claims{}, errors.New("it has expired, or has no expiry")
	case claims.Subject == "": // the SDK would bind its session to nobody
		return Claims{}, errors.New("it has no subject")
	}
	return claims, nil
}

// challenge is written here because the SDK's has no error code, without which
// clients never ask for more scope.
func (g *guard[V]) challenge(w http.ResponseWriter, status int, code string, scopes []string) {
	value := `Bearer resource_metadata="` + g.metadataURL + `"`
	if code != "" {
		value += `, error="` + code + `"`
	}
	if len(scopes) > 0 {
		value += `, scope="` + strings.Join(scopes, " ") + `"`
	}
	w.Header().Set("WWW-Authenticate", value)
	http.Error(w, strings.TrimSpace(http.StatusText(status)+" "+code), status)
}

// identify builds the caller from the token of the request that carried this call.
func (g *guard[V]) identify(ctx context.Context, extra *mcp.RequestExtra) (identity[V], error) {
	ctx, claims, ok := requestOf(ctx, extra)
	if !ok {
		return identity[V]{}, errors.New("the call came with no verified token")
	}
	held := slices.Clone(claims.Scopes) // the app may change its copy
	caller, err := g.cfg.Caller(ctx, claims)
	if err != nil {
		return identity[V]{}, fmt.Errorf("building the caller: %w", err)
	}
	if caller.Grant != nil {
		caller.Grant = narrowed{caller.Grant, g.scopes, held}
	}
	return identity[V]{claims.Subject, caller, ctx}, nil
}
