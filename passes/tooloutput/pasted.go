package tooloutput

import (
	"fmt"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/prose"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// checkPasted reports text from outside that stands in the middle of the server's own words.
func (c *checker) checkPasted(tool *surface.Tool, text flow.Text) {
	for i, part := range text {
		whose := outsideText(part)
		if whose == "" {
			continue
		}
		var sentence *flow.Value
		if i > 0 && text[i-1].Kind == flow.String && prose.LeadsUp(text[i-1].Text) {
			sentence = text[i-1]
		} else if i+1 < len(text) && text[i+1].Kind == flow.String && prose.GoesOn(text[i+1].Text) {
			sentence = text[i+1]
		}
		if sentence == nil || sentence.Origin == nil {
			continue
		}
		c.tally.Add(pastedText, tool, sentence.Origin.Pos(), "", func(who string) finding.Finding {
			return finding.Finding{
				Message: fmt.Sprintf("%s pastes %s into a sentence, at %s; the model cannot tell it from the server's own words", who, whose, prose.Quote(sentence.Text)),
				Help:    "return it in a field of structured output",
			}
		})
	}
}

// outsideText tells whose text v is, or returns "" if it is the server's own, or no prose.
func outsideText(v *flow.Value) string {
	if v.Kind == flow.Unknown && v.Text == "%q" {
		v = v.Args[0].Unbox()
	}
	if !v.Symbolic() || v.Type == nil || v.Type.ID != "string" || names.NoProse[words.Last(nameOf(v))] {
		return ""
	}
	if call := v.From(); call != nil && (call.Name == "Error" || call.Name == "String" || call.Pkg == "strconv" || call.Pkg == "time") {
		return ""
	}
	switch _, isArgument := surface.ArgumentGetter(v.From()); {
	case isArgument || v.Has(flow.FromInput) && !v.Has(flow.FromLibrary):
		return "the caller's text"
	case v.Has(flow.FromLibrary):
		return "stored text"
	}
	return ""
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
