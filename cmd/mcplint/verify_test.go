package main

import (
	"bufio"
	"encoding/json"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"
)

func TestVerifyReferenceApp(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	const app = "../../examples/trips"
	route := startReferenceApp(t, app)
	if got := requireExit(t, 2, "verify", "-C", app, route); strings.Count(got, "ok ") != 4 {
		t.Errorf("without a token, want four auth checks in\n%s", got)
	}
	t.Setenv("MCPLINT_TOKEN", signIn(t, route))
	for _, against := range []string{"source", "lock"} {
		got := requireExit(t, 0, "verify", "-C", app, "-against="+against, route)
		if strings.Count(got, "ok   tool ") != 9 || strings.Count(got, "\n") != 13 {
			t.Errorf("against the %s, want nine tools and four auth checks in\n%s", against, got)
		}
	}
}

// startReferenceApp serves the app on loopback until the test ends, and returns its MCP route.
func startReferenceApp(t *testing.T, app string) string {
	dir := t.TempDir()
	program := filepath.Join(dir, "trips-dev.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-C", app, "-o", program, "./cmd/trips-dev").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	server := exec.CommandContext(t.Context(), program, "-port=0", "-provider-port=0", "-db="+filepath.Join(dir, "db"))
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if route, ok := strings.CutPrefix(lines.Text(), "MCP route:"); ok {
			return strings.TrimSpace(route)
		}
	}
	t.Fatal("the app did not start")
	return ""
}

// signIn gets an access token from the app's development identity provider.
func signIn(t *testing.T, route string) string {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx := t.Context()
	resource, err := oauthex.GetProtectedResourceMetadata(ctx, strings.Replace(route, "/mcp", "/.well-known/oauth-protected-resource", 1), route, nil)
	check(err)
	response, err := http.Get(resource.AuthorizationServers[0] + "/.well-known/oauth-authorization-server")
	check(err)
	defer response.Body.Close()
	var provider oauthex.AuthServerMeta
	check(json.NewDecoder(response.Body).Decode(&provider))

	const callback = "http://127.0.0.1/callback" // never requested
	client, err := oauthex.RegisterClient(ctx, provider.RegistrationEndpoint, &oauthex.ClientRegistrationMetadata{RedirectURIs: []string{callback}}, nil)
	check(err)
	config := oauth2.Config{
		ClientID: client.ClientID, RedirectURL: callback, Scopes: resource.ScopesSupported,
		Endpoint: oauth2.Endpoint{AuthURL: provider.AuthorizationEndpoint, TokenURL: provider.TokenEndpoint, AuthStyle: oauth2.AuthStyleInParams},
	}
	verifier, forRoute := oauth2.GenerateVerifier(), oauth2.SetAuthURLParam("resource", route)
	browser := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	consent, err := browser.PostForm(config.AuthCodeURL("state", oauth2.S256ChallengeOption(verifier), forRoute), url.Values{"user": {"alice"}})
	check(err)
	defer consent.Body.Close()
	back, err := consent.Location()
	check(err)
	token, err := config.Exchange(ctx, back.Query().Get("code"), oauth2.VerifierOption(verifier), forRoute)
	check(err)
	return token.AccessToken
}
