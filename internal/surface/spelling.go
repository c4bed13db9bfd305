package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/flow"
)

// Spellings returns each way in which the text may be put together, with settings
// and then with their defaults. A translation is spelt as its arguments are.
func (t Text) Spellings() []flow.Text {
	if t.From == nil {
		return nil
	}
	spellings := slices.Concat(flow.Texts(t.From), flow.DefaultTexts(t.From))
	for _, text := range spellings {
		for _, part := range text {
			if call := part.From(); call != nil && call.ID == "" && len(call.Args) == 2 && call.Args[0].Kind == flow.String {
				spellings = append(spellings, flow.Texts(call.Args[1])...)
			}
		}
	}
	return spellings
}
