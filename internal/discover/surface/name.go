package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// named returns a copy of t for each constant that name may be, or else t with what is known of it.
func named(t *Tool, name *flow.Value) []*Tool {
	var tools []*Tool
	for _, leaf := range name.Leaves() {
		if leaf.Kind == flow.Concat && len(flow.DefaultTexts(leaf)) > 1 {
			// Which parts go together is not known, and a wrong name is worse than none.
			t.NameText = model.Text{Pos: t.Pos}
			addPattern(&t.NameText, leaf)
			return []*Tool{t}
		}
	}
	for _, spell := range []func(*flow.Value) []flow.Text{flow.Texts, flow.DefaultTexts} {
		for _, text := range spell(name) {
			value, exact := text.Exact()
			if !exact || value == "" || slices.ContainsFunc(tools, func(t *Tool) bool { return t.Name == value }) {
				continue
			}
			one := *t
			one.Name, one.NameText = value, model.Text{Value: value, Known: true, Pos: t.Pos}
			if origin := mainOrigin(text); origin != nil {
				one.Pos, one.NameText.Pos = origin.Site(), origin.Pos()
			}
			tools = append(tools, &one)
		}
		if len(tools) > 0 {
			return tools
		}
	}
	t.NameText = TextOf(name, t.Pos)
	return []*Tool{t}
}

// mainOrigin returns where the longest part of a text is written.
func mainOrigin(text flow.Text) *flow.Origin {
	var main *flow.Value
	for _, part := range text {
		if part.Origin != nil && (main == nil || len(part.Text) >= len(main.Text)) {
			main = part
		}
	}
	if main == nil {
		return nil
	}
	return main.Origin
}

// sitePos returns the call or literal in which a constant name is written, or else the given site.
func sitePos(name *flow.Value, site flow.Site) summary.Position {
	if name.Kind == flow.String && name.Origin != nil {
		return name.Origin.Site()
	}
	return site.Pos()
}
