package mcpadapter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
)

// firstStatelessVersion is the first protocol version with no sessions and no
// requests from server to client. Versions are dates, so they compare as text.
const firstStatelessVersion = "2026-07-28"

var protocolVersions = []string{firstStatelessVersion, "2025-11-25", "2025-06-18", "2025-03-26"}

// A service runs calls, the same way for tools and resources, over HTTP and stdio.
type service[V any] struct {
	identify  func(context.Context, *mcp.RequestExtra) (identity[V], error)
	mapError  func(error) *ToolError
	questions questions
	log       *slog.Logger
}

// An identity is who makes one call.
type identity[V any] struct {
	user   string
	caller capability.Caller[V]
	ctx    context.Context // for the app's code
}

// A call is what tools/call and resources/read have in common.
type call struct {
	arguments []byte
	extra     *mcp.RequestExtra
	session   *mcp.ServerSession
	client    func() *mcp.ClientCapabilities
	// A stateless client repeats the call with these once it has asked the human.
	state   string
	answers mcp.InputResponseMap
}

// An outcome is a view, a failure, or a question for the human with its state.
type outcome struct {
	view    json.RawMessage
	failure *ToolError
	// clientsFault marks a failure that the client caused, not the agent.
	clientsFault bool
	question     mcp.InputRequestMap
	state        string
}

func (s *service[V]) newServer(name, version string, c *catalog[V]) *mcp.Server {
	// The catalogue never changes, so no client needs to listen for changes.
	capabilities := &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}
	if len(c.resources) > 0 {
		capabilities.Resources = &mcp.ResourceCapabilities{}
	}
	server := mcp.NewServer(&mcp.Implementation{Name: name, Version: version}, &mcp.ServerOptions{
		Capabilities:              capabilities,
		SupportedProtocolVersions: protocolVersions,
		// The SDK's default lets a shared cache hand one user's resource to another.
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { c.CacheScope = "private" },
	})
	server.AddReceivingMiddleware(s.survivePanics)
	for _, t := range c.tools {
		s.addTool(server, t)
	}
	for _, t := range c.resources {
		s.addResource(server, t)
	}
	return server
}

// survivePanics covers the SDK's own methods. They run on a goroutine of the
// SDK's, where a panic would end the process.
func (s *service[V]) survivePanics(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (_ mcp.Result, err error) {
		defer recovered(ctx, s.log, method, func() { err = protocolError(errInternal) })
		return next(ctx, method, req)
	}
}

// recovered, when deferred, logs a panic and calls then.
func recovered(ctx context.Context, log *slog.Logger, name string, then func()) {
	if cause := recover(); cause != nil {
		log.ErrorContext(ctx, "mcpadapter: panic", "name", name, "panic", cause, "stack", string(debug.Stack()))
		then()
	}
}

func (s *service[V]) run(ctx context.Context, t *Tool[V], c *call) (out outcome) {
	defer recovered(ctx, s.log, t.name, func() { out = outcome{failure: errInternal} })
	human := &asker{questions: s.questions, call: c, sdk: ctx}
	view, err := s.attempt(ctx, t, c, human)
	switch {
	case err == nil:
		return outcome{view: view}
	case human.pending.question != nil:
		return human.pending
	}
	return outcome{failure: s.explain(ctx, t.name, err), clientsFault: errors.Is(err, errUnknownState)}
}

func (s *service[V]) attempt(ctx context.Context, t *Tool[V], c *call, human *asker) (json.RawMessage, error) {
	arguments, err := t.input.checkArguments(c.arguments)
	if err != nil {
		return nil, invalidInput(err)
	}
	bound, err := t.decode(arguments)
	if err != nil {
		return nil, invalidInput(err)
	}
	who, err := s.identify(ctx, c.extra)
	if err != nil {
		return nil, err
	}
	human.user, human.arguments = who.user, arguments
	view, err := bound(context.WithValue(who.ctx, askerKey{}, human), who.ctx, who.caller)
	if err != nil {
		return nil, err
	}
	encoded, err := t.output.encodeView(view)
	if err != nil {
		return nil, fmt.Errorf("encoding the output: %w", err)
	}
	return encoded, nil
}
