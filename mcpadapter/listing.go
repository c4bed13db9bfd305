package mcpadapter

import (
	"context"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// filterListings leaves out what the user's grant does not hold.
func (s *server[V]) filterListings(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		if err != nil || !strings.HasSuffix(method, "/list") {
			return result, err
		}
		if err := s.filter(ctx, req, result); err != nil {
			return nil, protocolError(s.service.Explain(ctx, method, err))
		}
		return result, nil
	}
}

func (s *server[V]) filter(ctx context.Context, req mcp.Request, result mcp.Result) error {
	ctx, claims, err := s.identify(ctx, req.GetExtra())
	if err != nil {
		return err
	}
	holds, err := s.service.Listing(ctx, claims)
	if err != nil {
		return err
	}
	hides := func(e *entry[V]) bool {
		if e == nil || err != nil {
			return true
		}
		var held bool
		held, err = holds(e.Spec.Permission)
		return !held
	}
	switch list := result.(type) {
	case *mcp.ListToolsResult:
		list.Tools = slices.DeleteFunc(slices.Clone(list.Tools), func(t *mcp.Tool) bool { return hides(s.tools[t.Name]) })
	case *mcp.ListPromptsResult:
		list.Prompts = slices.DeleteFunc(slices.Clone(list.Prompts), func(p *mcp.Prompt) bool { return hides(s.prompts[p.Name]) })
	case *mcp.ListResourcesResult:
		list.Resources = slices.DeleteFunc(slices.Clone(list.Resources), func(r *mcp.Resource) bool { return hides(s.resources[r.URI]) })
	case *mcp.ListResourceTemplatesResult:
		list.ResourceTemplates = slices.DeleteFunc(slices.Clone(list.ResourceTemplates), func(t *mcp.ResourceTemplate) bool { return hides(s.resources[t.URITemplate]) })
	}
	return err
}
