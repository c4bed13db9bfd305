//go:build drivers

package e2e

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/webmcp"
)

// A call is made in the same way on every surface.
type call struct {
	who       actor
	tool      string
	arguments object
	approve   bool // if the user is asked
}

// An outcome is what the client and its user learn.
type outcome struct {
	Code, Message string
	Question      string
	Result        object
	status        string // the protocol's own: HTTP's or gRPC's
}

type surface func(call) outcome

// repeating is the client's side of an approval over REST or gRPC. A client whose user refuses does not call again.
func repeating(send func(c call, state string) (got outcome, newState string)) surface {
	return func(c call) outcome {
		asked, state := send(c, "")
		if state == "" || !c.approve {
			return asked
		}
		got, _ := send(c, state)
		got.Question = asked.Question
		return got
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func overMCP(t *testing.T, a app) surface {
	return func(c call) (got outcome) {
		token := a.token(t, c.who, "/mcp")
		var challenged atomic.Value // MCP refuses a token in HTTP, below the tool's result
		bearer := roundTripper(func(r *http.Request) (*http.Response, error) {
			r = r.Clone(r.Context())
			r.Header.Set("Authorization", "Bearer "+token)
			response, err := http.DefaultTransport.RoundTrip(r)
			if err == nil && response.Header.Get("WWW-Authenticate") != "" {
				challenged.Store(map[int]string{http.StatusUnauthorized: "unauthorized", http.StatusForbidden: "forbidden"}[response.StatusCode])
			}
			return response, err
		})
		var asked atomic.Value
		asked.Store("")
		agent := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "0"}, &mcp.ClientOptions{
			ElicitationHandler: func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				if asked.Store(request.Params.Message); !c.approve {
					return &mcp.ElicitResult{Action: "decline"}, nil
				}
				return &mcp.ElicitResult{Action: "accept", Content: object{"approve": true}}, nil
			},
		})
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		var result *mcp.CallToolResult
		session, err := agent.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: a.base + "/mcp", HTTPClient: &http.Client{Transport: bearer}}, nil)
		if err == nil {
			defer session.Close()
			result, err = session.CallTool(ctx, &mcp.CallToolParams{Name: c.tool, Arguments: c.arguments})
		}
		if code, ok := challenged.Load().(string); ok && err != nil {
			return outcome{Code: code}
		}
		check(t, err)
		if result.IsError {
			got = decode[outcome](t, result.Content[0].(*mcp.TextContent).Text)
		} else {
			got.Result = decode[object](t, encode(t, result.StructuredContent))
		}
		got.Question = asked.Load().(string)
		return got
	}
}

// overREST knows only what the OpenAPI document says. It has kin-openapi judge that, and every response.
func overREST(t *testing.T, a app) surface {
	document, err := openapi3.NewLoader().LoadFromData([]byte(fetch(t, a.base+"/api/openapi.json")))
	check(t, err)
	check(t, document.Validate(t.Context()))
	routes := map[string]*routers.Route{}
	for path, item := range document.Paths.Map() {
		for method, operation := range item.Operations() {
			routes[operation.OperationID] = &routers.Route{Spec: document, Path: path, PathItem: item, Method: method, Operation: operation}
		}
	}
	return repeating(func(c call, state string) (outcome, string) {
		request := requestFor(t, routes[c.tool], c.arguments)
		request.Header.Set("Authorization", "Bearer "+a.token(t, c.who, "/api"))
		if state != "" {
			request.Header.Set("Approval-State", state)
		}
		response, err := client.Do(request)
		check(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		check(t, err)
		judged := &openapi3filter.ResponseValidationInput{
			RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: routes[c.tool]},
			Status:                 response.StatusCode, Header: response.Header, Options: &openapi3filter.Options{IncludeResponseStatus: true},
		}
		if err := openapi3filter.ValidateResponse(t.Context(), judged.SetBodyBytes(body)); err != nil {
			t.Errorf("%s answers what its document does not allow: %v", c.tool, err)
		}
		status := fmt.Sprint(response.StatusCode)
		if response.StatusCode == http.StatusOK {
			return outcome{Result: decode[object](t, string(body)), status: status}, ""
		}
		problem := decode[struct {
			Code, Detail string
			Approval     struct{ Message, State string }
		}](t, string(body))
		return outcome{Code: problem.Code, Message: problem.Detail, Question: problem.Approval.Message, status: status}, problem.Approval.State
	})
}

func requestFor(t *testing.T, route *routers.Route, arguments object) *http.Request {
	path, query, rest := route.Path, url.Values{}, maps.Clone(arguments)
	for _, parameter := range route.Operation.Parameters {
		name := parameter.Value.Name
		if value, ok := rest[name]; ok && parameter.Value.In == openapi3.ParameterInPath {
			path = strings.Replace(path, "{"+name+"}", url.PathEscape(fmt.Sprint(value)), 1)
		} else if ok {
			query.Set(name, fmt.Sprint(value))
		}
		delete(rest, name)
	}
	var body io.Reader
	if route.Operation.RequestBody != nil {
		body = strings.NewReader(encode(t, rest))
	}
	request, err := http.NewRequestWithContext(t.Context(), route.Method, route.Spec.Servers[0].URL+path+"?"+query.Encode(), body)
	check(t, err)
	request.Header.Set("Content-Type", "application/json")
	return request
}

const service = "trips.v1.TripsService"

func methodOf(tool string) (method string) {
	for word := range strings.SplitSeq(tool, "_") {
		method += strings.ToUpper(word[:1]) + word[1:]
	}
	return method
}

func (a app) grpcurl(t *testing.T, who actor, flags []string, args ...string) (string, int) {
	t.Helper()
	flags = append([]string{"-plaintext", "-H", "Authorization: Bearer " + a.token(t, who, "/grpc")}, flags...)
	return run(t, "", grpcurl(t), append(append(flags, strings.TrimPrefix(a.base, "http://")), args...)...)
}

// overGRPC calls with grpcurl, by reflection. That needs a good token, so a lapsed user has the .proto file instead.
func overGRPC(t *testing.T, a app) surface {
	return repeating(func(c call, state string) (outcome, string) {
		flags := []string{"-v", "-d", encode(t, c.arguments)}
		if state != "" {
			flags = append(flags, "-H", "Approval-State: "+state)
		}
		if c.who.lapsed {
			flags = append(flags, withProtoFile...)
		}
		output, exit := a.grpcurl(t, c.who, flags, service+"/"+methodOf(c.tool))
		find := func(pattern string) string {
			return append(regexp.MustCompile("(?m)^"+pattern+"$").FindStringSubmatch(output), "", "")[1]
		}
		if exit == 0 {
			return outcome{Result: decode[object](t, find(`Response contents:\n(\{\}|\{(?s:.*?)\n\})`)), status: "OK"}, ""
		}
		asked, err := base64.StdEncoding.DecodeString(find("approval-message-bin: (.*)"))
		check(t, err)
		got := outcome{Code: cmp.Or(find("error-code: (.*)"), output), Message: find("  Message: (.*)"), Question: string(asked), status: find("  Code: (.*)")}
		return got, find("approval-state: (.*)")
	})
}

// overWebMCP calls as an agent in Chromium does, and answers the page's dialog with the mouse.
func overWebMCP(t *testing.T, a app) surface {
	tabs := map[actor]tab{}
	return func(c call) outcome {
		page, ok := tabs[c.who]
		if !ok && c.who.readOnly {
			page = withoutPermission(t)
		} else if !ok {
			page = withWebMCP.signedIn(t, a, c.who.user, "/").until(fmt.Sprintf("%s.length === %d", getTools, len(toolNames)))
			if c.who.lapsed {
				page.newTab(a.base).follow("Sign out")
			}
		}
		tabs[c.who] = page
		asked := eval[string](page.begin(c.tool, c.arguments).until("call.answer || "+question), question+` ?? ""`)
		if asked != "" {
			page.click(map[bool]string{true: "Approve", false: "Refuse"}[c.approve])
		}
		got := page.answer()
		got.Question = asked
		return got
	}
}

// withoutPermission returns a page whose user has lost the permission for create_trip since it was loaded.
// The app gives every session the same grant, so this is a site of its own.
func withoutPermission(t *testing.T) tab {
	type trip struct {
		Title string `json:"title"`
	}
	const write capability.Permission = "trips:write"
	contract := capability.DefineContract[trip, trip]("create_trip", capability.Spec{Description: "Create a trip.", Permission: write})
	var isLost atomic.Bool
	tools, err := webmcp.NewHandler(webmcp.Config[string]{
		Name: "trips", Version: "1.0.0", Logger: slog.New(slog.DiscardHandler),
		Session: func(*http.Request) (capability.Claims, error) { return capability.Claims{Subject: "alice"}, nil },
		Caller: func(_ context.Context, claims capability.Claims) (capability.Caller[string], error) {
			if isLost.Load() {
				return capability.Caller[string]{Viewer: claims.Subject, Grant: capability.FromPermissions("trips:read")}, nil
			}
			return capability.Caller[string]{Viewer: claims.Subject, Grant: capability.FromPermissions(write)}, nil
		},
	}, webmcp.ToTool(contract, webmcp.Options{}, capability.Implement(contract, func(_ context.Context, _ string, in trip) (trip, error) { return in, nil }).Run))
	check(t, err)
	mux := http.NewServeMux()
	mux.Handle(webmcp.DefaultPath+"/", tools)
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><script type="module" src="/webmcp/script.js"></script>`)
	})
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	page := withWebMCP.open(t, site.URL).begin("create_trip", object{"title": "Porto"}).answers("")
	isLost.Store(true)
	return page
}
