package catalog

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
)

// Of returns the catalogue of a model.
func Of(program *model.Program) *Catalog {
	c := &Catalog{HasTools: len(program.Tools) > 0, HasMCP: program.HasMCP(), Shared: sharedEffects(program.Tools)}
	for _, tool := range program.Callable() {
		sameContract := func(listed Tool) bool { return isOfOneContract(listed.source, tool) }
		if i := slices.IndexFunc(c.Tools, sameContract); tool.Kind != model.KindTool && i >= 0 {
			c.Tools[i].Surfaces = append(c.Tools[i].Surfaces, secret.RedactPaths(tool.Surface()))
			continue
		}
		described := describe(tool)
		described.inOtherBuilds, described.shared = inOtherBuilds(tool, program), c.Shared
		c.Tools = append(c.Tools, described)
	}
	seen := map[Endpoint]bool{}
	for _, e := range program.Endpoints {
		endpoint := Endpoint{
			Path: secret.RedactPaths(e.Label()), Transport: string(e.Transport.Kind), Pos: e.Pos,
			Guard: secret.RedactPaths(e.GuardLabel), Unresolved: e.Guard.State == model.Unresolved,
		}
		if !seen[endpoint] {
			seen[endpoint], endpoint.transport = true, e.Transport
			c.Endpoints = append(c.Endpoints, endpoint)
		}
	}
	slices.SortStableFunc(c.Tools, Compare)
	return c
}

func isOfOneContract(a, b *model.Tool) bool {
	return a.Contract != nil && b.Contract != nil && a.Name == b.Name && a.Contract.Pos == b.Contract.Pos
}

// inOtherBuilds returns a tool as the other builds of its program have it. The merged model holds only the first.
func inOtherBuilds(tool *model.Tool, module *model.Program) []*model.Tool {
	var others []*model.Tool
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

func describe(t *model.Tool) Tool {
	tool := Tool{Name: t.Name, Pos: t.Pos, source: t, Fields: Fields{
		Title: spell(t.Title), Description: spell(t.Description), SDK: t.SDK.Name,
		ReadOnly: sent(t.ReadOnly), Destructive: sent(t.Destructive), Idempotent: sent(t.Idempotent), OpenWorld: sent(t.OpenWorld),
		Surfaces:   []string{secret.RedactPaths(t.Surface())},
		Unresolved: append([]string{}, t.Unresolved()...),
	}}
	if t.Name == "" {
		tool.Pattern = t.Pattern()
	}
	if handler := t.Handler; handler != nil {
		tool.Handler = handler.ID
	}
	if gate := t.Gate(); t.Gates != nil {
		tool.Gate = &Contract{Permission: model.Show(gate.Permission), NeedsApproval: known(model.Hint{Known: gate.Known, Value: gate.NeedsApproval})}
	}
	if t.Contract != nil {
		tool.Contract = &Contract{NeedsApproval: known(t.Contract.NeedsApproval)}
		tool.Contract.Permission, _ = t.Contract.Permission()
	}
	return tool
}

// Effects names what the tool's handler can do.
func (t Tool) Effects() []string {
	kind := t.source.Effects.Kind()
	for _, other := range t.inOtherBuilds {
		kind |= other.Effects.Kind()
	}
	return append([]string{}, kind.Names()...)
}

// Choices lists the arguments with which a caller decides what the tool runs, opens or calls.
func (t Tool) Choices() (choices []Choice) {
	for _, build := range append([]*model.Tool{t.source}, t.inOtherBuilds...) {
		if build.Call == nil {
			continue
		}
		for _, c := range build.Call.Given.Choices {
			if !slices.ContainsFunc(choices, func(old Choice) bool { return old.Argument == c.Argument && old.Of == c.Of }) {
				choices = append(choices, Choice{Argument: c.Argument, Of: c.Of, Sink: c.Sink, Pos: c.Pos})
			}
		}
	}
	return choices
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
	return masked(t.source.Input), masked(t.source.Output)
}

func spell(text model.Text) string {
	return secret.Redact(strings.ReplaceAll(text.Value, words.Hole, "*"))
}

func known(hint model.Hint) *bool {
	if !hint.Known {
		return nil
	}
	return &hint.Value
}

func sent(hint model.Hint) *bool {
	if !hint.Sent {
		return nil
	}
	return known(hint)
}
