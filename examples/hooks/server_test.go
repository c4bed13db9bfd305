package hooks_test

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.opentelemetry.io/otel/trace"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

const read capability.Permission = "notes:read"

type input struct {
	Text string `json:"text"`
}

var look = capability.Implement(
	capability.DefineContract[input, string]("look", capability.Spec{Description: "Look.", Permission: read, ReadOnly: true}),
	func(ctx context.Context, _ string, _ input) (string, error) {
		_, span := trace.SpanFromContext(ctx).TracerProvider().Tracer("notes").Start(ctx, "query")
		span.End()
		return "seen", nil
	})

// A server is a real route on loopback. Its tokens are "key-" and a user's name, and "guest" holds no permission.
type server struct {
	t   *testing.T
	url string
}

func serve(t *testing.T, hook capability.Hook) server {
	t.Helper()
	listening := httptest.NewUnstartedServer(nil)
	t.Cleanup(listening.Close)
	url := "http://" + listening.Listener.Addr().String() + "/mcp"
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[string]{
		Name: "notes", Version: "1.0.0", Resource: url, NoIssuer: true, Hook: hook, Logger: slog.New(slog.DiscardHandler),
		Verify: func(_ context.Context, token string) (capability.Claims, error) {
			if user, ok := strings.CutPrefix(token, "key-"); ok {
				return capability.Claims{Subject: user}, nil
			}
			return capability.Claims{}, errors.New("no such key")
		},
		Caller: func(_ context.Context, claims capability.Claims) (capability.Caller[string], error) {
			if claims.Subject == "guest" {
				return capability.Caller[string]{Viewer: claims.Subject, Grant: capability.FromPermissions()}, nil
			}
			return capability.Caller[string]{Viewer: claims.Subject, Grant: capability.FromPermissions(read)}, nil
		},
	}, mcpadapter.ToTool(look.Contract(), mcpadapter.Options{}, look.Run))
	if err != nil {
		t.Fatal(err)
	}
	listening.Config.Handler = handler
	listening.Start()
	return server{t, url}
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

// call returns what the official client sees: "ok", the code of a failed call, or "protocol error".
func (s server) call(user, tool string, text any) string {
	s.t.Helper()
	transport := &mcp.StreamableClientTransport{Endpoint: s.url, HTTPClient: &http.Client{Transport: bearer("key-" + user)}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(s.t.Context(), transport, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	defer session.Close()
	result, err := session.CallTool(s.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: map[string]any{"text": text}})
	if err != nil {
		return "protocol error"
	}
	if !result.IsError {
		return "ok"
	}
	var failure capability.Error
	if err := json.Unmarshal([]byte(result.Content[0].(*mcp.TextContent).Text), &failure); err != nil {
		s.t.Fatal(err)
	}
	return failure.Code
}

func (s server) callWithBadToken() {
	s.t.Helper()
	response, err := (&http.Client{Transport: bearer("wrong")}).Post(s.url, "application/json", strings.NewReader("{}"))
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusUnauthorized {
		s.t.Errorf("a bad token got %s", response.Status)
	}
}

func wantAll(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
