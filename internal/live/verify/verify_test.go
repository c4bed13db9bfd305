package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/project/lock"
)

const (
	goodToken    = "correct-horse"
	metadataPath = "/.well-known/oauth-protected-resource/mcp"
)

// newServer lists its tools two to a page, and fails the test if one is called.
func newServer(t *testing.T, names ...string) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1.0.0"}, &mcp.ServerOptions{PageSize: 2})
	for _, name := range names {
		server.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)},
			func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				t.Errorf("%s was called", name)
				return new(mcp.CallToolResult), nil
			})
	}
	return server
}

// A site is an OAuth-protected route whose parts a test can spoil. In its texts, SELF is its own URL.
type site struct {
	challenge, metadata string
	refusal             int
	accepts             func(token string) bool
	route               http.Handler
}

func newSite(t *testing.T) *site {
	server := newServer(t, "a", "b", "c", "d", "e")
	return &site{
		challenge: `Bearer resource_metadata="SELF` + metadataPath + `"`,
		metadata:  `{"resource":"SELF/mcp","authorization_servers":["https://issuer.example"]}`,
		refusal:   http.StatusUnauthorized,
		accepts:   func(token string) bool { return token == goodToken },
		route:     mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil),
	}
}

func (s *site) start(t *testing.T, sse bool) *Endpoint {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		self := strings.NewReplacer("SELF", "http://"+r.Host)
		switch token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "); {
		case r.URL.Path == metadataPath && s.metadata != "":
			if token != "" {
				t.Error("the metadata was asked for with a token")
			}
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, self.Replace(s.metadata))
		case s.accepts(token):
			s.route.ServeHTTP(w, r)
		default:
			w.Header().Set("WWW-Authenticate", self.Replace(s.challenge))
			w.WriteHeader(s.refusal)
		}
	}))
	t.Cleanup(server.Close)
	endpoint, err := NewEndpoint(server.URL+"/mcp", map[bool]Protocol{false: MCP, true: SSE}[sse], goodToken)
	if err != nil {
		t.Fatal(err)
	}
	return endpoint
}

// only joins the observations of one status.
func only(status Status, seen []Observation) string {
	var texts []string
	for _, o := range seen {
		if o.Status == status {
			texts = append(texts, o.Text)
		}
	}
	return strings.Join(texts, "\n")
}

func requireText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestListsAllPages(t *testing.T) {
	for _, sse := range []bool{false, true} {
		s := newSite(t)
		if sse {
			s.route = mcp.NewSSEHandler(func(*http.Request) *mcp.Server { return newServer(t, "a", "b", "c", "d", "e") }, nil)
		}
		listing, err := s.start(t, sse).List(t.Context())
		if err != nil || len(listing.Tools) != 5 || listing.Pages != 3 || listing.Name != "notes" {
			t.Errorf("SSE %t: got %+v, %v", sse, listing, err)
		}
	}
}

func TestCheckAuth(t *testing.T) {
	for want, spoil := range map[string]func(*site){
		"":                                      func(*site) {},
		"without a token gets the tool listing": func(s *site) { s.accepts = func(string) bool { return true } },
		"made-up token gets the tool listing":   func(s *site) { s.accepts = func(token string) bool { return token != "" } },
		"gets 403, not 401":                     func(s *site) { s.refusal = http.StatusForbidden },
		"no WWW-Authenticate header":            func(s *site) { s.challenge = "" },
		"names no resource_metadata":            func(s *site) { s.challenge = `Bearer realm="x"` },
		"no absolute URL":                       func(s *site) { s.challenge = `Bearer resource_metadata="/x"` },
		"the server answers 401":                func(s *site) { s.metadata = "" },
		"cannot be read: invalid character":     func(s *site) { s.metadata = "<html>" },
		"not for this endpoint":                 func(s *site) { s.metadata = strings.Replace(s.metadata, "/mcp", "/other", 1) },
		"names no authorization server":         func(s *site) { s.metadata = `{"resource":"SELF/mcp"}` },
		"which is no https URL":                 func(s *site) { s.metadata = strings.Replace(s.metadata, "https:", "http:", 1) },
	} {
		t.Run(want, func(t *testing.T) {
			s := newSite(t)
			spoil(s)
			seen, err := s.start(t, false).CheckAuth(t.Context(), OAuth)
			if err != nil {
				t.Fatal(err)
			}
			requireText(t, only(Differs, seen), want)
		})
	}
}

func TestNothingGoesToAnotherOrigin(t *testing.T) {
	var requests atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer other.Close()

	s := newSite(t)
	s.route, s.challenge = http.RedirectHandler(other.URL, http.StatusTemporaryRedirect), `Bearer resource_metadata="`+other.URL+`"`
	endpoint := s.start(t, false)
	seen, _ := endpoint.CheckAuth(t.Context(), OAuth)
	requireText(t, only(Undecided, seen), "another origin")
	_, err := endpoint.List(t.Context())
	requireText(t, fmt.Sprint(err), "not followed")

	s = newSite(t)
	s.route = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "event: endpoint\ndata: %s\n\n", other.URL)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	if _, err = s.start(t, true).List(t.Context()); err == nil {
		t.Error("an SSE endpoint on another origin was accepted")
	}
	if n := requests.Load(); n > 0 {
		t.Errorf("the other origin got %d requests", n)
	}
}

func TestGivesUp(t *testing.T) {
	s, release := newSite(t), make(chan struct{})
	s.route = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release })
	endpoint := s.start(t, false)
	defer close(release)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := endpoint.List(ctx); err == nil {
		t.Error("a silent server has a listing")
	}
}

// listFixed lists a server that gives one answer to every tools/list.
func listFixed(t *testing.T, answer *mcp.ListToolsResult) (*Listing, error) {
	server := newServer(t, "a")
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "tools/list" {
				return answer, nil
			}
			return next(ctx, method, request)
		}
	})
	ours, theirs := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), theirs, nil); err != nil {
		t.Fatal(err)
	}
	return list(t.Context(), ours)
}

func TestEndlessPages(t *testing.T) {
	_, err := listFixed(t, &mcp.ListToolsResult{NextCursor: "again"})
	requireText(t, fmt.Sprint(err), "the pages do not end")
}

func TestAToolThatTheClientDropsIsReported(t *testing.T) {
	invalid := json.RawMessage(`{"type":"object","properties":{"a":{"type":"string","x-mcp-header":"not a header"}}}`)
	listing, err := listFixed(t, &mcp.ListToolsResult{Tools: []*mcp.Tool{{Name: "hidden", InputSchema: invalid}}})
	if err != nil {
		t.Fatal(err)
	}
	requireText(t, only(Differs, Compare(listing, new(lock.Lock), "the source")), `tool "hidden" is served`)
}

func TestCompare(t *testing.T) {
	type world struct {
		served *mcp.Tool
		pinned *lock.Tool
		*Listing
		*lock.Lock
	}
	add := func(tool lock.Tool) func(world) {
		return func(w world) { w.Lock.Tools = append(w.Lock.Tools, tool) }
	}
	for _, test := range []struct {
		differs, note string
		edit          func(world)
	}{
		{"", "", func(world) {}},
		{"", "", func(w world) { w.pinned.ReadOnly, w.served.Annotations = lock.Unset, nil }},
		{"", "", add(lock.Tool{Name: "x", Servers: []string{"admin"}})},
		{"readOnly is false on the server and true in the source", "", func(w world) { w.served.Annotations = nil }},
		{"openWorld is false on the server", "", func(w world) { w.served.Annotations.OpenWorldHint = new(false) }},
		{"the description is not", "", func(w world) { w.served.Description += " Then send it on." }},
		{`inputSchema/type is "array" on the server and "object"`, "", func(w world) { w.served.InputSchema = map[string]string{"type": "array"} }},
		{"outputSchema is {} on the server and absent", "", func(w world) { w.served.OutputSchema = struct{}{} }},
		{`"x" is in the source but is not served`, "", add(lock.Tool{Name: "x"})},
		{`"other" is served but is not in`, "", func(w world) { w.served.Name = "other" }},
		{"more than once", "", func(w world) { w.Listing.Tools = append(w.Listing.Tools, w.served) }},
		{"offers none", "", func(w world) { w.Listing.Tools, w.pinned.Optional = nil, true }},
		{"", "at run time, and left out x", add(lock.Tool{Name: "x", Optional: true})},
		{"", `fits "get_*"`, func(w world) { w.pinned.Name = "get_*" }},
		{"", "not fully compared: readOnly, description", func(w world) {
			w.pinned.ReadOnly, w.pinned.Digest = lock.Unknown, lock.Digest("", false)
		}},
		{"", `version is "2.0.0"`, func(w world) { w.Version = "2.0.0" }},
	} {
		served := &mcp.Tool{
			Name: "get_note", Description: "Get a note.",
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}, InputSchema: map[string]string{"type": "object"},
		}
		catalogue := &lock.Lock{Servers: []lock.Server{{ID: "admin"}, {ID: "notes", Version: "1.0.0"}}, Tools: []lock.Tool{{
			Name: "get_note", Servers: []string{"notes"}, ReadOnly: lock.True, Digest: lock.Digest("Get a note.", true),
			Input: lock.SchemaOf(new(schema.Node{Kind: schema.Object}).Set("type", schema.NewString("object"))),
		}}}
		listing := &Listing{Name: "notes", Version: "1.0.0", Tools: []*mcp.Tool{served}}
		test.edit(world{served, &catalogue.Tools[0], listing, catalogue})
		seen := Compare(listing, catalogue, "the source")
		requireText(t, only(Differs, seen), test.differs)
		requireText(t, only(Undecided, seen), test.note)
	}
}

func TestEndpointsThatWouldExposeACredential(t *testing.T) {
	for address, want := range map[string]string{
		"http://mcp.example/mcp":           "in the clear",
		"http://localhost.example/mcp":     "in the clear",
		"https://me:hunter2@mcp.example/x": "holds a user or password",
		"./server":                         "must be like",
	} {
		_, err := NewEndpoint(address, MCP, goodToken)
		requireText(t, fmt.Sprint(err), want)
	}
}

func TestToken(t *testing.T) {
	t.Setenv(TokenVariable, "Bearer a+b/c=\r\n")
	token, err := TokenFromEnvironment()
	if got := token.Hide(`bad token "a+b/c=" in ?t=a%2Bb%2Fc%3D`); err != nil || got != `bad token "[redacted]" in ?t=[redacted]` {
		t.Errorf("got %s, %v", got, err)
	}
	t.Setenv(TokenVariable, "hunter2\nX-Header: 1")
	if _, err := TokenFromEnvironment(); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}
