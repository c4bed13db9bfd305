package tooloutput

import (
	"fmt"
	"regexp"

	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/surface"
)

var (
	// sentenceBefore matches the words of a line that lead up to a value, and sentenceAfter those that go on after it.
	// A label, as in "Title: ", is no sentence.
	sentenceBefore = regexp.MustCompile(`(?:\pL{2,},? +\pL+|\pL+ +\pL+ +\pL+:) +["'` + "`" + `]?$`)
	sentenceAfter  = regexp.MustCompile(`^["'` + "`" + `]? +\pL+,? +\pL+`)
	// identifier matches the name of a value that holds no prose.
	identifier = regexp.MustCompile(`(?:^|_|-)(?i:id|uid|uuid|sha|hash)s?$|[a-z](?:ID|Id|UID|UUID|SHA|Hash)s?$`)
)

// checkPasted reports text from outside that stands in the middle of the server's own words.
func (c *checker) checkPasted(tool *surface.Tool, text flow.Text) {
	for i, part := range text {
		whose := outsideText(part)
		if whose == "" {
			continue
		}
		var words *flow.Value
		if i > 0 && text[i-1].Kind == flow.String && sentenceBefore.MatchString(text[i-1].Text) {
			words = text[i-1]
		} else if i+1 < len(text) && text[i+1].Kind == flow.String && sentenceAfter.MatchString(text[i+1].Text) {
			words = text[i+1]
		}
		if words == nil || words.Origin == nil {
			continue
		}
		c.tally.Add(pastedText, tool, words.Origin.Pos(), "", func(who string) finding.Finding {
			return finding.Finding{
				Message: fmt.Sprintf("%s pastes %s into a sentence, at %s; the model cannot tell it from the server's own words", who, whose, quote(words.Text)),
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
	if !v.Symbolic() || v.Type == nil || v.Type.ID != "string" || identifier.MatchString(nameOf(v)) {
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
