package devidp

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/oauth2"
)

// These tests call the handler in memory. The flow over HTTP is tested with the program.
const (
	issuer   = "http://127.0.0.1:8081"
	resource = "http://127.0.0.1:8080/mcp"
	callback = "http://127.0.0.1:9000/callback"
)

var verifier = oauth2.GenerateVerifier()

type fixture struct{ http.Handler }

func newFixture(t *testing.T) fixture {
	handler, err := New(t.Context(), Config{Issuer: issuer, Resources: []string{resource}, Users: []string{"alice"}})
	if err != nil {
		t.Fatal(err)
	}
	return fixture{handler}
}

func (f fixture) send(method, target, body string, header ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, target, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if header != nil {
		request.Header.Set(header[0], header[1])
	}
	response := httptest.NewRecorder()
	f.ServeHTTP(response, request)
	return response
}

// form returns a good request for either endpoint, with the given names and values changed.
func form(changes ...string) string {
	fields := url.Values{
		"client_id": {ClientID("<b>Agent</b>", callback)}, "redirect_uri": {callback}, "resource": {resource},
		"response_type": {"code"}, "scope": {"trips:read"}, "user": {"alice"},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(verifier)}, "code_challenge_method": {"S256"},
		"grant_type": {"authorization_code"}, "code_verifier": {verifier},
	}
	for i := 0; i < len(changes); i += 2 {
		fields.Set(changes[i], changes[i+1])
	}
	return fields.Encode()
}

// authorize returns the query of the redirect, which is empty if there was none.
func (f fixture) authorize(changes ...string) url.Values {
	_, query, _ := strings.Cut(f.send(http.MethodPost, issuer+"/authorize", form(changes...)).Header().Get("Location"), "?")
	answer, _ := url.ParseQuery(query)
	return answer
}

func (f fixture) exchange(t *testing.T, changes ...string) (claims jwt.MapClaims, errorCode string) {
	t.Helper()
	var answer struct {
		Token string `json:"access_token"`
		Error string `json:"error"`
	}
	if err := json.NewDecoder(f.send(http.MethodPost, issuer+"/token", form(changes...)).Body).Decode(&answer); err != nil {
		t.Fatal(err)
	}
	if answer.Token != "" {
		if _, _, err := jwt.NewParser().ParseUnverified(answer.Token, &claims); err != nil {
			t.Fatal(err)
		}
	}
	return claims, answer.Error
}

func TestACodeGivesOneTokenForWhatWasAgreed(t *testing.T) {
	f := newFixture(t)
	code := f.authorize().Get("code")
	claims, _ := f.exchange(t, "code", code, "scope", "trips:write")
	if claims["sub"] != "alice" || claims["aud"] != resource || claims["scope"] != "trips:read" {
		t.Errorf("the token says %v", claims)
	}
	if _, got := f.exchange(t, "code", code); got != "invalid_grant" {
		t.Errorf("a second use of the code gave %q", got)
	}
	if claims, _ := f.exchange(t, "code", f.authorize("resource", "").Get("code")); claims["aud"] != issuer {
		t.Errorf("with no resource agreed, the token says %v", claims)
	}
}

func TestAuthorizeRefuses(t *testing.T) {
	f := newFixture(t)
	for _, c := range []struct{ name, value, want string }{
		{"user", "mallory", "access_denied"},
		{"resource", "http://127.0.0.1:1/mcp", "invalid_target"},
		{"code_challenge", "", "invalid_request"},
		{"code_challenge_method", "plain", "invalid_request"},
		{"response_type", "token", "unauthorized_client"},
		// These must not redirect at all.
		{"client_id", "unknown", ""},
		{"redirect_uri", callback + "/other", ""},
		{"redirect_uri", "", ""},
	} {
		if got := f.authorize(c.name, c.value); got.Has("code") || got.Get("error") != c.want {
			t.Errorf("%s=%s gave %v, want the error %q", c.name, c.value, got, c.want)
		}
	}
	if !f.authorize("redirect_uri", "http://127.0.0.1:9001/callback").Has("code") {
		t.Error("another loopback port was refused")
	}
}

func TestTokenRefuses(t *testing.T) {
	f := newFixture(t)
	for _, c := range []struct{ name, value, want string }{
		{"code_verifier", oauth2.GenerateVerifier(), "invalid_grant"},
		{"code_verifier", "", "invalid_request"},
		{"client_id", ClientID("Other", callback), "invalid_grant"},
		{"redirect_uri", callback + "/other", "invalid_grant"},
		{"resource", "http://127.0.0.1:1/mcp", "invalid_target"},
		{"grant_type", "client_credentials", "unsupported_grant_type"},
	} {
		if claims, got := f.exchange(t, "code", f.authorize().Get("code"), c.name, c.value); claims != nil || got != c.want {
			t.Errorf("%s=%s gave %v, %q; want the error %q", c.name, c.value, claims, got, c.want)
		}
	}
}

func TestRegister(t *testing.T) {
	f := newFixture(t)
	for body, want := range map[string]int{
		`{"redirect_uris": ["http://localhost/cb", "https://client.example/cb", "editor://oauth/cb"]}`: http.StatusCreated,

		`{"redirect_uris": ["http://client.example/cb"]}`: http.StatusBadRequest,
		`{"redirect_uris": ["javascript://x/%0aalert"]}`:  http.StatusBadRequest,
		`{}`:       http.StatusBadRequest,
		`not JSON`: http.StatusBadRequest,
	} {
		if got := f.send(http.MethodPost, issuer+"/register", body); got.Code != want {
			t.Errorf("%s gave %d %s", body, got.Code, got.Body)
		}
	}
}

func TestSigningInTakesAClickOnThePage(t *testing.T) {
	f := newFixture(t)
	page := f.send(http.MethodGet, issuer+"/authorize?"+form(), "")
	if page.Code != http.StatusOK || !strings.Contains(page.Body.String(), "&lt;b&gt;Agent") {
		t.Errorf("a link that names a user gave %d %s", page.Code, page.Body)
	}
	if got := f.send(http.MethodPost, issuer+"/authorize", form(), "Sec-Fetch-Site", "cross-site"); got.Code != http.StatusForbidden {
		t.Errorf("a form on another site gave %d", got.Code)
	}
}

func TestItStaysOnLoopback(t *testing.T) {
	if _, err := New(t.Context(), Config{Issuer: "https://login.example"}); err == nil {
		t.Error("a public issuer was accepted")
	}
	if got := newFixture(t).send(http.MethodGet, "http://rebound.example:8081/keys", ""); got.Code != http.StatusMisdirectedRequest {
		t.Errorf("another host name gave %d", got.Code)
	}
}
