package mcpadapter_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/mcplint/mcplint/mcpadapter"
)

type signingKey struct {
	id string
	*ecdsa.PrivateKey
}

func newKey(t testing.TB, id string) *signingKey {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	return &signingKey{id, key}
}

// A provider publishes metadata and one key.
type provider struct {
	issuer  string
	key     atomic.Pointer[signingKey]
	fetches atomic.Int32
	down    atomic.Bool
}

func newProvider(t testing.TB, issuerPath, metadataPath string) *provider {
	t.Helper()
	p := &provider{}
	p.key.Store(newKey(t, "first"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		base := "http://" + r.Host
		switch {
		case p.down.Load():
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == metadataPath:
			_ = json.NewEncoder(w).Encode(object{
				"issuer": base + issuerPath, "jwks_uri": base + "/keys", "code_challenge_methods_supported": []string{"S256"},
				"authorization_endpoint": base + "/authorize", "token_endpoint": base + "/token",
			})
		case r.URL.Path == "/keys":
			p.fetches.Add(1)
			key, encode := p.key.Load(), base64.RawURLEncoding.EncodeToString
			point, _ := key.PublicKey.Bytes()
			_ = json.NewEncoder(w).Encode(object{"keys": []object{{"kty": "EC", "crv": "P-256", "kid": key.id, "x": encode(point[1:33]), "y": encode(point[33:])}}})
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	p.issuer = server.URL + issuerPath
	return p
}

const oauthMetadata = "/.well-known/oauth-authorization-server"

// claims returns good claims with changes, where nil removes a claim.
func (p *provider) claims(audience string, changes object) jwt.MapClaims {
	claims := jwt.MapClaims{"iss": p.issuer, "sub": "ann", "aud": audience, "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(claims, changes)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	return claims
}

func sign(t testing.TB, method jwt.SigningMethod, id string, key any, claims jwt.MapClaims) string {
	t.Helper()
	token := jwt.NewWithClaims(method, claims)
	token.Header["kid"] = id
	signed, err := token.SignedString(key)
	if err != nil {
		t.Fatal(err)
	}
	return signed
}

func (p *provider) token(t testing.TB, audience string, changes object) string {
	t.Helper()
	key := p.key.Load()
	return sign(t, jwt.SigningMethodES256, key.id, key.PrivateKey, p.claims(audience, changes))
}

func (p *provider) protect(t *testing.T, opts mcpadapter.JWTOptions) *app {
	opts.Issuer = p.issuer
	return start(t, func(cfg *config) {
		cfg.Issuer, cfg.Verify, cfg.Scopes = p.issuer, mcpadapter.JWTVerifier(t.Context(), opts), bothScopes
	})
}

func TestJWTIsAccepted(t *testing.T) {
	p := newProvider(t, "", oauthMetadata)
	a := p.protect(t, mcpadapter.JWTOptions{})
	for _, changes := range []object{
		{"scope": "openid read"},
		{"scp": []string{"openid", "read"}},
		{"scp": "read", "aud": []string{"other", a.url + "/"}},
		{"scope": "read", "nbf": time.Now().Add(10 * time.Second).Unix()},
	} {
		wantText(t, call(t, a.connect(stateless, p.token(t, a.url, changes), nil), "look", `{"id":1}`), `"ann"`)
	}
	wantEqual(t, p.fetches.Load(), 1)
}

func TestJWTIsRefused(t *testing.T) {
	p := newProvider(t, "", oauthMetadata)
	a := p.protect(t, mcpadapter.JWTOptions{})
	good := p.claims(a.url, nil)
	public, _ := p.key.Load().PublicKey.Bytes()
	for name, token := range map[string]string{
		"not a JWT":      "opaque",
		"another key":    sign(t, jwt.SigningMethodES256, "first", newKey(t, "").PrivateKey, good),
		"unknown key":    sign(t, jwt.SigningMethodES256, "unknown", newKey(t, "").PrivateKey, good),
		"unsigned":       sign(t, jwt.SigningMethodNone, "first", jwt.UnsafeAllowNoneSignatureType, good),
		"HMAC":           sign(t, jwt.SigningMethodHS256, "first", public, good),
		"other issuer":   p.token(t, a.url, object{"iss": issuer}),
		"ID token":       p.token(t, "client-id", nil),
		"no audience":    p.token(t, a.url, object{"aud": nil}),
		"just expired":   p.token(t, a.url, object{"exp": time.Now().Add(-time.Second).Unix()}),
		"no expiry":      p.token(t, a.url, object{"exp": nil}),
		"zero expiry":    p.token(t, a.url, object{"exp": 0}),
		"not yet valid":  p.token(t, a.url, object{"nbf": time.Now().Add(time.Hour).Unix()}),
		"no subject":     p.token(t, a.url, object{"sub": nil}),
		"subject number": p.token(t, a.url, object{"sub": 1}),
	} {
		if got := a.post(token, initialize).status; got != http.StatusUnauthorized {
			t.Errorf("%s: status %d", name, got)
		}
	}
	a.wantLogged("token is malformed", "invalid issuer", "its audience [] does not name") // as docs/identity-provider.md quotes them
	wantNoText(t, a.log.String(), "panicked")
}

func TestKeyRotation(t *testing.T) {
	p := newProvider(t, "", oauthMetadata)
	a := p.protect(t, mcpadapter.JWTOptions{})
	old := p.token(t, a.url, nil)
	wantEqual(t, a.post(old, initialize).status, http.StatusOK)

	p.key.Store(newKey(t, "second"))
	fresh := p.token(t, a.url, nil)
	var done sync.WaitGroup
	for range 30 {
		done.Go(func() { wantEqual(t, a.post(fresh, initialize).status, http.StatusOK) })
	}
	done.Wait()
	wantEqual(t, p.fetches.Load(), 2)
	wantEqual(t, a.post(old, initialize).status, http.StatusUnauthorized)
}

func TestWithdrawnKeyStopsWorking(t *testing.T) {
	p := newProvider(t, "", oauthMetadata)
	a := p.protect(t, mcpadapter.JWTOptions{Refresh: 20 * time.Millisecond})
	old := p.token(t, a.url, nil)
	wantEqual(t, a.post(old, initialize).status, http.StatusOK)
	p.key.Store(newKey(t, "second"))
	eventually(t, func() bool { return a.post(old, initialize).status == http.StatusUnauthorized })
}

func TestIssuerMayBeDown(t *testing.T) {
	p := newProvider(t, "", oauthMetadata)
	p.down.Store(true)
	a := p.protect(t, mcpadapter.JWTOptions{})
	token := p.token(t, a.url, nil)
	wantEqual(t, a.post(token, initialize).status, http.StatusUnauthorized)
	a.wantLogged("reading the keys of issuer")
	p.down.Store(false)
	wantEqual(t, a.post(token, initialize).status, http.StatusOK)
	p.down.Store(true)
	wantEqual(t, a.post(token, initialize).status, http.StatusOK)
}

func TestKeyDiscovery(t *testing.T) {
	const openID = "/.well-known/openid-configuration"
	for issuerPath, metadataPath := range map[string]string{"": openID, "/": openID, "/realms/a": "/realms/a" + openID, "/b": oauthMetadata + "/b"} {
		p := newProvider(t, issuerPath, metadataPath)
		a := p.protect(t, mcpadapter.JWTOptions{})
		wantEqual(t, a.post(p.token(t, a.url, nil), initialize).status, http.StatusOK)
	}

	p := newProvider(t, "", "no metadata")
	noNetwork := &http.Client{Transport: http.NewFileTransport(http.Dir(t.TempDir()))}
	for want, opts := range map[string]mcpadapter.JWTOptions{
		"<nil>":                      {JWKSURL: p.issuer + "/keys"},
		"set JWTOptions.JWKSURL":     {},
		"neither https nor loopback": {JWKSURL: "http://issuer.test/keys", Client: noNetwork},
	} {
		opts.Issuer = p.issuer
		_, err := mcpadapter.JWTVerifier(t.Context(), opts)(t.Context(), p.token(t, "a", nil))
		wantText(t, fmt.Sprint(err), want)
	}
}
