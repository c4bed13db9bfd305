package serve

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/mcplint/mcplint/capability"
)

// clockLeeway is for an issuer whose clock runs ahead. It does not lengthen a
// token's life, since the guard checks expiry again without it.
const clockLeeway = 30 * time.Second

// publicKeyAlgorithms leaves out "none" and HMAC, whose key a key set would publish.
var publicKeyAlgorithms = []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"}

// JWTOptions is documented in mcpadapter.
type JWTOptions struct {
	Issuer, JWKSURL string
	Refresh         time.Duration
	Client          *http.Client
}

// JWTVerifier is documented in mcpadapter.
func JWTVerifier(ctx context.Context, opts JWTOptions) func(ctx context.Context, token string) (capability.Claims, error) {
	keys := newIssuerKeys(ctx, opts)
	parser := jwt.NewParser(
		jwt.WithValidMethods(publicKeyAlgorithms),
		jwt.WithIssuer(opts.Issuer),
		jwt.WithExpirationRequired(),
		jwt.WithLeeway(clockLeeway),
		jwt.WithJSONNumber(),
	)
	return func(ctx context.Context, text string) (capability.Claims, error) {
		all := jwt.MapClaims{}
		token, err := parser.ParseWithClaims(text, all, func(token *jwt.Token) (any, error) { return keys.find(ctx, token) })
		if err != nil {
			return capability.Claims{}, err
		}
		issuer, issuerErr := all.GetIssuer()
		subject, subjectErr := all.GetSubject()
		audience, audienceErr := all.GetAudience()
		expiry, expiryErr := all.GetExpirationTime()
		if err := errors.Join(issuerErr, subjectErr, audienceErr, expiryErr, checkKind(token.Header, all)); err != nil {
			return capability.Claims{}, err
		}
		return capability.Claims{
			Issuer: issuer, Subject: subject, Audience: audience, Expiry: expiry.Time,
			Scopes: append(scopeList(all["scope"]), scopeList(all["scp"])...),
			Extra:  all,
		}, nil
	}
}

// checkKind refuses a token that says that it is something else than a bearer's access token. Many say nothing.
func checkKind(header, claims map[string]any) error {
	has := func(claim string) bool { return claims[claim] != nil }
	if header["crit"] != nil {
		return errors.New("it has a critical header that is not understood")
	}
	if has("cnf") {
		return errors.New("it is bound to a key, which is not checked here")
	}
	kind := strings.TrimPrefix(lower(header["typ"]), "application/")
	saysAccess := strings.HasSuffix(kind, "at+jwt")
	if !saysAccess && !slices.Contains([]string{"", "jwt", "jose", "jws"}, kind) {
		return fmt.Errorf("it is no access token: its type is %q", kind)
	}
	for _, claim := range []string{"typ", "token_use", "token_type", "type"} {
		kind := strings.TrimSuffix(lower(claims[claim]), "_token")
		if slices.Contains([]string{"id", "refresh", "offline", "logout", "dpop"}, kind) {
			return fmt.Errorf("it is no access token: its %s is %q", claim, kind)
		}
		saysAccess = saysAccess || kind == "access" || kind == "bearer"
	}
	// Some providers copy these into access tokens too.
	if !saysAccess && !has("scope") && !has("scp") && slices.ContainsFunc([]string{"nonce", "at_hash", "c_hash", "events"}, has) {
		return errors.New("it is no access token: it has the claims of an ID token, and no scope")
	}
	return nil
}

func lower(claim any) string {
	text, _ := claim.(string)
	return strings.ToLower(text)
}

// scopeList reads both forms in use: words in a string, and an array.
func scopeList(claim any) (names []string) {
	switch claim := claim.(type) {
	case string:
		return strings.Fields(claim)
	case []any:
		for _, item := range claim {
			if name, ok := item.(string); ok {
				names = append(names, name)
			}
		}
	}
	return names
}
