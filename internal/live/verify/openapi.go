package verify

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/project/lock"
)

// A route is an operation of an OpenAPI document, as restadapter writes it.
type route struct {
	ID          string `json:"operationId"`
	Description string
	Parameters  []struct {
		Name, In string
		Required bool
		Schema   json.RawMessage
	}
	Body          body `json:"requestBody"`
	Responses     map[string]body
	Security      []map[string][]string
	Permission    string `json:"x-permission"`
	ReadOnly      bool   `json:"x-read-only"`
	Destructive   bool   `json:"x-destructive"`
	NeedsApproval bool   `json:"x-needs-approval"`

	method, path string
	components   map[string]json.RawMessage
}

type body struct {
	Content map[string]struct{ Schema json.RawMessage }
	Field   string `json:"x-field"` // of the input, for a file
}

func get(ctx context.Context, client *http.Client, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	return client.Do(request)
}

// knock asks for a path that no route has, so that the guard is tried and nothing runs.
func (e *Endpoint) knock(ctx context.Context, client *http.Client) error {
	response, err := get(ctx, client, e.url.JoinPath(slices.Repeat([]string{"mcplint-" + rand.Text()}, 12)...).String())
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil
	}
	return fmt.Errorf("the server answers %d for a path that it does not have", response.StatusCode)
}

// readOpenAPI sends no token, since the document is public.
func (e *Endpoint) readOpenAPI(ctx context.Context) (*Listing, error) {
	address := e.url.JoinPath(model.OpenAPIPath)
	address.RawQuery = ""
	response, err := get(ctx, &http.Client{Transport: &pinnedTransport{ctx: ctx, origin: origin(e.url)}}, address.String())
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answers %d for %s", response.StatusCode, address.Path)
	}
	var document struct {
		OpenAPI    string
		Info       struct{ Title, Version string }
		Paths      map[string]map[string]route
		Components struct{ Schemas map[string]json.RawMessage }
	}
	if err := json.NewDecoder(response.Body).Decode(&document); err != nil || document.OpenAPI == "" {
		return nil, fmt.Errorf("%s is not an OpenAPI document of restadapter: %w", address.Path, cmp.Or(err, errors.New("it names no version")))
	}
	listing := &Listing{Name: document.Info.Title, Version: document.Info.Version, routes: []route{}}
	for _, path := range slices.Sorted(maps.Keys(document.Paths)) {
		for _, method := range slices.Sorted(maps.Keys(document.Paths[path])) {
			r := document.Paths[path][method]
			r.method, r.path, r.components = strings.ToUpper(method), path, document.Components.Schemas
			listing.routes = append(listing.routes, r)
		}
	}
	return listing, nil
}

func compareRoutes(listing *Listing, catalogue *lock.Lock, from string) []Observation {
	expected, seen := toolsOf(listing, servedOn(REST, catalogue), from)
	for _, r := range listing.routes {
		seen = append(seen, bestOf(fmt.Sprintf("route %q", r.ID), candidatesFor(r.ID, expected), from, func(want lock.Tool) verdict { return r.judge(want, from) })...)
	}
	return append(seen, unserved("route", expected.Tools, func(t lock.Tool) bool {
		return slices.ContainsFunc(listing.routes, func(r route) bool { return fits(t.Name, r.ID) })
	}, from)...)
}

func (r route) judge(want lock.Tool, from string) verdict {
	v := verdict{name: want.Name}
	if address := r.address(); !slices.ContainsFunc(want.Surfaces, func(surface string) bool { return fits(surface, string(REST)+" "+address) }) {
		v.differs("it is at %q on the server and at %q in %s", address, strings.TrimPrefix(want.Surface(string(REST)), "rest "), from)
	}
	if len(r.Security) == 0 || slices.ContainsFunc(r.Security, func(schemes map[string][]string) bool { return len(schemes) == 0 }) {
		v.differs("the server says that it needs no token")
	}
	v.compareValue("permission", r.Permission, want.Permission, from)
	v.compareValue("readOnly", strconv.FormatBool(r.ReadOnly), string(want.ReadOnly), from)
	v.compareValue("destructive", strconv.FormatBool(r.Destructive), string(want.Destructive), from)
	v.compareValue("needsApproval", strconv.FormatBool(r.NeedsApproval), string(want.NeedsApproval), from)
	v.compareDescription(r.Description, want, from)
	v.compareSchema("input", want.Input.Root, r.input(want.Input.Root), from)
	if output := r.Responses["200"]; !output.isFile() || want.Output.Root.Get("properties", "media_type") == nil {
		v.compareSchema("output", want.Output.Root, r.schemaOf(output), from)
	}
	return v
}

func (b body) isFile() bool {
	_, ok := b.Content["*/*"]
	return ok
}

// address spells it as the lock does, which names the query's fields only where they could be in a body.
func (r route) address() string {
	var query []string
	for _, p := range r.Parameters {
		if p.In == "query" && r.method != http.MethodGet && r.method != http.MethodDelete {
			query = append(query, p.Name)
		}
	}
	return strings.TrimSuffix(r.method+" "+r.path+"?"+strings.Join(slices.Sorted(slices.Values(query)), "&"), "?")
}

func (r route) schemaOf(b body) *schema.Node {
	root := parsed(b.Content["application/json"].Schema)
	if name, ok := strings.CutPrefix(root.Get("$ref").Prose(), "#/components/schemas/"); ok {
		return parsed(r.components[name])
	}
	return root
}

// input puts the parameters and the body together again. Where the document cannot say more, it takes what is wanted.
func (r route) input(want *schema.Node) *schema.Node {
	whole := r.schemaOf(r.Body)
	if whole.Get("properties") == nil {
		whole = parsed(json.RawMessage(`{"type": "object", "properties": {}, "additionalProperties": false}`))
	}
	add := func(name string, property *schema.Node, isRequired bool) {
		if property != nil {
			whole.Get("properties").Set(name, property)
		}
		if isRequired {
			whole.Add("required", schema.NewString(name))
		}
	}
	isWanted := func(name string) bool {
		required := want.Get("required")
		return required != nil && slices.ContainsFunc(required.Items, func(n *schema.Node) bool { return n.Text == name })
	}
	for _, p := range r.Parameters {
		if p.In != "header" {
			// A variable of the path is required even if its field is not.
			add(p.Name, parsed(p.Schema), p.Required && (p.In != "path" || isWanted(p.Name)))
		}
	}
	if name := r.Body.Field; name != "" {
		add(name, cmp.Or(want.Get("properties", name), schema.NewBool(true)), isWanted(name))
	}
	return lock.SchemaOf(whole).Root
}
