package restadapter

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
	"github.com/mcplint/mcplint/internal/serve/tags"
)

// The parts of OpenAPI 3.1 that are used.
type (
	document struct {
		OpenAPI    string                          `json:"openapi"`
		Info       info                            `json:"info"`
		Servers    []server                        `json:"servers"`
		Paths      map[string]map[string]operation `json:"paths"`
		Components components                      `json:"components"`
	}
	info struct {
		Title   string `json:"title"`
		Version string `json:"version"`
	}
	server struct {
		URL string `json:"url"`
	}
	components struct {
		Schemas  map[string]*jsonschema.Schema `json:"schemas"`
		Security map[string]map[string]string  `json:"securitySchemes"`
	}
	operation struct {
		ID            string                `json:"operationId"`
		Description   string                `json:"description"`
		Parameters    []parameter           `json:"parameters,omitempty"`
		Body          *body                 `json:"requestBody,omitempty"`
		Responses     map[string]body       `json:"responses"`
		Security      []map[string][]string `json:"security"`
		Permission    capability.Permission `json:"x-permission"`
		ReadOnly      bool                  `json:"x-read-only"`
		Destructive   bool                  `json:"x-destructive"`
		NeedsApproval bool                  `json:"x-needs-approval"`
	}
	parameter struct {
		Name        string             `json:"name"`
		In          string             `json:"in"`
		Description string             `json:"description,omitempty"`
		Required    bool               `json:"required,omitempty"`
		Schema      *jsonschema.Schema `json:"schema"`
	}
	body struct {
		Description string           `json:"description,omitempty"`
		Required    bool             `json:"required,omitempty"`
		Content     map[string]media `json:"content"`
		Field       string           `json:"x-field,omitempty"` // of the input, for a file
	}
	media struct {
		Schema *jsonschema.Schema `json:"schema,omitempty"`
	}
)

const jsonMediaType = "application/json"

var anyBytes = map[string]media{"*/*": {}}

func describe[V any](cfg *Config[V], guard *serve.Guard[V], routes []Route[V]) *document {
	bearer := map[string]string{"type": "http", "scheme": "bearer"}
	if !cfg.NoIssuer {
		bearer["description"] = "An OAuth access token. " + guard.MetadataURL() + " names its issuer."
	}
	d := &document{
		OpenAPI: "3.1.0", Info: info{cfg.Name, cfg.Version}, Servers: []server{{strings.TrimSuffix(cfg.Resource, "/")}},
		Paths:      map[string]map[string]operation{},
		Components: components{map[string]*jsonschema.Schema{}, map[string]map[string]string{"bearer": bearer}},
	}
	problem, _ := jsonschema.For[serve.Problem](nil) // it has only plain fields
	problem.AdditionalProperties = nil               // RFC 9457 lets a server add members
	failure := body{Description: "A failure.", Content: d.content(serve.ProblemMediaType, "Problem", problem)}
	for _, r := range routes {
		spec := r.op.Spec
		o := operation{
			ID: r.op.Name, Description: spec.Description, Parameters: r.parameters(), Body: r.requestBody(d),
			Responses:  map[string]body{"200": r.response(d), "default": failure},
			Security:   []map[string][]string{{"bearer": append([]string{}, guard.Scopes.Needed(spec.Permission)...)}},
			Permission: spec.Permission, ReadOnly: spec.ReadOnly, Destructive: spec.Destructive, NeedsApproval: spec.NeedsApproval,
		}
		if d.Paths[r.Path] == nil {
			d.Paths[r.Path] = map[string]operation{}
		}
		d.Paths[r.Path][strings.ToLower(r.Method)] = o
	}
	return d
}

// content gives a schema a name, by which a generated client can call its type.
func (d *document) content(mediaType, name string, s *jsonschema.Schema) map[string]media {
	for d.Components.Schemas[name] != nil { // as "add_item" and "add-item" would have it
		name += "_"
	}
	d.Components.Schemas[name] = s
	return map[string]media{mediaType: {&jsonschema.Schema{Ref: "#/components/schemas/" + name}}}
}

func (r *Route[V]) parameters() (all []parameter) {
	input := r.op.Input.Schema()
	for _, name := range r.variables {
		all = append(all, parameter{name, "path", input.Properties[name].Description, true, input.Properties[name]})
	}
	for _, name := range r.Query {
		all = append(all, parameter{name, "query", input.Properties[name].Description, slices.Contains(input.Required, name), input.Properties[name]})
	}
	if r.op.Spec.NeedsApproval {
		all = append(all, parameter{serve.ApprovalHeader, "header", "From the problem that asked for approval, once the user has agreed.", false, &jsonschema.Schema{Type: "string"}})
	}
	return all
}

func (r *Route[V]) requestBody(d *document) *body {
	if r.upload != "" {
		return &body{Required: true, Content: anyBytes, Field: r.upload}
	}
	rest := r.op.Input.Schema().CloneSchemas()
	isInURL := func(name string) bool { return slices.Contains(r.variables, name) || slices.Contains(r.Query, name) }
	maps.DeleteFunc(rest.Properties, func(name string, _ *jsonschema.Schema) bool { return isInURL(name) })
	rest.Required, rest.PropertyOrder = slices.DeleteFunc(slices.Clone(rest.Required), isInURL), slices.DeleteFunc(slices.Clone(rest.PropertyOrder), isInURL)
	if !r.hasBody() || len(rest.Properties) == 0 && r.op.In.Kind() != reflect.Map {
		return nil
	}
	return &body{Required: len(rest.Required) > 0, Content: d.content(jsonMediaType, tags.ProtoName(r.op.Name)+"Input", rest)}
}

func (r *Route[V]) response(d *document) body {
	if serve.IsFile(r.op.View) {
		return body{Description: "The file.", Content: anyBytes}
	}
	return body{Description: "The result.", Content: d.content(jsonMediaType, tags.ProtoName(r.op.Name)+"Output", r.op.Output.Schema())}
}
