package mcpadapter

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"
)

const (
	issuerTimeout     = 10 * time.Second
	defaultKeyRefresh = 15 * time.Minute
	// clockLeeway is for an issuer whose clock runs ahead. It does not lengthen a
	// token's life, since the adapter checks expiry again without it.
	clockLeeway = 30 * time.Second
)

// publicKeyAlgorithms leaves out "none" and HMAC, whose key a key set would publish.
var publicKeyAlgorithms = []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"}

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

// JWTVerifier returns a [Config].Verify for JWTs signed with one of the issuer's
// published keys. It first contacts the issuer when the first token arrives, over
// https or on loopback. It reads the keys again on a schedule until ctx is done,
// and when a token names an unknown key, at most once a second.
//
// Scopes come from the "scope" or "scp" claim, and Extra holds all claims.
func JWTVerifier(ctx context.Context, opts JWTOptions) func(ctx context.Context, token string) (Claims, error) {
	if opts.Refresh <= 0 {
		opts.Refresh = defaultKeyRefresh
	}
	keys := &issuerKeys{lifetime: ctx, opts: opts}
	parser := jwt.NewParser(
		jwt.WithValidMethods(publicKeyAlgorithms),
		jwt.WithIssuer(opts.Issuer),
		jwt.WithExpirationRequired(),
		jwt.WithLeeway(clockLeeway),
		jwt.WithJSONNumber(),
	)
	return func(_ context.Context, token string) (Claims, error) {
		all := jwt.MapClaims{}
		if _, err := parser.ParseWithClaims(token, all, keys.find); err != nil {
			return Claims{}, err
		}
		issuer, issuerErr := all.GetIssuer()
		subject, subjectErr := all.GetSubject()
		audience, audienceErr := all.GetAudience()
		expiry, expiryErr := all.GetExpirationTime()
		if err := errors.Join(issuerErr, subjectErr, audienceErr, expiryErr); err != nil {
			return Claims{}, err
		}
		return Claims{
			Issuer: issuer, Subject: subject, Audience: audience, Expiry: expiry.Time,
			Scopes: append(scopeList(all["scope"]), scopeList(all["scp"])...),
			Extra:  all,
		}, nil
	}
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

type issuerKeys struct {
	lifetime context.Context
	opts     JWTOptions
	set      atomic.Pointer[keyfunc.Keyfunc]
	// shared makes requests that meet a new key together wait for one fetch,
	// rather than run into the rate limit.
	shared singleflight.Group
}

func (k *issuerKeys) find(token *jwt.Token) (any, error) {
	id, named := token.Header["kid"].(string)
	key, err, _ := k.shared.Do(fmt.Sprint(token.Method.Alg(), named, id), func() (any, error) {
		if k.set.Load() == nil {
			if _, err, _ := k.shared.Do("", func() (any, error) { return nil, k.connect() }); err != nil {
				return nil, fmt.Errorf("reading the keys of issuer %q: %w", k.opts.Issuer, err)
			}
		}
		return (*k.set.Load()).Keyfunc(token)
	})
	return key, err
}

func (k *issuerKeys) connect() error {
	if k.set.Load() != nil {
		return nil
	}
	address, err := k.address()
	if err != nil {
		return err
	}
	if u, err := url.Parse(address); err != nil || u.Scheme != "https" && !isLoopback(u.Host) {
		return fmt.Errorf("the key set's address %q is neither https nor loopback", address)
	}
	set, err := keyfunc.NewDefaultOverrideCtx(k.lifetime, []string{address}, keyfunc.Override{
		Client:            k.opts.Client,
		HTTPTimeout:       issuerTimeout,
		RefreshInterval:   k.opts.Refresh,
		RefreshUnknownKID: rate.NewLimiter(rate.Every(time.Second), 1),
		RateLimitWaitMax:  issuerTimeout,
	})
	if err != nil {
		return err
	}
	k.set.Store(&set)
	return nil
}

func (k *issuerKeys) address() (string, error) {
	if k.opts.JWKSURL != "" {
		return k.opts.JWKSURL, nil
	}
	ctx, cancel := context.WithTimeout(k.lifetime, issuerTimeout)
	defer cancel()
	metadata, err := auth.GetAuthServerMetadata(ctx, strings.TrimSuffix(k.opts.Issuer, "/"), k.opts.Client)
	if err != nil {
		return "", err
	}
	if metadata == nil || metadata.JWKSURI == "" {
		return "", errors.New("it publishes no metadata with a jwks_uri; set JWTOptions.JWKSURL")
	}
	return metadata.JWKSURI, nil
}
