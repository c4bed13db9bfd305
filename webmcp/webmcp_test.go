// What WebMCP shares with REST and gRPC is tested for all three in internal/serve.
package webmcp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/webmcp"
)

type (
	caller = capability.Caller[string]
	thing  struct {
		Count int                `json:"count,omitempty" minimum:"1"`
		Big   uint64             `json:"big,omitempty"`
		File  *capability.File   `json:"file,omitempty"`
		Rows  map[string][][]int `json:"rows,omitempty"`
	}
)

type site struct {
	*httptest.Server
	ran, refused atomic.Int32
}

func (s *site) tool(name string, spec capability.Spec, opts webmcp.Options) webmcp.Tool[string] {
	spec.Description = "About " + name
	return webmcp.ToTool(capability.DefineContract[thing, thing](name, spec), opts, func(_ context.Context, _ caller, in thing) (thing, error) {
		s.ran.Add(1)
		return in, nil
	})
}

func (s *site) config() webmcp.Config[string] {
	return webmcp.Config[string]{
		Name: "things", Version: "1.0.0", Logger: slog.New(slog.DiscardHandler),
		Session: func(r *http.Request) (capability.Claims, error) {
			user := r.Header.Get("Cookie")
			return capability.Claims{Subject: user}, map[string]error{"ended": errors.New("ended"), "outage": capability.ErrUnavailable}[user]
		},
		Caller: func(_ context.Context, claims capability.Claims) (caller, error) {
			grants := map[string]capability.Grant{"ann": capability.FromPermissions("write"), "guest": capability.FromPermissions()}
			return caller{Grant: grants[claims.Subject]}, map[string]error{"banned": capability.ErrForbidden, "broken": errors.New("secret")}[claims.Subject]
		},
		Hook: func(ctx context.Context, _ capability.Call) (context.Context, func(capability.Outcome), error) {
			return ctx, func(out capability.Outcome) {
				if out.Code != "" {
					s.refused.Add(1)
				}
			}, nil
		},
	}
}

func start(t *testing.T, path string) *site {
	s := new(site)
	cfg := s.config()
	cfg.Path = path
	handler, err := webmcp.NewHandler(cfg,
		s.tool("look", capability.Spec{Permission: capability.Public, ReadOnly: true}, webmcp.Options{Title: "Look", Trusted: true}),
		s.tool("save", capability.Spec{Permission: "write"}, webmcp.Options{}),
		s.tool("send", capability.Spec{Permission: "write", NeedsApproval: true}, webmcp.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	s.Server = httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s
}

// ask sends what the script sends for ann, but for the given headers.
func (s *site) ask(t *testing.T, line, body string, headers ...string) (int, http.Header, string) {
	method, path, _ := strings.Cut(line, " ")
	request, _ := http.NewRequestWithContext(t.Context(), method, s.URL+path, strings.NewReader(body))
	request.Header = http.Header{"Cookie": {"ann"}, "Webmcp-Request": {"1"}, "Content-Type": {"application/json"}}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := s.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	got, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header, string(got)
}

func TestOnlyOwnPagesOfSignedInUsersAreAnswered(t *testing.T) {
	for name, c := range map[string]struct {
		header, value string
		status        int
	}{
		"own page":       {"Sec-Fetch-Site", "same-origin", 200},
		"own origin":     {"Origin", "OWN", 200},
		"form":           {"Webmcp-Request", "", 403},
		"other site":     {"Sec-Fetch-Site", "cross-site", 403},
		"sibling host":   {"Sec-Fetch-Site", "same-site", 403},
		"other origin":   {"Origin", "https://other.test", 403},
		"sandboxed page": {"Origin", "null", 403},
		"signed out":     {"Cookie", "", 401},
		"session ended":  {"Cookie", "ended", 401},
		"store is down":  {"Cookie", "outage", 503},
	} {
		for _, line := range []string{"GET /webmcp/tools", "POST /webmcp/tools/save"} {
			t.Run(name+"/"+line[:4], func(t *testing.T) {
				s := start(t, "")
				status, header, body := s.ask(t, line, "", c.header, strings.Replace(c.value, "OWN", s.URL, 1))
				if status != c.status || header.Get("Access-Control-Allow-Origin") != "" {
					t.Errorf("got %d %v %s, want %d", status, header, body, c.status)
				}
				if c.status != http.StatusOK && (s.ran.Load() != 0 || s.refused.Load() != 1) {
					t.Errorf("%d calls ran, and the hook heard of %d refusals", s.ran.Load(), s.refused.Load())
				}
			})
		}
	}
}

func TestOtherMethodsRunNothing(t *testing.T) {
	s := start(t, "")
	for _, method := range []string{http.MethodGet, http.MethodOptions} {
		status, header, _ := s.ask(t, method+" /webmcp/tools/save", "", "Origin", "https://other.test", "Access-Control-Request-Method", "POST")
		if status != http.StatusMethodNotAllowed || header.Get("Access-Control-Allow-Origin") != "" || s.ran.Load() != 0 {
			t.Errorf("%s: got %d %v", method, status, header)
		}
	}
}

func TestListingGoesByGrant(t *testing.T) {
	type tool struct {
		Name, Title, Description string
		Annotations              map[string]bool
	}
	hints := func(readOnly, untrusted, consequential bool) map[string]bool {
		return map[string]bool{"readOnlyHint": readOnly, "untrustedContentHint": untrusted, "consequentialHint": consequential}
	}
	all := []tool{{"look", "Look", "About look", hints(true, false, false)}, {"save", "", "About save", hints(false, true, false)}, {"send", "", "About send", hints(false, true, true)}}
	s := start(t, "")
	for user, want := range map[string][]tool{"ann": all, "guest": all[:1], "no grant": {}, "banned": {}} {
		_, _, body := s.ask(t, "GET /webmcp/tools", "", "Cookie", user)
		var got struct{ Tools []tool }
		if err := json.Unmarshal([]byte(body), &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got.Tools); diff != "" || len(want) > 0 && !strings.Contains(body, `"minimum":1`) {
			t.Errorf("%s: %s\n%s", user, body, diff)
		}
	}
	if status, _, body := s.ask(t, "GET /webmcp/tools", "", "Cookie", "broken"); status != http.StatusInternalServerError || strings.Contains(body, "secret") {
		t.Errorf("got %d %s", status, body)
	}
}

func TestBodies(t *testing.T) {
	const whole = `{"count":1,"big":18446744073709551615,"file":{"media_type":"image/png","data":"AP8="},"rows":{"a":[[1],[]]}}`
	s := start(t, "")
	for _, c := range []struct{ mediaType, body, want string }{
		{"application/json", whole, whole},
		{"application/json", "", "{}"},
		{"application/json", `{"count":0}`, "invalid_input"},
		{"application/json", `{`, "invalid_input"},
		{"text/plain", `{}`, "invalid_input"},
	} {
		if _, _, got := s.ask(t, "POST /webmcp/tools/save", c.body, "Content-Type", c.mediaType); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.body, got, c.want)
		}
	}
}

func TestScriptIsServedBelowThePath(t *testing.T) {
	status, header, body := start(t, "/app/agent/").ask(t, "GET /app/agent/script.js", "", "Cookie", "", "Webmcp-Request", "")
	if status != http.StatusOK || !strings.HasPrefix(header.Get("Content-Type"), "text/javascript") || !strings.Contains(body, "document.modelContext") {
		t.Errorf("got %d %v", status, header)
	}
}

func TestStartUpRefusals(t *testing.T) {
	for _, c := range []struct{ path, names, want string }{
		{"agent", "a", "is not like"}, {"/{x}", "a", "is not like"}, {"/a/../b", "a", "is not like"},
		{"", "a a", "served twice"}, {"", "a/b", "invalid name"}, {"", "..", "no URL can hold"},
	} {
		s := new(site)
		cfg := s.config()
		cfg.Path = c.path
		var tools []webmcp.Tool[string]
		for name := range strings.FieldsSeq(c.names) {
			tools = append(tools, s.tool(name, capability.Spec{Permission: "write"}, webmcp.Options{}))
		}
		if _, err := webmcp.NewHandler(cfg, tools...); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
