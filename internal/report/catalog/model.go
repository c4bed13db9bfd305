package catalog

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/guard"
	"github.com/mcplint/mcplint/internal/inspect/schema"
	"github.com/mcplint/mcplint/internal/inspect/secret"
)

// Of returns the catalogue of a model.
func Of(model *surface.Model) *Catalog {
	c := &Catalog{HasTools: len(model.Tools) > 0, Contracts: len(model.Contracts)}
	c.HasMCP = len(model.Tools)+len(model.Others)+len(model.Contracts)+len(model.Servers)+len(model.Transports) > 0
	for _, tool := range model.Tools {
		described := describe(tool)
		described.inOtherBuilds = inOtherBuilds(tool, model)
		c.Tools = append(c.Tools, described)
	}
	for _, e := range model.Endpoints {
		endpoint := Endpoint{
			Path: secret.RedactPaths(e.Label()), Transport: string(e.Transport.Kind), Pos: e.Pos,
			Guard: secret.RedactPaths(e.GuardLabel()), Unresolved: e.Guard.State == guard.Unresolved,
		}
		if !slices.Contains(c.Endpoints, endpoint) {
			c.Endpoints = append(c.Endpoints, endpoint)
		}
	}
	slices.SortStableFunc(c.Tools, Compare)
	return c
}

// inOtherBuilds returns a tool as the other builds of its program have it. The merged model holds only the first.
func inOtherBuilds(tool *surface.Tool, module *surface.Model) []*surface.Tool {
	var others []*surface.Tool
	for _, part := range module.Parts {
		if part == tool.Model || part.Root.Path != tool.Model.Root.Path {
			continue
		}
		for _, other := range part.Tools {
			if other.Pos == tool.Pos && other.Name == tool.Name {
				others = append(others, other)
			}
		}
	}
	return others
}

func describe(t *surface.Tool) Tool {
	tool := Tool{Name: t.Name, Pos: t.Pos, source: t, Fields: Fields{
		Title: spell(t.Title), Description: spell(t.Description), SDK: t.SDK.Name,
		ReadOnly: sent(t.ReadOnly), Destructive: sent(t.Destructive), Idempotent: sent(t.Idempotent), OpenWorld: sent(t.OpenWorld),
		Unresolved: append([]string{}, t.Unresolved()...),
	}}
	if t.Name == "" {
		tool.Pattern = t.Pattern()
	}
	if handler := t.HandlerFunc(); handler != nil {
		tool.Handler = handler.ID
	}
	if t.Contract != nil {
		tool.Contract = &Contract{NeedsApproval: known(t.Contract.NeedsApproval)}
		if permission := t.Contract.Permission; permission != nil {
			tool.Contract.Permission, _ = permission.Str()
		}
	}
	return tool
}

// Effects names what the tool's handler can do. It is worked out on each call, as a check does not need it.
func (t Tool) Effects() []string {
	kind := effect.OfTool(t.source).Kind()
	for _, other := range t.inOtherBuilds {
		kind |= effect.OfTool(other).Kind()
	}
	return append([]string{}, kind.Names()...)
}

// Schemas returns the tool's schemas, or nil for one that is not sent.
func (t Tool) Schemas(known secret.Known) (input, output *schema.Node) {
	masked := func(root *schema.Node) *schema.Node {
		if root = root.Redacted(); root != nil {
			root.Each(func(n *schema.Node) {
				if n.Prose() != "" {
					n.Text = known.MaskValue(n.Text)
				}
			})
		}
		return root
	}
	return masked(t.source.InputSchema()), masked(t.source.OutputSchema())
}

func spell(text surface.Text) string {
	return secret.Redact(strings.ReplaceAll(text.Value, flow.Hole, "*"))
}

func known(hint surface.Hint) *bool {
	if !hint.Known {
		return nil
	}
	return &hint.Value
}

func sent(hint surface.Hint) *bool {
	if !hint.Sent {
		return nil
	}
	return known(hint)
}
