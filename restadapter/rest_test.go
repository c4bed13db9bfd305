// What REST shares with gRPC and WebMCP is tested for all three in internal/serve.
package restadapter_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/restadapter"
)

type (
	route = restadapter.Route[string]

	search struct {
		ID    string   `json:"id"`
		Count *int64   `json:"count,omitempty"`
		Big   uint64   `json:"big,omitempty"`
		Stars int      `json:"stars,omitempty" minimum:"1" maximum:"5"`
		Done  *bool    `json:"done,omitempty"`
		Tags  []string `json:"tags,omitempty" maxItems:"2"`
	}
	edit struct {
		ID    int64              `json:"thing-id"`
		Dry   bool               `json:"dry,omitempty"`
		Title string             `json:"title"`
		Rows  map[string][][]int `json:"rows,omitempty"`
	}
	upload struct {
		ID   string          `json:"id"`
		File capability.File `json:"file"`
	}
)

var config = restadapter.Config[string]{
	Name: "things", Version: "1.2.3", Resource: "https://things.test/api", NoIssuer: true, MaxBodyBytes: 100,
	Scopes: map[string][]capability.Permission{"all": {"things:use"}},
	Verify: func(_ context.Context, token string) (capability.Claims, error) {
		return capability.Claims{Subject: token, Scopes: []string{"all"}}, nil
	},
	Caller: func(context.Context, capability.Claims) (capability.Caller[string], error) {
		return capability.Caller[string]{Grant: capability.FromPermissions("things:use")}, nil
	},
}

func newRoute[In, Out any](name, line string, f func(In) Out, query ...string) route {
	method, path, _ := strings.Cut(line, " ")
	spec := capability.Spec{Description: "About " + name, Permission: "things:use", ReadOnly: strings.HasPrefix(name, "get"), NeedsApproval: name == "send"}
	return restadapter.ToRoute(capability.DefineContract[In, Out](name, spec), restadapter.Options{Method: method, Path: path, Query: query},
		func(_ context.Context, _ capability.Caller[string], in In) (Out, error) { return f(in), nil })
}

func echo[T any](in T) T { return in }

func start(t *testing.T) *httptest.Server {
	handler, err := restadapter.NewHandler(config,
		newRoute("get", "GET /things/{id}", echo[search]),
		newRoute("remove", "DELETE /things/{id}", echo[search]),
		newRoute("get_all", "GET /things/", func(struct{}) []int { return []int{1} }),
		newRoute("edit", "PATCH /edits/{thing-id}", echo[edit], "dry"),
		newRoute("label", "POST /labels", echo[map[string]int]),
		newRoute("send", "POST /send", echo[struct{}]),
		newRoute("upload", "PUT /files/{id}", func(in upload) capability.File { return in.File }),
		newRoute("get_file", "GET /files/{id}", func(search) *capability.File { return nil }))
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	for _, pattern := range restadapter.PublicPaths("/api") {
		mux.Handle(pattern, handler)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server
}

func ask(t *testing.T, server *httptest.Server, line, body string, headers ...string) (int, http.Header, string) {
	method, path, _ := strings.Cut(line, " ")
	request, _ := http.NewRequestWithContext(t.Context(), method, server.URL+path, strings.NewReader(body))
	request.Header = http.Header{"Authorization": {"Bearer ann"}, "Content-Type": {"application/json; charset=utf-8"}}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := server.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	got, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header, string(got)
}

func TestBinding(t *testing.T) {
	server := start(t)
	for _, c := range []struct {
		line, body string
		status     int
		want       string // the whole of a result, or part of a problem
	}{
		{"GET /api/things/007", "", 200, `{"id":"007"}`},
		{"GET /api/things/a%2Fb%20%C3%A9", "", 200, `{"id":"a/b é"}`},
		{"GET /api/things/1?count=0&done=false", "", 200, `{"id":"1","count":0,"done":false}`},
		{"GET /api/things/1?count=-9223372036854775808&big=18446744073709551615", "", 200, `{"id":"1","count":-9223372036854775808,"big":18446744073709551615}`},
		{"GET /api/things/1?tags=a,b", "", 200, `{"id":"1","tags":["a,b"]}`},
		{"DELETE /api/things/1?tags=1&tags=true&stars=5", "", 200, `{"id":"1","stars":5,"tags":["1","true"]}`},
		{"GET /api/things/", "", 200, `{"result":[1]}`},
		{"PATCH /api/edits/9223372036854775807?dry=true", `{"title":"","rows":{"a":[[1],[]]}}`, 200, `{"thing-id":9223372036854775807,"dry":true,"title":"","rows":{"a":[[1],[]]}}`},
		{"POST /api/labels", "\ufeff" + `{"a":9007199254740993}`, 200, `{"a":9007199254740993}`},
		{"POST /api/labels", "", 200, `{}`},

		{"GET /api/things/1?count=9223372036854775808", "", 400, "count"},
		{"GET /api/things/1?big=-1", "", 400, "big"},
		{"GET /api/things/1?count=1.5", "", 400, "count"},
		{"GET /api/things/1?count=", "", 400, "count"},
		{"GET /api/things/1?count=1&count=2", "", 400, "count"},
		{"GET /api/things/1?done=yes", "", 400, "done"},
		{"GET /api/things/1?stars=0", "", 400, "minimum"},
		{"GET /api/things/1?stars=6", "", 400, "maximum"},
		{"GET /api/things/1?tags=a&tags=b&tags=c", "", 400, "maxItems"},
		{"GET /api/things/1?other=1", "", 400, "no parameter"},
		{"GET /api/things/1?tags=%zz", "", 400, "escape"},
		{"GET /api/things/%ff", "", 400, "UTF-8"},
		{"PATCH /api/edits/x", `{"title":""}`, 400, "thing-id"},
		{"PATCH /api/edits/1", ``, 400, "title"},
		{"PATCH /api/edits/1", `[]`, 400, "no JSON object"},
		{"POST /api/labels", `{} {}`, 400, "more than one"},

		{"GET /api/things/1?id=2", "", 400, "no parameter"},
		{"DELETE /api/things/1", `{"stars":1}`, 400, "takes no body"},
		{"PATCH /api/edits/1?title=a", `{"title":"b"}`, 400, "no parameter"},
		{"PATCH /api/edits/1", `{"title":"","thing-id":2}`, 400, "belongs in the URL"},
		{"PATCH /api/edits/1", `{"title":"","THING-ID":2}`, 400, "THING-ID"},
		{"PATCH /api/edits/1", `{"title":"","dry":true}`, 400, "belongs in the URL"},

		{"GET /api/things/1/more", "", 404, `"not_found"`},
		{"POST /api/things/1", "", 405, `"method_not_allowed"`},
		{"PUT /api/files/1", strings.Repeat("x", 101), 413, `"too_large"`},
		{"GET /api/files/1", "", 500, `"internal"`},
	} {
		status, _, got := ask(t, server, c.line, c.body)
		if status != c.status || !strings.Contains(got, c.want) || status == http.StatusOK && got != c.want {
			t.Errorf("%s %s: got %d %s, want %d %s", c.line, c.body, status, got, c.status, c.want)
		}
	}
	if status, _, got := ask(t, server, "POST /api/labels", "{}", "Content-Type", "text/plain"); status != http.StatusBadRequest {
		t.Errorf("a body that is not JSON: got %d %s", status, got)
	}
	if _, header, _ := ask(t, server, "POST /api/things/1", ""); strings.Join(header.Values("Allow"), " ") != "GET DELETE" {
		t.Errorf("allows %q", header.Values("Allow"))
	}
}

func TestFilesAreBytes(t *testing.T) {
	server := start(t)
	for _, c := range []struct{ name, mediaType, data, wantType string }{
		{"a.png", "image/png", "\x89\x00\xff", "image/png"},
		{`é "1".html`, "text/html", "<p>", "text/html"},
		{"", "application/json", "\ufeff{", "application/json"},
		{"", "", strings.Repeat("x", 100), "application/octet-stream"},
		{"empty", "text/plain", "", "text/plain"},
	} {
		status, header, got := ask(t, server, "PUT /api/files/1", c.data,
			"Content-Type", c.mediaType, "Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": c.name}))
		disposition, params, _ := mime.ParseMediaType(header.Get("Content-Disposition"))
		if status != http.StatusOK || got != c.data || header.Get("Content-Type") != c.wantType || params["filename"] != c.name {
			t.Errorf("%+v: got %d %v %q", c, status, header, got)
		}
		if disposition != "attachment" || header.Get("Content-Security-Policy") != "sandbox" || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%+v could run as a page: %v", c, header)
		}
	}
}

func TestStartUpRefusals(t *testing.T) {
	type other struct {
		Key string `json:"key"`
	}
	type limited struct {
		Key string `json:"key" minimum:"1"`
	}
	get := newRoute("get", "GET /things/{id}", echo[search])
	for name, c := range map[string]struct {
		route route
		want  string
	}{
		"GET that writes":     {newRoute("save", "GET /a", echo[search]), "not read-only"},
		"unknown method":      {newRoute("save", "post /a", echo[search]), "has the method"},
		"relative path":       {newRoute("save", "POST a", echo[search]), "start it with a slash"},
		"query in path":       {newRoute("save", "POST /a?id=1", echo[search]), "leave out any query"},
		"part of a segment":   {newRoute("save", "POST /a/{id}.json", echo[search]), "malformed"},
		"unknown variable":    {newRoute("save", "POST /a/{ID}", echo[search]), `no field "ID"`},
		"unknown parameter":   {newRoute("save", "POST /a", echo[search], "x"), `no field "x"`},
		"in path and query":   {newRoute("save", "POST /a/{id}", echo[search], "id"), "twice"},
		"list in path":        {newRoute("save", "POST /a/{tags}", echo[search]), "from a URL"},
		"map in query":        {newRoute("get_a", "GET /a", echo[edit]), "from a URL"},
		"faulty limit":        {newRoute("save", "POST /a", echo[limited]), "the tag minimum"},
		"same name":           {newRoute("get", "GET /a", echo[search]), "served twice"},
		"same path":           {newRoute("get_a", "GET /things/{id}", echo[search]), "collides"},
		"overlapping paths":   {newRoute("get_a", "GET /{id}/a", echo[search]), "collides"},
		"variable is renamed": {newRoute("save", "PUT /things/{key}", echo[other]), "collides"},
		"the document's path": {newRoute("get_a", "GET /openapi.json", echo[search]), "collides"},
	} {
		if _, err := restadapter.NewHandler(config, get, c.route); !strings.HasPrefix(fmt.Sprint(err), "restadapter: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestOpenAPI(t *testing.T) {
	server := start(t)
	_, _, text := ask(t, server, "GET /openapi.json", "", "Authorization", "")
	if _, _, below := ask(t, server, "GET /api/openapi.json", "", "Authorization", ""); below != text {
		t.Errorf("below the API's path: %s", below)
	}
	var document any
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	for place, want := range map[string]string{
		"openapi": `"3.1.0"`, "info": `{"title":"things","version":"1.2.3"}`, "servers": `[{"url":"https://things.test/api"}]`,
		"paths /things/{id} get operationId": `"get"`,
		"paths /things/{id} get security":    `[{"bearer":["all"]}]`,
		"paths /things/{id} get x-read-only": `true`,
		"paths /things/{id} get requestBody": `null`,
		"paths /send post x-needs-approval":  `true`,
		"paths /edits/{thing-id} patch parameters": `[{"in":"path","name":"thing-id","required":true,"schema":{"type":"integer"}},` +
			`{"in":"query","name":"dry","schema":{"type":"boolean"}}]`,
		"paths /edits/{thing-id} patch requestBody":        `{"content":{"application/json":{"schema":{"$ref":"#/components/schemas/EditInput"}}},"required":true}`,
		"components schemas EditInput required":            `["title"]`,
		"components schemas EditInput properties thing-id": `null`,
		"components schemas EditOutput required":           `["thing-id","title"]`,
		"paths /files/{id} put requestBody content":        `{"*/*":{}}`,
		"paths /files/{id} put responses 200 content":      `{"*/*":{}}`,
		"paths /labels post responses default content":     `{"application/problem+json":{"schema":{"$ref":"#/components/schemas/Problem"}}}`,
	} {
		value := document
		for key := range strings.FieldsSeq(place) {
			value = value.(map[string]any)[key]
		}
		if got, _ := json.Marshal(value); string(got) != want {
			t.Errorf("%s: got %s, want %s", place, got, want)
		}
	}
}
