package serve_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/grpcadapter"
	"github.com/mcplint/mcplint/internal/serve/tags"
	"github.com/mcplint/mcplint/restadapter"
	"github.com/mcplint/mcplint/webmcp"
)

const (
	read  capability.Permission = "things:read"
	write capability.Permission = "things:write"

	resource = "https://things.test/api"
	issuer   = "https://issuer.test"
	ann      = "ann+read+write" // a token is a user and its scopes
)

type (
	caller = capability.Caller[string]
	fields = map[string]string

	thing struct {
		ID    string `json:"id" minLength:"1" maxLength:"40"`
		Color string `json:"color,omitempty" enum:"red,green"`
		Slug  string `json:"slug,omitempty" pattern:"^[a-z]+$"`
	}
	seen struct {
		Viewer string `json:"viewer"`
		ID     string `json:"id"`
	}
)

var (
	readSpec   = capability.Spec{Description: "Reads.", Permission: read, ReadOnly: true}
	writeSpec  = capability.Spec{Description: "Writes.", Permission: write}
	removeSpec = capability.Spec{Description: "Removes.", Permission: write, Destructive: true, NeedsApproval: true}
	bothScopes = map[string][]capability.Permission{"read": {read}, "write": {write}}

	errMissing = errors.New("no such row")
)

// settings are those that the surfaces have in common.
type settings struct {
	name, version string
	verify        func(context.Context, string) (capability.Claims, error)
	caller        func(context.Context, capability.Claims) (caller, error)
	approval      capability.Approval
	timeout       time.Duration
}

// An app serves the same contracts on one surface.
type app struct {
	surface
	settings
	t      *testing.T
	server *httptest.Server

	mu         sync.Mutex
	ran, heard []string
}

type surface struct {
	name     string
	approval capability.Approval
	handler  func(*app) (http.Handler, error)
	send     func(a *app, token, name string, in fields, state string) answer
}

// An answer has an HTTP status or a gRPC code, as the surface has it.
type answer struct {
	status          int
	code, detail    string
	question, state string
	seen
	header http.Header
}

const maxBody = 1 << 10

var surfaces = []surface{
	{"rest", restadapter.ConfirmApproval, func(a *app) (http.Handler, error) {
		var routes []restadapter.Route[string]
		for _, c := range a.capabilities() {
			routes = append(routes, restadapter.ToRoute(c.Contract(), restadapter.Options{Method: http.MethodPost, Path: "/" + c.Contract().Name()}, c.Run))
		}
		return restadapter.NewHandler(restadapter.Config[string]{
			Name: a.settings.name, Version: a.version, Resource: resource, Issuer: issuer, Verify: a.verify, Caller: a.caller, Scopes: bothScopes,
			MapError: mapError, Hook: a.hook, MaxBodyBytes: maxBody, ApprovalTimeout: a.timeout, Logger: slog.New(slog.DiscardHandler),
		}, routes...)
	}, func(a *app, token, name string, in fields, state string) answer {
		return a.post("/api/"+name, in, http.Header{"Authorization": {"Bearer " + token}, "Approval-State": {state}})
	}},
	{"grpc", grpcadapter.ConfirmApproval, func(a *app) (http.Handler, error) {
		var methods []grpcadapter.Method[string]
		for _, c := range a.capabilities() {
			methods = append(methods, grpcadapter.ToMethod(c.Contract(), grpcadapter.Options{}, c.Run))
		}
		return grpcadapter.NewHandler(grpcadapter.Config[string]{
			Name: a.settings.name, Version: a.version, Resource: resource, Issuer: issuer, Verify: a.verify, Caller: a.caller, Scopes: bothScopes,
			MapError: mapError, Hook: a.hook, MaxBodyBytes: maxBody, ApprovalTimeout: a.timeout, Logger: slog.New(slog.DiscardHandler),
		}, methods...)
	}, (*app).callGRPC},
	{"webmcp", webmcp.DialogApproval, func(a *app) (http.Handler, error) {
		var tools []webmcp.Tool[string]
		for _, c := range a.capabilities() {
			tools = append(tools, webmcp.ToTool(c.Contract(), webmcp.Options{}, c.Run))
		}
		cfg := webmcp.Config[string]{
			Name: a.settings.name, Version: a.version, Caller: a.caller,
			MapError: mapError, Hook: a.hook, MaxBodyBytes: maxBody, ApprovalTimeout: a.timeout, Logger: slog.New(slog.DiscardHandler),
		}
		if a.verify != nil {
			cfg.Session = func(r *http.Request) (capability.Claims, error) { return a.verify(r.Context(), r.Header.Get("Cookie")) }
		}
		return webmcp.NewHandler(cfg, tools...)
	}, func(a *app, token, name string, in fields, state string) answer {
		return a.post("/webmcp/tools/"+name, in, http.Header{"Cookie": {token}, "Webmcp-Request": {"1"}, "Approval-State": {state}})
	}},
}

func onEachSurface(t *testing.T, test func(*testing.T, surface)) {
	for _, s := range surfaces {
		t.Run(s.name, func(t *testing.T) { test(t, s) })
	}
}

func newApp(t *testing.T, s surface, change func(*settings)) *app {
	a := &app{surface: s, t: t}
	a.settings = settings{name: "things", version: "1.4.0", verify: verify, approval: s.approval, caller: func(_ context.Context, claims capability.Claims) (caller, error) {
		grant := capability.FromPermissions(read, write)
		if claims.Subject == "guest" {
			grant = capability.FromPermissions(read)
		}
		return caller{Viewer: claims.Subject, Grant: grant, Approval: a.settings.approval}, nil
	}}
	if change != nil {
		change(&a.settings)
	}
	return a
}

func start(t *testing.T, s surface, change func(*settings)) *app {
	a := newApp(t, s, change)
	handler, err := s.handler(a)
	if err != nil {
		t.Fatal(err)
	}
	a.server = httptest.NewUnstartedServer(handler)
	a.server.EnableHTTP2 = true
	a.server.StartTLS()
	t.Cleanup(a.server.Close)
	return a
}

func verify(_ context.Context, token string) (capability.Claims, error) {
	words := strings.Split(token, "+")
	claims := capability.Claims{Issuer: issuer, Subject: words[0], Audience: []string{resource}, Scopes: words[1:], Expiry: time.Now().Add(time.Hour)}
	switch claims.Subject {
	case "forged":
		return claims, errors.New("bad signature")
	case "outage":
		return claims, capability.ErrUnavailable
	case "expired":
		claims.Expiry = time.Now().Add(-time.Second)
	case "elsewhere":
		claims.Audience = []string{"https://other.test/api"}
	}
	return claims, nil
}

func mapError(err error) *capability.Error {
	if errors.Is(err, errMissing) {
		return &capability.Error{Code: "thing_not_found", Message: "There is no such thing."}
	}
	return nil
}

func (a *app) capabilities() []capability.Capability[string, thing, seen] {
	implement := func(name string, spec capability.Spec) capability.Capability[string, thing, seen] {
		return capability.Implement(capability.DefineContract[thing, seen](name, spec), func(_ context.Context, viewer string, in thing) (seen, error) {
			if code, fails := strings.CutPrefix(in.ID, "fail:"); fails {
				return seen{}, &capability.Error{Code: code, Message: "As asked."}
			}
			switch in.ID {
			case "missing":
				return seen{}, fmt.Errorf("secret: %w", errMissing)
			case "broken":
				return seen{}, errors.New("secret")
			case "down":
				return seen{}, fmt.Errorf("secret: %w", capability.ErrUnavailable)
			case "panic":
				panic("secret")
			}
			a.record(&a.ran, name+" "+in.ID)
			return seen{viewer, in.ID}, nil
		})
	}
	return []capability.Capability[string, thing, seen]{
		implement("look", readSpec), implement("save", writeSpec), implement("remove", removeSpec), implement("purge", removeSpec),
		implement("drop", removeSpec).WithPreview(func(_ context.Context, _ string, in thing) (string, error) {
			if in.ID == "missing" {
				return "", errMissing
			}
			return "Drop the café's " + in.ID, nil
		}),
	}
}

func (a *app) hook(ctx context.Context, call capability.Call) (_ context.Context, _ func(capability.Outcome), err error) {
	if call.User == "hasty" {
		err = &capability.Error{Code: "rate_limited", Message: "Wait."}
	}
	return ctx, func(out capability.Outcome) {
		a.record(&a.heard, strings.Join([]string{call.Surface, call.User, call.Name, out.Code}, "/"))
	}, err
}

func (a *app) record(into *[]string, text string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	*into = append(*into, text)
}

// want checks what has been recorded since it was last called.
func (a *app) want(recorded *[]string, want ...string) {
	a.t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	if !slices.Equal(*recorded, want) {
		a.t.Errorf("recorded %q, want %q", *recorded, want)
	}
	*recorded = nil
}

func (a *app) call(token, name string, in fields, state string) answer {
	return a.send(a, token, name, in, state)
}

func (a *app) post(path string, in fields, header http.Header) answer {
	body, _ := json.Marshal(in)
	request, _ := http.NewRequestWithContext(a.t.Context(), http.MethodPost, a.server.URL+path, strings.NewReader(string(body)))
	request.Header = header
	header.Set("Content-Type", "application/json")
	response, err := a.server.Client().Do(request)
	if err != nil {
		a.t.Fatal(err)
	}
	defer response.Body.Close()
	var got struct {
		seen
		Title, Code, Detail string
		Status              int
		Approval            struct{ Message, State string }
	}
	if err := json.NewDecoder(response.Body).Decode(&got); err != nil {
		a.t.Fatalf("%s: %v", response.Status, err)
	}
	isProblem := response.Header.Get("Content-Type") == "application/problem+json" && got.Status == response.StatusCode && got.Title != ""
	if isProblem == (response.StatusCode == http.StatusOK) {
		a.t.Errorf("%s with %v and %+v", response.Status, response.Header, got)
	}
	if response.Header.Get("Cache-Control") != "no-store" {
		a.t.Errorf("%s is one user's, but may be stored", response.Status)
	}
	return answer{response.StatusCode, got.Code, got.Detail, got.Approval.Message, got.Approval.State, got.seen, response.Header}
}

// stringCodec is protobuf for messages of strings. It shares no descriptor with the server.
type stringCodec struct{}

func (stringCodec) Name() string { return "proto" }

func (stringCodec) Marshal(message any) (wire []byte, _ error) {
	for name, value := range *message.(*fields) {
		wire = protowire.AppendString(protowire.AppendTag(wire, protowire.Number(tags.FieldNumber(name)), protowire.BytesType), value)
	}
	return wire, nil
}

func (stringCodec) Unmarshal(wire []byte, message any) error {
	view := message.(*seen)
	into := map[int32]*string{tags.FieldNumber("viewer"): &view.Viewer, tags.FieldNumber("id"): &view.ID}
	for len(wire) > 0 {
		number, _, tagSize := protowire.ConsumeTag(wire)
		value, size := protowire.ConsumeString(wire[max(tagSize, 0):])
		if into[int32(number)] == nil || size < 0 {
			return fmt.Errorf("unexpected bytes %q", wire)
		}
		*into[int32(number)], wire = value, wire[tagSize+size:]
	}
	return nil
}

func (a *app) callGRPC(token, name string, in fields, state string) answer {
	client := connect.NewClient[fields, seen](a.server.Client(), a.server.URL+"/things.v1.ThingsService/"+tags.ProtoName(name), connect.WithGRPC(), connect.WithCodec(stringCodec{}))
	request := connect.NewRequest(&in)
	request.Header().Set("Authorization", "Bearer "+token)
	request.Header().Set("Approval-State", state)
	response, err := client.CallUnary(a.t.Context(), request)
	if failure, ok := errors.AsType[*connect.Error](err); ok {
		meta := failure.Meta()
		question, _ := connect.DecodeBinaryHeader(meta.Get("Approval-Message-Bin"))
		return answer{int(failure.Code()), meta.Get("Error-Code"), failure.Message(), string(question), meta.Get("Approval-State"), seen{}, meta}
	}
	return answer{seen: *response.Msg, header: response.Header()}
}

func wantEqual[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func wantText(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q lacks %q", got, part)
		}
	}
}
