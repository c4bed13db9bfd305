package mcpadapter_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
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

func (k *signingKey) published(more object) object {
	encode := base64.RawURLEncoding.EncodeToString
	point, _ := k.PublicKey.Bytes()
	fields := object{"kty": "EC", "crv": "P-256", "kid": k.id, "x": encode(point[1:33]), "y": encode(point[33:])}
	maps.Copy(fields, more)
	return fields
}

func keySet(keys ...object) string {
	text, _ := json.Marshal(object{"keys": keys})
	return string(text)
}

// A provider publishes metadata and one key.
type provider struct {
	issuer  string
	key     atomic.Pointer[signingKey]
	fetches atomic.Int32
	down    atomic.Bool
	// keySet, if set, is served in the place of the key.
	keySet atomic.Pointer[string]
	// pageAt is a path that answers with HTML, as a single-page app does at any.
	pageAt string
}

func newProvider(t testing.TB, issuerPath, metadataPath string) *provider {
	t.Helper()
	p := &provider{}
	p.key.Store(newKey(t, "first"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		base := "http://" + r.Host
		switch {
		case r.URL.Path == p.pageAt:
			_, _ = io.WriteString(w, "<!doctype html>")
		case r.URL.Path == "/keys" && p.keySet.Load() != nil:
			p.fetches.Add(1)
			_, _ = io.WriteString(w, *p.keySet.Load())
		case p.down.Load():
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == metadataPath:
			_ = json.NewEncoder(w).Encode(object{
				"issuer": base + issuerPath, "jwks_uri": base + "/keys",
				"authorization_endpoint": base + "/authorize", "token_endpoint": base + "/token",
			})
		case r.URL.Path == "/keys":
			p.fetches.Add(1)
			_, _ = io.WriteString(w, keySet(p.key.Load().published(nil)))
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

func sign(t testing.TB, method jwt.SigningMethod, id string, key any, claims jwt.MapClaims, headers ...object) string {
	t.Helper()
	token := jwt.NewWithClaims(method, claims)
	token.Header["kid"] = id
	for _, more := range headers {
		maps.Copy(token.Header, more)
	}
	signed, err := token.SignedString(key)
	if err != nil {
		t.Fatal(err)
	}
	return signed
}

func (p *provider) token(t testing.TB, audience string, changes object, headers ...object) string {
	t.Helper()
	key := p.key.Load()
	return sign(t, jwt.SigningMethodES256, key.id, key.PrivateKey, p.claims(audience, changes), headers...)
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
		{"scope": "read", "aud": strings.Replace(a.url, "http", "HTTP", 1)},
		{"scope": "read", "nonce": "n", "typ": "Bearer"},
		{"scope": "read", "token_use": "access"},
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
		"not a JWT":       "opaque",
		"another key":     sign(t, jwt.SigningMethodES256, "first", newKey(t, "").PrivateKey, good),
		"unknown key":     sign(t, jwt.SigningMethodES256, "unknown", newKey(t, "").PrivateKey, good),
		"unsigned":        sign(t, jwt.SigningMethodNone, "first", jwt.UnsafeAllowNoneSignatureType, good),
		"HMAC":            sign(t, jwt.SigningMethodHS256, "first", public, good),
		"other issuer":    p.token(t, a.url, object{"iss": issuer}),
		"ID token":        p.token(t, "client-id", nil),
		"no audience":     p.token(t, a.url, object{"aud": nil}),
		"just expired":    p.token(t, a.url, object{"exp": time.Now().Add(-time.Second).Unix()}),
		"no expiry":       p.token(t, a.url, object{"exp": nil}),
		"zero expiry":     p.token(t, a.url, object{"exp": 0}),
		"not yet valid":   p.token(t, a.url, object{"nbf": time.Now().Add(time.Hour).Unix()}),
		"no subject":      p.token(t, a.url, object{"sub": nil}),
		"typed ID":        p.token(t, a.url, object{"typ": "ID"}),
		"used as ID":      p.token(t, a.url, object{"token_use": "id"}),
		"has a nonce":     p.token(t, a.url, object{"nonce": "n"}),
		"refresh":         p.token(t, a.url, object{"typ": "Refresh", "scope": "read"}),
		"assertion":       p.token(t, a.url, nil, object{"typ": "oauth-id-jag+jwt"}),
		"key-bound":       p.token(t, a.url, object{"cnf": object{"jkt": "x"}}, object{"typ": "at+jwt"}),
		"critical header": p.token(t, a.url, nil, object{"crit": []string{"exp"}}),
		"upper-case path": p.token(t, strings.ToUpper(a.url), nil),
		"subject number":  p.token(t, a.url, object{"sub": 1}),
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
	wantEqual(t, a.post(token, initialize).status, http.StatusServiceUnavailable)
	a.wantLogged("level=ERROR", "reading the keys of issuer")
	p.down.Store(false)
	wantEqual(t, a.post(token, initialize).status, http.StatusOK)
	p.down.Store(true)
	wantEqual(t, a.post(token, initialize).status, http.StatusOK)
}

func TestFetchingBacksOff(t *testing.T) {
	t.Parallel()
	p := newProvider(t, "", oauthMetadata)
	p.keySet.Store(new("down"))
	a := p.protect(t, mcpadapter.JWTOptions{})
	for range 50 {
		wantEqual(t, a.post(p.token(t, a.url, nil), initialize).status, http.StatusServiceUnavailable)
	}
	if fetches := p.fetches.Load(); fetches > 5 {
		t.Errorf("50 requests made %d fetches", fetches)
	}
}

func TestFaultyKeySetWipesNoKey(t *testing.T) {
	t.Parallel()
	bad := object{"kty": "RSA", "kid": "bad", "n": "!"}
	for name, set := range map[string]func(known *signingKey) string{
		"empty":       func(*signingKey) string { return keySet() },
		"an error":    func(*signingKey) string { return `{"error":"busy"}` },
		"a page":      func(*signingKey) string { return "<html>" },
		"one bad key": func(known *signingKey) string { return keySet(bad, object{"kty": 1}, known.published(nil)) },
		"itself garbled": func(known *signingKey) string {
			return keySet(known.published(object{"x": "!"}), newKey(t, "other").published(nil))
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProvider(t, "", oauthMetadata)
			a := p.protect(t, mcpadapter.JWTOptions{Refresh: 10 * time.Millisecond})
			wantEqual(t, a.post(p.token(t, a.url, nil), initialize).status, http.StatusOK)
			p.keySet.Store(new(set(p.key.Load())))
			seen := p.fetches.Load()
			eventually(t, func() bool { return p.fetches.Load() > seen+1 })
			wantEqual(t, a.post(p.token(t, a.url, nil), initialize).status, http.StatusOK)
		})
	}
}

func TestMadeUpKeyIDsDoNotLockOutANewKey(t *testing.T) {
	t.Parallel()
	p := newProvider(t, "", oauthMetadata)
	a := p.protect(t, mcpadapter.JWTOptions{})
	wantEqual(t, a.post(p.token(t, a.url, nil), initialize).status, http.StatusOK)
	p.key.Store(newKey(t, "second"))
	var done sync.WaitGroup
	for i := range 40 {
		forged := p.token(t, a.url, nil, object{"kid": fmt.Sprint(i)})
		done.Go(func() { wantEqual(t, a.post(forged, initialize).status, http.StatusUnauthorized) })
	}
	wantEqual(t, a.post(p.token(t, a.url, nil), initialize).status, http.StatusOK)
	if done.Wait(); p.fetches.Load() > 4 {
		t.Errorf("they made %d fetches", p.fetches.Load())
	}
}

func TestKeyForEncryptionVerifiesNothing(t *testing.T) {
	t.Parallel()
	for _, purpose := range []object{{"use": "enc"}, {"key_ops": []string{"encrypt"}}, {"alg": "ECDH-ES"}} {
		p := newProvider(t, "", oauthMetadata)
		p.keySet.Store(new(keySet(p.key.Load().published(purpose), newKey(t, "other").published(nil))))
		a := p.protect(t, mcpadapter.JWTOptions{})
		wantEqual(t, a.post(p.token(t, a.url, nil), initialize).status, http.StatusUnauthorized)
	}
}

// Its tokens name an application's id, and scopes without the prefix by which they are asked for.
func TestEntraID(t *testing.T) {
	const application = "6731de76-14a6-49ae-97bc-6eba6914391e"
	p := newProvider(t, "/tenant/v2.0", "/tenant/v2.0"+openID)
	p.keySet.Store(new(keySet(p.key.Load().published(object{"use": "sig", "x5t": "x", "x5c": []string{"x"}, "issuer": p.issuer}))))
	var prefix string
	a := start(t, func(cfg *config) {
		prefix = cfg.Resource + "/"
		cfg.Issuer, cfg.Verify = p.issuer, mcpadapter.JWTVerifier(t.Context(), mcpadapter.JWTOptions{Issuer: p.issuer})
		cfg.Audience, cfg.ScopePrefix, cfg.Scopes = application, prefix, bothScopes
	})
	reader := p.token(t, application, object{"scp": "read"})
	wantText(t, call(t, a.connect(stateless, reader, nil), "look", `{"id":1}`), `"ann"`)
	wantText(t, a.post(reader, callBody("remove")).header.Get("WWW-Authenticate"), `scope="`+prefix+"read "+prefix+`write"`)
	wantText(t, request(t, http.MethodGet, a.server.URL+mcpadapter.MetadataPath, "").body, `["`+prefix+`read","`+prefix+`write"]`)
	wantEqual(t, a.post(p.token(t, application, nil), initialize).status, http.StatusUnauthorized) // its ID token
	wantEqual(t, a.post(p.token(t, "another", object{"scp": "read"}), initialize).status, http.StatusUnauthorized)
}

const openID = "/.well-known/openid-configuration"

func TestKeyDiscovery(t *testing.T) {
	for issuerPath, metadataPath := range map[string]string{"": openID, "/": openID, "/realms/a": "/realms/a" + openID, "/b": oauthMetadata + "/b"} {
		p := newProvider(t, issuerPath, metadataPath)
		if metadataPath == openID {
			p.pageAt = oauthMetadata
		}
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
