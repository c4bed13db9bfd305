package mcpadapter_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

func (a *app) challenge(rest string) string {
	return `Bearer resource_metadata="` + a.server.URL + `/.well-known/oauth-protected-resource/mcp"` + rest
}

func TestNoTokenIsChallenged(t *testing.T) {
	a := start(t, func(cfg *config) { cfg.Scopes = bothScopes })
	for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodDelete, http.MethodOptions} {
		for _, header := range []string{"", "Bearer", "Basic " + token("ann"), "Bearer a b"} {
			got := request(t, method, a.url+"?access_token="+token("ann"), initialize, "Authorization", header)
			wantEqual(t, got.status, http.StatusUnauthorized)
			wantEqual(t, got.header.Get("WWW-Authenticate"), a.challenge(`, scope="read write"`))
		}
	}
	wantEqual(t, request(t, http.MethodPost, a.url, initialize, "Authorization", "bearer "+token("ann")).status, http.StatusOK)
}

// The faults appear in the middle of a session, under a verifier of the app's
// that checks none of them.
func TestClaimsAreCheckedOnEveryRequest(t *testing.T) {
	faults := map[string]struct {
		spoil  func(*mcpadapter.Claims)
		logged string
	}{
		"other-issuer":    {func(c *mcpadapter.Claims) { c.Issuer += "/x" }, "its issuer is"},
		"no-audience":     {func(c *mcpadapter.Claims) { c.Audience = nil }, "its audience []"},
		"longer-audience": {func(c *mcpadapter.Claims) { c.Audience[0] += "-admin" }, "mcp-admin"},
		"expired":         {func(c *mcpadapter.Claims) { c.Expiry = time.Now().Add(-time.Second) }, "expired"},
		"no-expiry":       {func(c *mcpadapter.Claims) { c.Expiry = time.Time{} }, "no expiry"},
		"no-subject":      {func(c *mcpadapter.Claims) { c.Subject = "" }, "no subject"},
	}
	a := start(t, func(cfg *config) {
		verify := cfg.Verify
		cfg.Verify = func(ctx context.Context, token string) (mcpadapter.Claims, error) {
			claims, err := verify(ctx, token)
			for _, name := range claims.Scopes {
				faults[name].spoil(&claims)
			}
			return claims, err
		}
	})
	session := a.openSession(token("ann"))
	refused := func(token string) {
		t.Helper()
		for _, headers := range [][]string{session, {"Mcp-Protocol-Version", stateless}} {
			got := a.post(token, callBody("look"), headers...)
			wantEqual(t, got.status, http.StatusUnauthorized)
			wantEqual(t, got.header.Get("WWW-Authenticate"), a.challenge(`, error="invalid_token"`))
			wantText(t, got.body, `"detail":"The token is not valid here (invalid_token)."`)
		}
		wantNoText(t, a.log.String(), token)
	}
	for name, fault := range faults {
		refused(token("ann", name))
		a.wantLogged(fault.logged)
	}
	refused("made-up")
	a.wantLogged("[token] is forged")
	wantEqual(t, a.callers.Load(), 0)
	wantText(t, a.post(token("ann"), callBody("look"), session...).body, `"viewer":"ann"`)
}

func TestMetadata(t *testing.T) {
	a := start(t, func(cfg *config) { cfg.Scopes = bothScopes })
	for _, path := range mcpadapter.PublicPaths("/mcp")[1:] {
		got := request(t, http.MethodGet, a.server.URL+path, "")
		wantText(t, got.body, `"resource":"`+a.url+`"`, `"authorization_servers":["`+issuer+`"]`, `"scopes_supported":["read","write"]`)
	}
	for _, path := range []string{"/", "/mcp-admin", "/mcp/x", mcpadapter.MetadataPath + "/other"} {
		wantEqual(t, request(t, http.MethodGet, a.server.URL+path, "").status, http.StatusNotFound)
	}
	wantEqual(t, fmt.Sprint(mcpadapter.PublicPaths("/")), "[/ "+mcpadapter.MetadataPath+"]")
}

func TestUnsetAuthRefusesEveryCall(t *testing.T) {
	for field, unset := range map[string]func(*config){
		"Config.Resource": func(cfg *config) { cfg.Resource = "" },
		"Config.Issuer":   func(cfg *config) { cfg.Issuer = "" },
		"Config.Verify":   func(cfg *config) { cfg.Verify = nil },
		"Config.Caller":   func(cfg *config) { cfg.Caller = nil },
		`"Config.Resource, Config.Issuer, Config.Verify, Config.Caller"`: func(cfg *config) { *cfg = config{Logger: cfg.Logger} },
	} {
		a := start(t, unset)
		a.wantLogged("level=ERROR", "missing="+field)
		wantEqual(t, a.post(token("ann"), initialize).status, http.StatusUnauthorized)
		wantEqual(t, a.post(token("ann"), callBody("look"), "Mcp-Protocol-Version", stateless).status, http.StatusUnauthorized)
	}
}

func TestMissingScopeIsChallenged(t *testing.T) {
	secret := readSpec
	secret.Permission = write
	a := start(t, func(cfg *config) { cfg.Scopes, cfg.RequiredScopes = bothScopes, []string{"mcp"} },
		newResource("things://{id}", secret, look))
	session := a.openSession(token("ann", "mcp"))
	for _, tc := range []struct{ token, body, wanted string }{
		{token("ann"), initialize, "mcp"},
		{token("ann", "write"), callBody("look"), "mcp write"},
		{token("ann"), callBody("look"), "mcp read"},
		{token("ann", "mcp", "read", `un"known`), callBody("remove"), "mcp read write"},
		{token("ann", "mcp"), " [" + callBody("look") + "," + callBody("remove") + "]", "mcp read write"},
		{token("ann", "mcp"), `{"jsonrpc":"2.0","id":3,"method":"resources/read","params":{"uri":"things://1"}}`, "mcp write"},
	} {
		for _, headers := range [][]string{session, {"Mcp-Protocol-Version", stateless}} {
			got := a.post(tc.token, tc.body, headers...)
			wantEqual(t, got.status, http.StatusForbidden)
			wantEqual(t, got.header.Get("WWW-Authenticate"), a.challenge(`, error="insufficient_scope", scope="`+tc.wanted+`"`))
		}
	}
	wantEqual(t, a.callers.Load(), 0)
	wantEqual(t, a.post("made-up", initialize).header.Get("WWW-Authenticate"), a.challenge(`, error="invalid_token", scope="mcp"`))
}

func TestScopeOnlyNarrows(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		public := readSpec
		public.Permission = capability.Public
		a := start(t, func(cfg *config) { cfg.Scopes = bothScopes }, newTool("about", public, look))
		wantText(t, call(t, a.connect(version, token("ann"), nil), "about", `{"id":1}`), `"ann"`)
		wantText(t, call(t, a.connect(version, token("ann", "read"), nil), "look", `{"id":1}`), `"ann"`)
		wantText(t, call(t, a.connect(version, token("ann", "read"), approving()), "remove", `{"id":1}`), "Forbidden")
		wantText(t, call(t, a.connect(version, token("reader", "write"), approving()), "remove", `{"id":1}`), code("forbidden"))
		a.wantRemoved(0)
		wantText(t, call(t, a.connect(version, token("ann", "write"), approving()), "remove", `{"id":1}`), `"ann"`)
	})
}

// The read-ahead takes "NAME" for "name" and the SDK does not, so only the
// narrowed grant stands between this request and the tool.
func TestScopeHoldsWhereTheReadAheadIsMisled(t *testing.T) {
	a := start(t, func(cfg *config) { cfg.Scopes = bothScopes })
	body := strings.Replace(callBody("remove"), `"arguments"`, `"NAME":"look","arguments"`, 1)
	wantText(t, a.post(token("ann", "read"), body, a.openSession(token("ann"))...).body, `\"code\":\"forbidden\"`)
}

func TestOversizedRequestIsRefused(t *testing.T) {
	a := start(t, func(cfg *config) { cfg.Scopes = bothScopes })
	body := strings.Repeat(" ", 4<<20) + initialize
	for _, scope := range []string{"read", "write"} { // with and without the read-ahead
		wantEqual(t, a.post(token("ann", scope), body).status, http.StatusRequestEntityTooLarge)
	}
}

func TestCallerFailuresRefuse(t *testing.T) {
	a := start(t, func(cfg *config) {
		cfg.Caller = func(_ context.Context, claims mcpadapter.Claims) (caller, error) {
			full := caller{Grant: capability.FromPermissions(read, write)}
			switch claims.Subject {
			case "stranger":
				return full, capability.ErrForbidden
			case "unlucky":
				return full, errors.New("users table is locked")
			case "no-approval":
				return full, nil
			}
			return caller{}, nil
		}
	})
	for user, want := range map[string]string{"stranger": "forbidden", "unlucky": "internal", "no-approval": "approval_denied", "no-grant": "forbidden"} {
		wantText(t, call(t, a.connect(stateless, token(user), approving()), "remove", `{"id":1}`), code(want))
	}
	a.wantRemoved(0)
	a.wantLogged("users table is locked")
}

func TestHandlerCannotReachTheToken(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		contract := capability.DefineContract[none, []string]("dump", readSpec)
		a := start(t, nil, mcpadapter.ToTool(contract, mcpadapter.Options{}, func(ctx context.Context, c caller, _ none) ([]string, error) {
			return []string{fmt.Sprintf("%v %#v %+v %+v", ctx, ctx, c, c.Grant), fmt.Sprint("info ", auth.TokenInfoFromContext(ctx))}, nil
		}))
		got := call(t, a.connect(version, token("ann"), nil), "dump", `{}`)
		wantText(t, got, "Viewer:ann", `info \u003cnil\u003e`)
		wantNoText(t, got, "secret")
	})
}

func TestVerifierThatCannotAnswerSignsNobodyOut(t *testing.T) {
	_, refusedConnection := new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:0")
	for name, fail := range map[string]func(token string) error{
		"says so":   func(string) error { return fmt.Errorf("the database: %w", capability.ErrUnavailable) },
		"network":   func(string) error { return refusedConnection },
		"times out": func(string) error { return context.DeadlineExceeded },
		"panics":    func(token string) error { panic(token) },
	} {
		t.Run(name, func(t *testing.T) {
			a := start(t, func(cfg *config) {
				cfg.Verify = func(_ context.Context, token string) (mcpadapter.Claims, error) {
					return mcpadapter.Claims{}, fail(token)
				}
			})
			got := a.post(token("ann"), initialize)
			wantEqual(t, got.status, http.StatusServiceUnavailable)
			wantEqual(t, got.header.Get("WWW-Authenticate"), "")
			a.wantLogged(`level=ERROR msg="mcpadapter: token could not be checked"`)
			wantNoText(t, a.log.String(), token("ann"))
		})
	}
}

func TestOwnKeysNeedNoIssuer(t *testing.T) {
	keys := map[string]mcpadapter.Claims{
		"good":      {Subject: "ann"},
		"expired":   {Subject: "ann", Expiry: time.Now().Add(-time.Second)},
		"elsewhere": {Subject: "ann", Audience: []string{"https://other.test"}},
	}
	a := start(t, func(cfg *config) {
		cfg.Issuer, cfg.NoIssuer = "", true
		cfg.Verify = func(_ context.Context, key string) (mcpadapter.Claims, error) { return keys[key], nil }
	})
	bothGenerations(t, func(t *testing.T, version string) {
		wantText(t, call(t, a.connect(version, "good", nil), "look", `{"id":1}`), `"viewer":"ann"`)
	})
	for _, key := range []string{"expired", "elsewhere", "unknown"} {
		wantEqual(t, a.post(key, initialize).header.Get("WWW-Authenticate"), `Bearer error="invalid_token"`)
	}
	wantEqual(t, request(t, http.MethodGet, a.server.URL+mcpadapter.MetadataPath, "").status, http.StatusNotFound)
}

func TestBodyLimitIsASetting(t *testing.T) {
	for _, scopes := range []map[string][]capability.Permission{nil, bothScopes} {
		a := start(t, func(cfg *config) { cfg.MaxBodyBytes, cfg.Scopes = 500, scopes })
		wantEqual(t, a.post(token("ann", "read"), initialize).status, http.StatusOK)
		wantEqual(t, a.post(token("ann", "read"), initialize+strings.Repeat(" ", 500)).status, http.StatusRequestEntityTooLarge)
	}
}
