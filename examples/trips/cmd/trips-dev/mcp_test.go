package main

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

type args = map[string]any

// agent is the official client with a user beside it. It starts with only the route's URL.
type agent struct {
	user      string
	protocol  string // the newest if empty
	onlyScope string // if set, the one scope that its first sign-in asks for
	approve   bool

	t         *testing.T
	oauth     *auth.AuthorizationCodeHandler
	session   *mcp.ClientSession
	signIns   []string // the scope of each
	questions []string
}

func connect(t *testing.T, base string, a *agent) *agent {
	t.Helper()
	const callback = "http://127.0.0.1/callback" // never requested: the redirect is read, not followed
	b := newBrowser(t, base)
	b.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

	var err error
	a.t = t
	a.oauth, err = auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{
			Metadata: &oauthex.ClientRegistrationMetadata{ClientName: "Test agent", RedirectURIs: []string{callback}},
		},
		ScopeFilter: func(offered []string) []string {
			if a.onlyScope != "" && len(a.signIns) == 0 {
				return []string{a.onlyScope}
			}
			return offered
		},
		AuthorizationCodeFetcher: func(_ context.Context, in *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
			consent := b.get(in.URL).want(t, http.StatusOK, "Test agent")
			scopes := strings.Fields(consent.url.Query().Get("scope"))
			a.signIns = append(a.signIns, strings.Join(slices.Sorted(slices.Values(scopes)), " "))
			back, err := consent.url.Parse(b.post(in.URL, "user", a.user).header.Get("Location"))
			if err != nil {
				return nil, err
			}
			answer := back.Query()
			return &auth.AuthorizationResult{Code: answer.Get("code"), State: answer.Get("state"), Iss: answer.Get("iss")}, nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "0"}, &mcp.ClientOptions{
		ElicitationHandler: func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			a.questions = append(a.questions, request.Params.Message)
			if !a.approve {
				return &mcp.ElicitResult{Action: "decline"}, nil
			}
			return &mcp.ElicitResult{Action: "accept", Content: args{"approve": true}}, nil
		},
	})
	a.session, err = client.Connect(t.Context(),
		&mcp.StreamableClientTransport{Endpoint: base + "/mcp", OAuthHandler: a.oauth},
		&mcp.ClientSessionOptions{ProtocolVersion: a.protocol})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// call checks the error code, which is "" for success, and returns the result.
func call[T any](a *agent, tool string, arguments args, wantCode string) (view T) {
	a.t.Helper()
	result, err := a.session.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		a.t.Fatalf("%s: %v", tool, err)
	}
	text := []byte(result.Content[0].(*mcp.TextContent).Text)
	var failure struct{ Code string }
	if json.Unmarshal(text, &failure) != nil || failure.Code != wantCode || json.Unmarshal(text, &view) != nil {
		a.t.Fatalf("%s returned %s, want code %q", tool, text, wantCode)
	}
	return view
}

func TestAnAgentSignsInListsCallsAndIsApproved(t *testing.T) {
	for _, protocol := range []string{"2025-11-25", "2026-07-28"} {
		t.Run(protocol, func(t *testing.T) {
			base := start(t)
			alice := connect(t, base, &agent{user: "alice", protocol: protocol})
			defer alice.session.Close()
			if got := alice.session.InitializeResult().ProtocolVersion; got != protocol {
				t.Errorf("the protocol is %s", got)
			}
			if listing, err := alice.session.ListTools(t.Context(), nil); err != nil || len(listing.Tools) != 9 {
				t.Fatalf("want nine tools, got %+v, %v", listing, err)
			}

			trip := call[trips.Trip](alice, "create_trip", args{"title": "Lisbon"}, "")
			item := call[trips.Item](alice, "add_item", args{"trip_id": trip.ID, "kind": "travel", "title": "Night train"}, "")
			call[args](alice, "read_maps_link", args{"link": "geo:38.7,-9.1"}, "")
			removal := args{"trip_id": trip.ID, "item_id": item.ID, "title": item.Title}

			bob := connect(t, base, &agent{user: "bob", protocol: protocol, approve: true})
			defer bob.session.Close()
			call[args](bob, "remove_item", removal, "not_found")

			web := signIn(t, base, "alice")
			call[args](alice, "remove_item", removal, "approval_denied")
			web.get("/trips/"+trip.ID).want(t, http.StatusOK, "Night train")
			alice.approve = true
			call[args](alice, "remove_item", removal, "")
			web.get("/trips/"+trip.ID).want(t, http.StatusOK, "No items yet")

			if len(alice.questions) != 2 || !strings.Contains(alice.questions[1], "Night train") {
				t.Errorf("the user was asked %q", alice.questions)
			}
		})
	}
}

func TestAReadTokenMustStepUpToWrite(t *testing.T) {
	alice := connect(t, start(t), &agent{user: "alice", onlyScope: "trips:read"})
	defer alice.session.Close()
	call[args](alice, "list_trips", args{}, "")
	if want := []string{"trips:read"}; !slices.Equal(alice.signIns, want) {
		t.Errorf("reading took sign-ins for %q, want %q", alice.signIns, want)
	}
	call[args](alice, "create_trip", args{"title": "Lisbon"}, "")
	if want := []string{"trips:read", "trips:read trips:write"}; !slices.Equal(alice.signIns, want) {
		t.Errorf("writing took sign-ins for %q, want %q", alice.signIns, want)
	}
}

func TestCookiesAndTokensDoNotStandInForEachOther(t *testing.T) {
	base := start(t)
	refused := signIn(t, base, "alice").post("/mcp").want(t, http.StatusUnauthorized)
	if challenge := refused.header.Get("WWW-Authenticate"); !strings.Contains(challenge, "resource_metadata=") {
		t.Errorf("the challenge is %q", challenge)
	}

	alice := connect(t, base, &agent{user: "alice"})
	defer alice.session.Close()
	source, err := alice.oauth.TokenSource(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	token, err := source.Token()
	if err != nil {
		t.Fatal(err)
	}
	newBrowser(t, base).get("/", "Authorization", "Bearer "+token.AccessToken).want(t, http.StatusOK, signInLink)
}
