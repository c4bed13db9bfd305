package mcpadapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/yosida95/uritemplate/v3"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// A Gate is what it takes to call something that has no contract.
type Gate struct {
	Permission    capability.Permission
	NeedsApproval bool
}

// Gates gives each tool, prompt and resource of [FromSDK] the first of these that applies and has a permission.
type Gates struct {
	// Named goes by name. A name that is not registered is an error, so that a slip loses no approval.
	Named map[string]Gate
	// ReadOnly is for prompts, resources, and tools with that hint.
	ReadOnly Gate
	Default  Gate
}

type existing struct {
	gates    Gates
	register func(*mcp.Server)
}

// FromSDK puts tools, prompts and resources that are written on the SDK behind the gates of the route, so that
// they can become contracts one at a time. Register adds them, and any middleware, to the route's server. It is called
// once, by [NewHandler] or [ServeStdio]; what is added later is neither listed nor run.
//
// Their schemas, results and error texts go out as before. A handler gets the user from [ViewerOf], and no token.
func FromSDK[V any](gates Gates, register func(*mcp.Server)) Tool[V] {
	return Tool[V]{existing: &existing{gates, register}}
}

type viewerKey struct{}

// ViewerOf returns the viewer of a call that has passed the gates of [FromSDK].
func ViewerOf[V any](ctx context.Context) (viewer V, ok bool) {
	viewer, ok = ctx.Value(viewerKey{}).(V)
	return viewer, ok
}

// A feature is something that has been registered on the SDK.
type feature struct {
	value           any // the SDK's, which is replaced if it is registered again
	name, uri       string
	isPrompt        bool
	isTemplate      bool
	changesAnything bool
}

func (s *server[V]) addExisting(e *existing, seen map[any]bool) error {
	if e.register == nil {
		return errors.New("FromSDK has no function to register with")
	}
	e.register(s.sdk)
	features, err := s.features()
	faults, unused := []error{err}, maps.Clone(e.gates.Named)
	for _, f := range features {
		if !seen[f.value] {
			seen[f.value] = true
			delete(unused, f.name)
			faults = append(faults, s.addFeature(f, e.gates))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		faults = append(faults, fmt.Errorf("%q is in Gates.Named, and is not registered", name))
	}
	return errors.Join(faults...)
}

func (s *server[V]) addFeature(f feature, gates Gates) (err error) {
	gate := gates.Default
	if !f.changesAnything && gates.ReadOnly.Permission != "" {
		gate = gates.ReadOnly
	}
	if named, ok := gates.Named[f.name]; ok {
		gate = Gate{cmp.Or(named.Permission, gate.Permission), named.NeedsApproval}
	}
	name := cmp.Or(strings.TrimSpace(f.name), f.uri)
	if strings.TrimSpace(string(gate.Permission)) == "" || name == "" {
		return fmt.Errorf("%q has no name, or no permission in its Gates", name)
	}
	op := serve.Gated(name, capability.Spec{Description: name, Permission: gate.Permission, NeedsApproval: gate.NeedsApproval}, passOn[V])
	e := &entry[V]{Operation: &op, isExisting: true}
	if f.isTemplate {
		e.template, err = uritemplate.New(f.uri)
	}
	switch {
	case err != nil:
		return err
	case f.uri != "":
		return s.catalog.addResource(f.uri, e)
	case f.isPrompt:
		return s.add(s.prompts, name, "is a duplicate prompt name", e)
	}
	return s.catalog.addTool(e)
}

// features lists all that the SDK holds. It has no other way to tell than to be asked as by a client.
func (s *server[V]) features() (all []feature, err error) {
	near, _ := mcp.NewInMemoryTransports()
	session, err := s.sdk.Connect(context.Background(), near, nil)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	for method, ask := range map[string]func(cursor string) mcp.Request{
		"tools/list":     func(at string) mcp.Request { return requestIn(session, &mcp.ListToolsParams{Cursor: at}) },
		"prompts/list":   func(at string) mcp.Request { return requestIn(session, &mcp.ListPromptsParams{Cursor: at}) },
		"resources/list": func(at string) mcp.Request { return requestIn(session, &mcp.ListResourcesParams{Cursor: at}) },
		"resources/templates/list": func(at string) mcp.Request {
			return requestIn(session, &mcp.ListResourceTemplatesParams{Cursor: at})
		},
	} {
		for cursor, more := "", true; more; more = cursor != "" {
			page, err := s.bare(context.Background(), method, ask(cursor))
			if err != nil {
				return nil, err
			}
			all, cursor = appendFeatures(all, page)
		}
	}
	slices.SortFunc(all, func(a, b feature) int { return cmp.Compare(a.name, b.name) })
	return all, nil
}

func requestIn[P mcp.Params](session *mcp.ServerSession, params P) mcp.Request {
	return &mcp.ServerRequest[P]{Session: session, Params: params}
}

func appendFeatures(all []feature, page mcp.Result) (_ []feature, cursor string) {
	switch page := page.(type) {
	case *mcp.ListToolsResult:
		for _, t := range page.Tools {
			all = append(all, feature{value: t, name: t.Name, changesAnything: t.Annotations == nil || !t.Annotations.ReadOnlyHint})
		}
		return all, page.NextCursor
	case *mcp.ListPromptsResult:
		for _, p := range page.Prompts {
			all = append(all, feature{value: p, name: p.Name, isPrompt: true})
		}
		return all, page.NextCursor
	case *mcp.ListResourcesResult:
		for _, r := range page.Resources {
			all = append(all, feature{value: r, name: r.Name, uri: r.URI})
		}
		return all, page.NextCursor
	case *mcp.ListResourceTemplatesResult:
		for _, t := range page.ResourceTemplates {
			all = append(all, feature{value: t, name: t.Name, uri: t.URITemplate, isTemplate: true})
		}
		return all, page.NextCursor
	}
	return all, ""
}
