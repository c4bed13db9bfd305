package surface

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/spelling"
	"github.com/mcplint/mcplint/internal/summary"
)

// TextOf reads a string. One that is translated or configured is judged by its default.
func TextOf(v *flow.Value, fallback summary.Position) model.Text {
	best, found := model.Text{Value: flow.Hole, Pos: fallback}, false
	for _, spell := range []func(*flow.Value) []flow.Text{flow.Texts, flow.DefaultTexts} {
		for _, text := range spell(v) {
			value, known := text.Exact()
			if !known {
				value, known = translated(text)
			}
			// Any text, even an unknown one, says more than none.
			if !found || best.Value == "" || value != "" && (known && !best.Known || known == best.Known && len(value) > len(best.Value)) {
				best, found = model.Text{Value: value, Known: known, Pos: fallback}, true
				if origin := text.Origin(); origin != nil {
					best.Pos = origin.Pos()
				}
			}
		}
		if best.Known && best.Value != "" {
			break
		}
	}
	best.Varies = v.Soft || slices.ContainsFunc(v.Leaves(), func(leaf *flow.Value) bool { return !leaf.Scalar() })
	best.Spellings = spellingsOf(v)
	return best
}

// addPattern appends v with a hole for each part that varies, and points at its last constant part.
func addPattern(t *model.Text, v *flow.Value) {
	if v = v.Unbox(); v.Kind == flow.Concat {
		for _, part := range v.Args {
			addPattern(t, part)
		}
	} else if known, ok := v.Str(); !ok {
		t.Value += flow.Hole
	} else if t.Value += known; v.Origin != nil {
		t.Pos = v.Origin.Pos()
	}
}

// translated spells a text in which each translation stands for its default.
func translated(text flow.Text) (string, bool) {
	text = slices.Clone(text)
	for i, part := range text {
		text[i] = cmp.Or(untranslated(part), part)
	}
	_, known := text.Exact()
	return text.String(), known
}

// untranslated returns the default of a call such as t("KEY", "default text"), or nil if v is no result of one.
func untranslated(v *flow.Value) *flow.Value {
	if call := v.From(); call != nil && call.ID == "" && len(call.Args) == 2 && call.Args[0].Kind == flow.String {
		return call.Args[1]
	}
	return nil
}

// spellingsOf returns each way in which a text may be put together, with settings
// and then with their defaults. A translation is spelt as its default is.
func spellingsOf(v *flow.Value) []spelling.Text {
	if v.Scalar() {
		return nil
	}
	texts := slices.Concat(flow.Texts(v), flow.DefaultTexts(v))
	for _, text := range texts {
		for _, part := range text {
			if fallback := untranslated(part); fallback != nil {
				texts = append(texts, flow.Texts(fallback)...)
			}
		}
	}
	var spellings []spelling.Text
	for _, text := range texts {
		pieces := make(spelling.Text, len(text))
		for i, part := range text {
			pieces[i] = pieceOf(part)
		}
		if !slices.ContainsFunc(spellings, func(old spelling.Text) bool { return slices.Equal(old, pieces) }) {
			spellings = append(spellings, pieces)
		}
	}
	return spellings
}

func pieceOf(v *flow.Value) spelling.Piece {
	piece := spelling.Piece{Text: flow.Text{v}.String()}
	if v.Origin != nil {
		piece.Pos = v.Origin.Pos()
	}
	if isText := v.Type == nil || v.Type.Kind == summary.String; isText && (v.Kind == flow.Setting || v.Kind == flow.Field) {
		piece.Source = v.Text
	}
	return piece
}
