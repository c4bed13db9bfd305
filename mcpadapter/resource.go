package mcpadapter

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/yosida95/uritemplate/v3"

	"github.com/mcplint/mcplint/capability"
)

const jsonMediaType = "application/json"

// ResourceOptions says where clients find a resource.
type ResourceOptions struct {
	// URITemplate is an RFC 6570 template such as "notes://notes/{id}". Its
	// variables are the JSON names of the input's fields.
	URITemplate string
	Title       string
}

// ToResource serves a read-only contract as a JSON resource, through the same
// gates as [ToTool]. Pass the result along with the tools. A contract may be
// served both ways.
func ToResource[V, In, Out, View any](c capability.Contract[In, Out], opts ResourceOptions,
	handler func(context.Context, capability.Caller[V], In) (View, error),
) Tool[V] {
	t := ToTool(c, Options{Title: opts.Title}, handler)
	if t.err != nil {
		return t
	}
	if !t.spec.ReadOnly {
		return t.faulty("is not read-only, so it cannot be a resource")
	}
	parsed, err := uritemplate.New(opts.URITemplate)
	if err != nil {
		return t.faulty("URI template %q: %w", opts.URITemplate, err)
	}
	if !hasScheme(parsed) {
		return t.faulty("URI template %q does not give an absolute URI", opts.URITemplate)
	}
	input := t.input.Schema()
	for _, name := range parsed.Varnames() {
		if input.Properties[name] == nil {
			return t.faulty("URI template %q: the input has no field %q", opts.URITemplate, name)
		}
	}
	for _, name := range input.Required {
		if !slices.Contains(parsed.Varnames(), name) {
			return t.faulty("URI template %q lacks the required field %q", opts.URITemplate, name)
		}
	}
	t.template = &template{parsed, input.Properties}
	return t
}

func hasScheme(t *uritemplate.Template) bool {
	bare, err := t.Expand(uritemplate.Values{})
	if err != nil {
		return false
	}
	u, err := url.Parse(bare)
	return err == nil && u.IsAbs()
}

// A template reads a contract's arguments out of a URI.
type template struct {
	*uritemplate.Template
	fields map[string]*jsonschema.Schema
}

// fixed reports whether the template has no variables, and so is one URI.
func (t *template) fixed() bool { return len(t.Varnames()) == 0 }

func (t *template) arguments(uri string) ([]byte, error) {
	arguments := map[string]any{}
	for name, value := range t.Match(uri) {
		field, texts := t.fields[name], value.V
		switch {
		case allows(field, "array") && field.Items != nil:
			items := make([]any, len(texts))
			for i, text := range texts {
				items[i] = scalar(field.Items, text)
			}
			arguments[name] = items
		case len(texts) == 1:
			arguments[name] = scalar(field, texts[0])
		default:
			arguments[name] = texts // a list where none belongs: validation says so
		}
	}
	return json.Marshal(arguments)
}

// scalar reads text as the number or boolean that the field asks for. Text that
// is neither stays a string.
func scalar(field *jsonschema.Schema, text string) any {
	var value any
	if !allows(field, "string") && json.Valid([]byte(text)) && decodeExact([]byte(text), &value) == nil {
		switch value.(type) {
		case json.Number, bool:
			return value
		}
	}
	return text
}

func (s *service[V]) addResource(server *mcp.Server, t Tool[V]) {
	read := func(ctx context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		arguments, err := t.template.arguments(req.Params.URI)
		if err != nil {
			return nil, protocolError(s.explain(ctx, t.name, err))
		}
		out := s.run(ctx, &t, &call{
			arguments: arguments,
			extra:     req.Extra,
			session:   req.Session,
			client:    req.ClientCapabilities,
			state:     req.Params.RequestState,
			answers:   req.Params.InputResponses,
		})
		switch {
		case out.question != nil:
			return &mcp.ReadResourceResult{InputRequests: out.question, RequestState: out.state}, nil
		case out.failure != nil:
			return nil, protocolError(out.failure)
		}
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: string(out.view)}}}, nil
	}
	if t.template.fixed() {
		server.AddResource(&mcp.Resource{
			URI: t.template.Raw(), MIMEType: jsonMediaType,
			Name: t.name, Title: t.options.Title, Description: t.spec.Description,
		}, read)
		return
	}
	server.AddResourceTemplate(&mcp.ResourceTemplate{
		URITemplate: t.template.Raw(), MIMEType: jsonMediaType,
		Name: t.name, Title: t.options.Title, Description: t.spec.Description,
	}, read)
}
