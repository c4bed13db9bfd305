package mcpadapter

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// Options holds what a tool tells clients beyond its contract.
type Options struct {
	Title      string // for people to read
	Idempotent bool   // repeating a call has no further effect
	OpenWorld  bool   // the tool reaches things outside the app
}

// A Tool is an entry of the catalogue, made by [ToTool], [ToResource] or [FromSDK].
type Tool[V any] struct {
	op       serve.Operation[V]
	options  Options
	template *template // set for a resource
	existing *existing // set by FromSDK
}

// Name returns the name of the tool's contract.
func (t Tool[V]) Name() string { return t.op.Name }

// ToTool makes a tool of a contract. The input schema comes from In, the output
// schema from View, and the four hints from the contract and opts.
//
// The handler is usually the capability's Run. The adapter asks the grant and the
// approval once, before it calls the handler, and the Caller that it passes on
// satisfies this contract only.
func ToTool[V, In, Out, View any](c capability.Contract[In, Out], opts Options,
	handler func(context.Context, capability.Caller[V], In) (View, error),
) Tool[V] {
	return Tool[V]{op: serve.NewOperation(c, handler), options: opts}
}

func (t Tool[V]) faulty(format string, args ...any) Tool[V] {
	t.op = t.op.Faulty(format, args...)
	return t
}

func (s *server[V]) addTool(t Tool[V]) {
	// The generic mcp.AddTool rounds integers above 2^53, so the service validates instead.
	s.sdk.AddTool(&mcp.Tool{
		Name:         t.op.Name,
		Title:        t.options.Title,
		Description:  t.op.Spec.Description,
		InputSchema:  t.op.Input.Schema(),
		OutputSchema: t.op.Output.Schema(),
		Annotations: &mcp.ToolAnnotations{
			Title:           t.options.Title,
			ReadOnlyHint:    t.op.Spec.ReadOnly,
			DestructiveHint: &t.op.Spec.Destructive,
			IdempotentHint:  t.options.Idempotent,
			OpenWorldHint:   &t.options.OpenWorld,
		},
	}, func(ctx context.Context, req *mcp.CallToolRequest) (result *mcp.CallToolResult, _ error) {
		out := s.run(ctx, &t.op, callOf(req), func(view any) (err error) {
			result, err = resultOf(&t.op, view)
			return err
		})
		switch {
		case out.Question != nil:
			return &mcp.CallToolResult{InputRequests: inputRequests(out.Question), RequestState: out.Question.State}, nil
		case out.Failure != nil:
			return failedCall(out)
		}
		return result, nil
	})
}

func failedCall(out serve.Outcome) (*mcp.CallToolResult, error) {
	if errors.Is(out.Cause, serve.ErrUnknownState) {
		return nil, protocolError(out.Failure) // the client has caused that, and not the agent
	}
	return errorResult(out.Failure), nil
}

// resultOf sends each file as a block of its own, and leaves only its name and type in the JSON.
func resultOf[V any](op *serve.Operation[V], view any) (*mcp.CallToolResult, error) {
	blocks := make([]mcp.Content, 1)
	if op.HoldsFiles {
		serve.ReplaceFiles(view, func(file capability.File) capability.File {
			blocks, file.Data = append(blocks, blockOf(file, len(blocks))), nil
			return file
		})
	}
	encoded, err := op.Output.EncodeView(view)
	blocks[0] = &mcp.TextContent{Text: string(encoded)}
	return &mcp.CallToolResult{StructuredContent: encoded, Content: blocks}, err
}

// modelsSee lists the images that model APIs take. They refuse a whole request that has any other.
var modelsSee = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

func blockOf(file capability.File, number int) mcp.Content {
	mediaType, _, _ := mime.ParseMediaType(serve.MediaTypeOf(file)) // it is valid
	switch {
	case slices.Contains(modelsSee, mediaType):
		return &mcp.ImageContent{MIMEType: mediaType, Data: file.Data}
	case strings.HasPrefix(mediaType, "audio/"):
		return &mcp.AudioContent{MIMEType: mediaType, Data: file.Data}
	}
	contents := contentsOf(file)
	contents.URI = fmt.Sprintf("attachment:%d/%s", number, url.PathEscape(file.Name))
	return &mcp.EmbeddedResource{Resource: contents}
}

var textual = regexp.MustCompile(`^text/|[/+](json|xml|yaml)\b`)

// contentsOf sends text as text, so that a model can read it.
func contentsOf(file capability.File) *mcp.ResourceContents {
	contents := &mcp.ResourceContents{MIMEType: serve.MediaTypeOf(file)}
	if textual.MatchString(contents.MIMEType) && utf8.Valid(file.Data) && len(file.Data) > 0 {
		contents.Text = string(file.Data)
	} else {
		contents.Blob = append([]byte{}, file.Data...) // not nil, which would be sent as neither
	}
	return contents
}
