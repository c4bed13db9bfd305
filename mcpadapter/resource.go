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
	"github.com/mcplint/mcplint/internal/serve"
)

const jsonMediaType = "application/json"

// ResourceOptions says where clients find a resource.
type ResourceOptions struct {
	// URITemplate is an RFC 6570 template such as "notes://notes/{id}". Its
	// variables are the JSON names of the input's fields.
	URITemplate string
	Title       string
}

// ToResource serves a read-only contract as a resource, through the same
// gates as [ToTool]. Pass the result along with the tools. A contract may be
// served both ways. The resource is JSON, unless View is a [capability.File].
func ToResource[V, In, Out, View any](c capability.Contract[In, Out], opts ResourceOptions,
	handler func(context.Context, capability.Caller[V], In) (View, error),
) Tool[V] {
	t := ToTool(c, Options{Title: opts.Title}, handler)
	if t.op.Fault != nil {
		return t
	}
	if !t.op.Spec.ReadOnly {
		return t.faulty("is not read-only, so it cannot be a resource")
	}
	parsed, err := uritemplate.New(opts.URITemplate)
	if err != nil {
		return t.faulty("URI template %q: %w", opts.URITemplate, err)
	}
	if !hasScheme(parsed) {
		return t.faulty("URI template %q does not give an absolute URI", opts.URITemplate)
	}
	input := t.op.Input.Schema()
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
		arguments[name] = serve.FromText(t.fields[name], value.V)
	}
	return json.Marshal(arguments)
}

func (s *server[V]) addResource(t Tool[V]) {
	mediaType := jsonMediaType
	if serve.IsFile(t.op.View) {
		mediaType = ""
	}
	read := func(ctx context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		c, result := callOf(req), new(mcp.ReadResourceResult)
		c.arguments, c.unreadable = t.template.arguments(req.Params.URI)
		out := s.run(ctx, &t.op, c, func(view any) (err error) {
			result.Contents, err = contentsOfView(&t.op, view)
			return err
		})
		switch {
		case out.Question != nil:
			return &mcp.ReadResourceResult{InputRequests: inputRequests(out.Question), RequestState: out.Question.State}, nil
		case out.Failure != nil:
			return nil, protocolError(out.Failure)
		}
		return result, nil
	}
	if t.template.fixed() {
		s.sdk.AddResource(&mcp.Resource{
			URI: t.template.Raw(), MIMEType: mediaType,
			Name: t.op.Name, Title: t.options.Title, Description: t.op.Spec.Description,
		}, read)
		return
	}
	s.sdk.AddResourceTemplate(&mcp.ResourceTemplate{
		URITemplate: t.template.Raw(), MIMEType: mediaType,
		Name: t.op.Name, Title: t.options.Title, Description: t.op.Spec.Description,
	}, read)
}

func contentsOfView[V any](op *serve.Operation[V], view any) ([]*mcp.ResourceContents, error) {
	if serve.IsFile(op.View) {
		file, err := serve.FileIn(view)
		return []*mcp.ResourceContents{contentsOf(file)}, err
	}
	encoded, err := op.Output.EncodeView(view)
	return []*mcp.ResourceContents{{Text: string(encoded)}}, err
}
