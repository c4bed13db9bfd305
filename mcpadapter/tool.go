package mcpadapter

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
)

// Options holds what a tool tells clients beyond its contract.
type Options struct {
	Title      string // for people to read
	Idempotent bool   // repeating a call has no further effect
	OpenWorld  bool   // the tool reaches things outside the app
}

// A Tool is an entry of the catalogue, made by [ToTool] or [ToResource].
type Tool[V any] struct {
	name          string
	spec          capability.Spec
	input, output *schema
	// decode turns arguments that fit the input schema into a call ready to run.
	decode func(arguments []byte) (boundCall[V], error)

	options  Options
	template *template // set for a resource
	err      error     // a fault of the definition, reported when the entry is served
}

// A boundCall asks the gates and runs the handler on one input. The gates get a
// context of their own, since only they may reach the human.
type boundCall[V any] func(gates, ctx context.Context, caller capability.Caller[V]) (view any, err error)

// Name returns the name of the tool's contract.
func (t Tool[V]) Name() string { return t.name }

// ToTool makes a tool of a contract. The input schema comes from In, the output
// schema from View, and the four hints from the contract and opts.
//
// The handler is usually the capability's Run. The adapter asks the grant and the
// approval once, before it calls the handler, and the Caller that it passes on
// satisfies this contract only.
func ToTool[V, In, Out, View any](c capability.Contract[In, Out], opts Options,
	handler func(context.Context, capability.Caller[V], In) (View, error),
) Tool[V] {
	t := Tool[V]{name: c.Name(), spec: c.Spec(), options: opts}
	if handler == nil {
		return t.faulty("has no handler")
	}
	var err error
	if t.input, err = inputSchema(reflect.TypeFor[In]()); err != nil {
		return t.faulty("input: %w", err)
	}
	if t.output, err = outputSchema(reflect.TypeFor[View]()); err != nil {
		return t.faulty("output: %w", err)
	}
	t.decode = func(arguments []byte) (boundCall[V], error) {
		var in In
		if err := decodeExact(arguments, &in); err != nil {
			return nil, err
		}
		return func(gates, ctx context.Context, caller capability.Caller[V]) (any, error) {
			admitted, err := capability.Admit(gates, c, caller, in)
			if err != nil {
				return nil, err
			}
			view, err := handler(ctx, admitted, in)
			return &view, err // a pointer, so that marshalers on pointer receivers apply
		}, nil
	}
	return t
}

func (t Tool[V]) faulty(format string, args ...any) Tool[V] {
	t.err = fmt.Errorf(format, args...)
	return t
}

func (s *service[V]) addTool(server *mcp.Server, t Tool[V]) {
	// The generic mcp.AddTool rounds integers above 2^53, so run validates instead.
	server.AddTool(&mcp.Tool{
		Name:         t.name,
		Title:        t.options.Title,
		Description:  t.spec.Description,
		InputSchema:  t.input.Schema(),
		OutputSchema: t.output.Schema(),
		Annotations: &mcp.ToolAnnotations{
			Title:           t.options.Title,
			ReadOnlyHint:    t.spec.ReadOnly,
			DestructiveHint: &t.spec.Destructive,
			IdempotentHint:  t.options.Idempotent,
			OpenWorldHint:   &t.options.OpenWorld,
		},
	}, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		out := s.run(ctx, &t, &call{
			arguments: req.Params.Arguments,
			extra:     req.Extra,
			session:   req.Session,
			client:    req.ClientCapabilities,
			state:     req.Params.RequestState,
			answers:   req.Params.InputResponses,
		})
		switch {
		case out.question != nil:
			return &mcp.CallToolResult{InputRequests: out.question, RequestState: out.state}, nil
		case out.clientsFault:
			return nil, protocolError(out.failure)
		case out.failure != nil:
			// No structured content: clients check that against the output schema.
			text, err := json.Marshal(out.failure)
			return &mcp.CallToolResult{IsError: true, Content: textContent(text)}, err
		}
		return &mcp.CallToolResult{StructuredContent: out.view, Content: textContent(out.view)}, nil
	})
}

func textContent(text []byte) []mcp.Content {
	return []mcp.Content{&mcp.TextContent{Text: string(text)}}
}
