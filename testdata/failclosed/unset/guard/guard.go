// Package guard passes early when it has no verifier.
package guard

import (
	"context"
	"net/http"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
)

type Config struct{ Issuer string }

type Guard struct{ verifier *oidc.IDTokenVerifier }

func New(cfg Config) *Guard {
	g := &Guard{}
	if cfg.Issuer != "" {
		g.verifier = oidc.NewVerifier(cfg.Issuer, oidc.NewRemoteKeySet(context.Background(), cfg.Issuer+"/keys"), &oidc.Config{ClientID: "notes"})
	}
	return g
}

func (g *Guard) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if g.verifier == nil { // want `unset: MCP endpoint /early lets everyone in when \$ISSUER is unset`
			next.ServeHTTP(w, r)
			return
		}
		if _, err := g.verifier.Verify(r.Context(), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")); err != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
