package mcpadapter

import (
	"context"
	"net/http"
	"time"

	"github.com/mcplint/mcplint/internal/serve"
)

// JWTOptions says where [JWTVerifier] finds the issuer's keys.
type JWTOptions struct {
	// Issuer is the same as [Config].Issuer.
	Issuer string
	// JWKSURL is the address of the key set. By default the issuer's metadata gives it.
	JWKSURL string
	// Refresh is how often the keys are read again, and so how long a withdrawn
	// key still works. The default is 15 minutes.
	Refresh time.Duration
	// Client makes the requests. The default is http.DefaultClient.
	Client *http.Client
}

// JWTVerifier returns a [Config].Verify for access tokens that are signed with one of the issuer's
// published keys. It first contacts the issuer when the first token arrives, over
// https or on loopback. It reads the keys again on a schedule until ctx is done,
// and when a token names an unknown key, at most once a second.
//
// Scopes come from the "scope" or "scp" claim, and Extra holds all claims.
func JWTVerifier(ctx context.Context, opts JWTOptions) func(ctx context.Context, token string) (Claims, error) {
	return serve.JWTVerifier(ctx, serve.JWTOptions(opts))
}
