package mcpadapter

import (
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/internal/serve"
)

// firstStatelessVersion is the first protocol version with no sessions and no
// requests from server to client. Versions are dates, so they compare as text.
const firstStatelessVersion = "2026-07-28"

var protocolVersions = []string{firstStatelessVersion, "2025-11-25", "2025-06-18", "2025-03-26"}

// A server joins the SDK's to the service, over HTTP and stdio alike.
type server[V any] struct {
	catalog[V]
	sdk *mcp.Server
	// bare is the SDK's own handler of methods, within all middleware.
	bare mcp.MethodHandler

	service *serve.Service[V]
	// identify returns who makes a call, and a context for the app's code.
	identify func(context.Context, *mcp.RequestExtra) (context.Context, Claims, error)
}

// newServer reports every fault at once. The SDK would overwrite a duplicate and only log an invalid name.
func newServer[V any](name, version, instructions string, tools []Tool[V]) (*server[V], error) {
	// The catalogue never changes, so no client needs to listen for changes.
	capabilities := &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}
	s := &server[V]{catalog: catalog[V]{tools: map[string]*entry[V]{}, prompts: map[string]*entry[V]{}, resources: map[string]*entry[V]{}}}
	s.sdk = mcp.NewServer(&mcp.Implementation{Name: name, Version: version}, &mcp.ServerOptions{
		Instructions:              instructions,
		Capabilities:              capabilities,
		SupportedProtocolVersions: protocolVersions,
		// The SDK's default lets a shared cache hand one user's resource to another.
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { c.CacheScope = "private" },
	})
	s.sdk.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		s.bare = next
		return next
	})

	var faults []error
	if serve.IsReserved(name) {
		faults = append(faults, fmt.Errorf("server name %q is a reserved id", name))
	}
	seen := map[any]bool{}
	for _, t := range tools {
		if t.existing != nil {
			faults = append(faults, s.addExisting(t.existing, seen))
		}
	}
	for _, t := range tools {
		if t.existing == nil {
			faults = append(faults, s.addContract(t))
		}
	}
	if len(s.resources) > 0 {
		capabilities.Resources = &mcp.ResourceCapabilities{}
	}
	if len(s.prompts) > 0 {
		capabilities.Prompts = &mcp.PromptCapabilities{}
	}
	s.sdk.AddReceivingMiddleware(s.survivePanics, s.filterListings, s.gateExisting)
	return s, errors.Join(faults...)
}

func (s *server[V]) addContract(t Tool[V]) error {
	if err := t.op.Check(); err != nil {
		return fmt.Errorf("%q %w", t.op.Name, err)
	}
	e := &entry[V]{Operation: &t.op}
	if t.template == nil {
		s.addTool(t)
		return s.catalog.addTool(e)
	}
	if s.addResource(t); !t.template.fixed() {
		e.template = t.template.Template
	}
	return s.catalog.addResource(t.template.Raw(), e)
}

// survivePanics covers the SDK's own methods. They run on a goroutine of the
// SDK's, where a panic would end the process.
func (s *server[V]) survivePanics(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (result mcp.Result, err error) {
		defer s.service.Recover(ctx, method, func(error) { result, err = nil, protocolError(serve.ErrInternal) })
		return next(ctx, method, req)
	}
}

func isStateless(session *mcp.ServerSession) bool {
	p := session.InitializeParams()
	return p == nil || p.ProtocolVersion >= firstStatelessVersion
}
