package mcpadapter_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

// This file is the app and the clients that the tests share.

const (
	issuer = "https://issuer.test"

	read  capability.Permission = "things:read"
	write capability.Permission = "things:write"

	stateless   = "2026-07-28"
	withSession = "2025-11-25"
)

type (
	tool   = mcpadapter.Tool[string]
	config = mcpadapter.Config[string]
	caller = capability.Caller[string]
	object = map[string]any
	none   struct{}

	thing struct {
		ID   int64  `json:"id"`
		Note string `json:"note,omitempty"`
	}
	seen struct {
		Viewer string `json:"viewer"`
		ID     int64  `json:"id"`
	}
)

var (
	readSpec   = capability.Spec{Description: "Read a thing.", Permission: read, ReadOnly: true}
	removeSpec = capability.Spec{Description: "Remove a thing.", Permission: write, Destructive: true, NeedsApproval: true}
	bothScopes = map[string][]capability.Permission{"read": {read}, "write": {read, write}}
)

func implement[In, Out any](name string, spec capability.Spec, f func(context.Context, string, In) (Out, error)) capability.Capability[string, In, Out] {
	return capability.Implement(capability.DefineContract[In, Out](name, spec), f)
}

func newTool[In, Out any](name string, spec capability.Spec, f func(context.Context, string, In) (Out, error)) tool {
	c := implement(name, spec, f)
	return mcpadapter.ToTool(c.Contract(), mcpadapter.Options{}, c.Run)
}

func newResource[In, Out any](template string, spec capability.Spec, f func(context.Context, string, In) (Out, error)) tool {
	c := implement("thing", spec, f)
	return mcpadapter.ToResource(c.Contract(), mcpadapter.ResourceOptions{URITemplate: template}, c.Run)
}

func look(_ context.Context, viewer string, in thing) (seen, error) { return seen{viewer, in.ID}, nil }

func echo[T any](_ context.Context, _ string, in T) (T, error) { return in, nil }

type app struct {
	t       *testing.T
	server  *httptest.Server
	url     string
	log     syncBuffer
	callers atomic.Int32 // how often Config.Caller ran
	removed atomic.Int32
}

// token spells a token that the app's verifier takes for genuine.
func token(user string, scopes ...string) string {
	return "secret~" + strings.Join(append([]string{user}, scopes...), "~")
}

// start serves look, remove, purge and the given tools. Any user holds both
// permissions, except "reader".
func start(t *testing.T, change func(*config), tools ...tool) *app {
	t.Helper()
	a := &app{t: t, server: httptest.NewUnstartedServer(nil)}
	a.url = "http://" + a.server.Listener.Addr().String() + "/mcp"
	cfg := config{
		Name: "things", Version: "1", Resource: a.url, Issuer: issuer,
		Logger: slog.New(slog.NewTextHandler(&a.log, nil)),
	}
	cfg.Verify = func(_ context.Context, token string) (mcpadapter.Claims, error) {
		parts := strings.Split(token, "~")
		if parts[0] != "secret" {
			return mcpadapter.Claims{}, fmt.Errorf("%s is forged", token)
		}
		return mcpadapter.Claims{
			Issuer: issuer, Subject: parts[1], Scopes: parts[2:], Audience: []string{cfg.Resource}, Expiry: time.Now().Add(time.Hour),
		}, nil
	}
	cfg.Caller = func(_ context.Context, claims mcpadapter.Claims) (caller, error) {
		a.callers.Add(1)
		grant := capability.FromPermissions(read, write)
		if claims.Subject == "reader" {
			grant = capability.FromPermissions(read)
		}
		return caller{Viewer: claims.Subject, Grant: grant, Approval: mcpadapter.ElicitationApproval}, nil
	}
	if change != nil {
		change(&cfg)
	}
	remove := func(ctx context.Context, viewer string, in thing) (seen, error) {
		a.removed.Add(1)
		return look(ctx, viewer, in)
	}
	handler, err := mcpadapter.NewHandler(cfg, append(tools,
		newTool("look", readSpec, look), newTool("remove", removeSpec, remove), newTool("purge", removeSpec, remove))...)
	if err != nil {
		t.Fatal(err)
	}
	// Like an app's own middleware, this puts a value of the request in the context.
	a.server.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), traceKey{}, r.Header.Get("Trace"))))
	})
	a.server.Start()
	t.Cleanup(a.server.Close)
	return a
}

type traceKey struct{}

func (a *app) wantLogged(texts ...string) {
	a.t.Helper()
	wantText(a.t, a.log.String(), texts...)
}

func (a *app) wantRemoved(n int32) {
	a.t.Helper()
	if got := a.removed.Load(); got != n {
		a.t.Errorf("the handler ran %d times, want %d", got, n)
	}
}

type syncBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}

func bothGenerations(t *testing.T, test func(t *testing.T, version string)) {
	for _, version := range []string{withSession, stateless} {
		t.Run(version, func(t *testing.T) { test(t, version) })
	}
}

func bearer(token string) *http.Client {
	return &http.Client{Transport: &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token})}}
}

func dial(t testing.TB, transport mcp.Transport, version string, opts *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, opts)
	session, err := client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	if got := session.InitializeResult().ProtocolVersion; got != version {
		t.Fatalf("negotiated %s, want %s", got, version)
	}
	return session
}

func (a *app) connect(version, token string, opts *mcp.ClientOptions) *mcp.ClientSession {
	a.t.Helper()
	return dial(a.t, &mcp.StreamableClientTransport{Endpoint: a.url, HTTPClient: bearer(token)}, version, opts)
}

// human is a client whose user gives one answer to every question.
func human(action string, content object) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return &mcp.ElicitResult{Action: action, Content: content}, nil
	}}
}

func approving() *mcp.ClientOptions { return human("accept", object{"approve": true}) }

// call returns the text of a tool's result, which is a view or a tool error.
func call(t testing.TB, session *mcp.ClientSession, name, arguments string) string {
	t.Helper()
	return send(t, session, &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
}

func send(t testing.TB, session *mcp.ClientSession, params *mcp.CallToolParams) string {
	t.Helper()
	result, err := session.CallTool(t.Context(), params)
	if wire, ok := errors.AsType[*jsonrpc.Error](err); ok && wire.Data != nil {
		return "protocol error: " + string(wire.Data)
	}
	if err != nil {
		return "protocol error: " + err.Error()
	}
	if result.InputRequests != nil {
		return "question"
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if failed := strings.HasPrefix(text, `{"code":`); result.IsError != failed || (result.StructuredContent == nil) != failed {
		t.Errorf("result %s has isError %v and structured content %v", text, result.IsError, result.StructuredContent)
	}
	return text
}

func wantText(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("got %s\nwant it to hold %s", got, part)
		}
	}
}

func wantNoText(t testing.TB, got, part string) {
	t.Helper()
	if strings.Contains(got, part) {
		t.Errorf("got %s\nwant it without %s", got, part)
	}
}

func wantEqual[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func code(c string) string { return `"code":"` + c + `"` }

const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"raw","version":"1"}}}`

func callBody(name string) string {
	return `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"` + name + `","arguments":{"id":1}}}`
}

type reply struct {
	status int
	header http.Header
	body   string
}

// request sends what the official client would not. Headers come in pairs.
func request(t testing.TB, method, url, body string, headers ...string) reply {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	req.Host = req.Header.Get("Host")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(resp.Body)
	if err := errors.Join(err, resp.Body.Close()); err != nil {
		t.Fatal(err)
	}
	return reply{resp.StatusCode, resp.Header, string(text)}
}

func (a *app) post(token, body string, headers ...string) reply {
	a.t.Helper()
	return request(a.t, http.MethodPost, a.url, body, append(headers, "Authorization", "Bearer "+token)...)
}

// openSession returns the header that names a new session.
func (a *app) openSession(token string, headers ...string) []string {
	a.t.Helper()
	opened := a.post(token, initialize, headers...)
	wantEqual(a.t, opened.status, http.StatusOK)
	return []string{"Mcp-Session-Id", opened.header.Get("Mcp-Session-Id")}
}
