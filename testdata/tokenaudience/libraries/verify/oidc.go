// Package verify checks tokens in many ways.
package verify

import (
	"context"
	"errors"
	"slices"

	"github.com/coreos/go-oidc/v3/oidc"
)

const (
	issuer   = "https://id.example"
	resource = "https://notes.example/mcp"
)

var errRefused = errors.New("refused")

type Verifier interface {
	Verify(ctx context.Context, token string) error
}

type Func func(context.Context, string) error

func (f Func) Verify(ctx context.Context, token string) error { return f(ctx, token) }

func keys(ctx context.Context) oidc.KeySet { return oidc.NewRemoteKeySet(ctx, issuer+"/keys") }

func plain(verifier *oidc.IDTokenVerifier) Func {
	return func(ctx context.Context, token string) error {
		_, err := verifier.Verify(ctx, token) // want `skipped: MCP endpoint /oidc/optional .* when \$AUDIENCE is unset` `unverified: MCP endpoint /oidc/unsigned`
		return err
	}
}

func OIDC(ctx context.Context, audience string) Func {
	return plain(oidc.NewVerifier(issuer, keys(ctx), &oidc.Config{ClientID: audience}))
}

func OIDCOff(ctx context.Context) Func {
	return plain(oidc.NewVerifier(issuer, keys(ctx), &oidc.Config{SkipClientIDCheck: true})) // want `switched-off: MCP endpoint /oidc/off .* SkipClientIDCheck`
}

func OIDCIfSet(ctx context.Context, audience string) Func {
	return plain(oidc.NewVerifier(issuer, keys(ctx), &oidc.Config{ClientID: audience, SkipClientIDCheck: audience == ""}))
}

func OIDCUnsigned(ctx context.Context) Func {
	return plain(oidc.NewVerifier(issuer, keys(ctx), &oidc.Config{ClientID: resource, InsecureSkipSignatureCheck: true}))
}

func OIDCThenHand(ctx context.Context, audience string) Func {
	verifier := oidc.NewVerifier(issuer, keys(ctx), &oidc.Config{SkipClientIDCheck: true})
	return func(ctx context.Context, raw string) error {
		token, err := verifier.Verify(ctx, raw)
		if err != nil || !slices.ContainsFunc(token.Audience, func(aud string) bool { return aud == audience }) {
			return errRefused
		}
		return nil
	}
}
