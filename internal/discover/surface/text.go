package surface

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Text is a string that a server sends.
type Text struct {
	// Value is the text, or its default. A part that is not known is a [flow.Hole].
	Value string
	Known bool // all of it is
	Pos   summary.Position
	From  *flow.Value // what it was read from, if anything
}

// textOf reads a string. One that is translated or configured is judged by its default.
func textOf(v *flow.Value, fallback summary.Position) Text {
	best, found := Text{Value: flow.Hole, Pos: fallback}, false
	for _, spell := range []func(*flow.Value) []flow.Text{flow.Texts, flow.DefaultTexts} {
		for _, text := range spell(v) {
			value, known := text.Exact()
			if !known {
				value, known = translated(text)
			}
			// Any text, even an unknown one, says more than none.
			if !found || best.Value == "" || value != "" && (known && !best.Known || known == best.Known && len(value) > len(best.Value)) {
				best, found = Text{Value: value, Known: known, Pos: fallback}, true
				if origin := text.Origin(); origin != nil {
					best.Pos = origin.Pos()
				}
			}
		}
		if best.Known && best.Value != "" {
			break
		}
	}
	best.From = v
	return best
}

// addPattern appends v with a hole for each part that varies, and points at its last constant part.
func (t *Text) addPattern(v *flow.Value) {
	if v = v.Unbox(); v.Kind == flow.Concat {
		for _, part := range v.Args {
			t.addPattern(part)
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

// Spellings returns each way in which the text may be put together, with settings
// and then with their defaults. A translation is spelt as its default is.
func (t Text) Spellings() []flow.Text {
	if t.From == nil {
		return nil
	}
	spellings := slices.Concat(flow.Texts(t.From), flow.DefaultTexts(t.From))
	for _, text := range spellings {
		for _, part := range text {
			if fallback := untranslated(part); fallback != nil {
				spellings = append(spellings, flow.Texts(fallback)...)
			}
		}
	}
	return spellings
}
