package mcpadapter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/internal/serve"
)

// CodeToolError is the outcome that a hook is told of when a handler of [FromSDK] has failed.
const CodeToolError = "tool_error"

var (
	errUnknownName = &ToolError{Code: "not_found", Message: "The server has no such tool, prompt or resource."}
	errOwnFailure  = &ToolError{Code: CodeToolError}
)

// A passage takes one call that has passed the gates on to its handler.
type passage struct {
	next   func(context.Context) (mcp.Result, error)
	passed bool
	result mcp.Result
	err    error
}

type passageKey struct{}

// gateExisting holds what has no contract to the gates, and refuses what the catalogue does not know.
func (s *server[V]) gateExisting(next mcp.MethodHandler) mcp.MethodHandler {
	return func(sdk context.Context, method string, req mcp.Request) (mcp.Result, error) {
		c := callOf(req)
		if c == nil {
			return next(sdk, method, req)
		}
		switch e := s.find(method, c.name, c.uri); {
		case e == nil:
			return nil, s.refuseUnknown(sdk, c)
		case e.isExisting:
			return s.runExisting(sdk, e, req, c, func(ctx context.Context) (mcp.Result, error) { return next(withBoth(ctx, sdk), method, req) })
		}
		return next(sdk, method, req)
	}
}

func (s *server[V]) refuseUnknown(sdk context.Context, c *call) error {
	if ctx, claims, err := s.identify(sdk, c.extra); err == nil {
		s.service.Refused(ctx, claims.Subject, "", errUnknownName, fmt.Errorf("%.200q is not in the catalogue", c.name+c.uri))
	}
	if c.uri != "" {
		return mcp.ResourceNotFoundError(c.uri)
	}
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("unknown tool or prompt %.200q", c.name)}
}

func (s *server[V]) runExisting(sdk context.Context, e *entry[V], req mcp.Request, c *call, next func(context.Context) (mcp.Result, error)) (mcp.Result, error) {
	if e.Spec.NeedsApproval {
		dropAnswer(req)
	}
	c.passage = &passage{next: next}
	out := s.run(sdk, e.Operation, c, func(any) error { return nil })
	_, isTool := req.(*mcp.CallToolRequest)
	switch {
	case c.passage.passed:
		return c.passage.result, c.passage.err
	case out.Question != nil:
		return questionFor(req, out.Question)
	case isTool && !errors.Is(out.Cause, serve.ErrUnknownState):
		return withResultType(errorResult(out.Failure), c.session)
	}
	return nil, protocolError(out.Failure)
}

// passOn is the handler of all that has no contract.
func passOn[V any](ctx context.Context, viewer V) (struct{}, error) {
	p := ctx.Value(passageKey{}).(*passage)
	p.result, p.err = p.next(context.WithValue(ctx, viewerKey{}, viewer))
	p.passed = true
	if result, ok := p.result.(*mcp.CallToolResult); p.err != nil || ok && result.IsError {
		return struct{}{}, errors.Join(errOwnFailure, p.err)
	}
	return struct{}{}, nil
}

// dropAnswer keeps the answer to the adapter's question from a handler that may ask its own.
func dropAnswer(req mcp.Request) {
	switch r := req.(type) {
	case *mcp.CallToolRequest:
		r.Params.RequestState, r.Params.InputResponses = "", nil
	case *mcp.GetPromptRequest:
		r.Params.RequestState, r.Params.InputResponses = "", nil
	case *mcp.ReadResourceRequest:
		r.Params.RequestState, r.Params.InputResponses = "", nil
	}
}

// The SDK sets the type of a result only for a handler. In middleware, decoding is the one way to.

func questionFor(req mcp.Request, asked *serve.Asked) (mcp.Result, error) {
	var result mcp.Result
	switch req.(type) {
	case *mcp.CallToolRequest:
		result = new(mcp.CallToolResult)
	case *mcp.GetPromptRequest:
		result = new(mcp.GetPromptResult)
	default:
		result = new(mcp.ReadResourceResult)
	}
	wire, err := json.Marshal(map[string]any{"resultType": "input_required", "inputRequests": inputRequests(asked), "requestState": asked.State})
	return result, errors.Join(err, json.Unmarshal(wire, result))
}

func withResultType(result *mcp.CallToolResult, session *mcp.ServerSession) (mcp.Result, error) {
	if !isStateless(session) {
		return result, nil
	}
	typed := new(mcp.CallToolResult)
	err := json.Unmarshal([]byte(`{"resultType":"complete"}`), typed)
	typed.IsError, typed.Content = result.IsError, result.Content
	return typed, err
}
