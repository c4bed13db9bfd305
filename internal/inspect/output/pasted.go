package output

import (
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/prose"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
)

// pastesIn finds text from outside that stands in the middle of the server's own words.
func pastesIn(text flow.Text) (pastes []model.Paste) {
	for i, part := range text {
		if !isProse(part) {
			continue
		}
		_, isArgument := surface.ArgumentGetter(unquoted(part).From())
		stored := !isArgument && part.Has(flow.FromLibrary)
		if sentence := sentenceAround(text, i); sentence != nil && sentence.Origin != nil && (isArgument || stored || part.Has(flow.FromInput)) {
			pastes = append(pastes, model.Paste{Pos: sentence.Origin.Pos(), Sentence: sentence.Text, Stored: stored})
		}
	}
	return pastes
}

// sentenceAround returns the constant that leads up to a part of a text, or that goes on from it, or nil.
func sentenceAround(text flow.Text, i int) *flow.Value {
	switch {
	case i > 0 && text[i-1].Kind == flow.String && prose.LeadsUp(text[i-1].Text):
		return text[i-1]
	case i+1 < len(text) && text[i+1].Kind == flow.String && prose.GoesOn(text[i+1].Text):
		return text[i+1]
	}
	return nil
}

func unquoted(v *flow.Value) *flow.Value {
	if v.Kind == flow.Unknown && v.Text == "%q" {
		return v.Args[0].Unbox()
	}
	return v
}

// isProse reports whether v is a text that is not known, and that may hold words.
func isProse(v *flow.Value) bool {
	v = unquoted(v)
	if !v.Symbolic() || v.Type == nil || v.Type.ID != "string" || names.NoProse[words.Last(nameOf(v))] {
		return false
	}
	call := v.From()
	return call == nil || call.Name != "Error" && call.Name != "String" && call.Pkg != "strconv" && call.Pkg != "time"
}

// nameOf returns the name of the field, key or getter that v was read from.
func nameOf(v *flow.Value) string {
	switch v.Kind {
	case flow.Cast:
		return nameOf(v.Args[0])
	case flow.Element:
		return v.Args[1].Text
	case flow.Result:
		if key, ok := surface.ArgumentGetter(v.Call); ok {
			return key.Text
		}
		return v.Call.Name
	}
	return v.Text
}
