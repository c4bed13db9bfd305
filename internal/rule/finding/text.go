package finding

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
)

// Redacted returns f with a mask for each credential that it quotes from the checked code, such as one in a route.
func (f Finding) Redacted() Finding { return f.reworded(secret.RedactPaths) }

// Masked returns f with a mask for each of the known credentials, in its subject too.
func (f Finding) Masked(known secret.Known) Finding {
	f.Subject = known.Mask(f.Subject)
	return f.reworded(known.Mask)
}

func (f Finding) reworded(edit func(string) string) Finding {
	reword := func(notes []Note) []Note {
		notes = slices.Clone(notes)
		for i := range notes {
			notes[i].Message = edit(notes[i].Message)
		}
		return notes
	}
	f.Tool, f.Message, f.Help = edit(f.Tool), edit(f.Message), edit(f.Help)
	f.Path, f.Notes = reword(f.Path), reword(f.Notes)
	return f
}

// Headline returns the finding as one line that names its rule, for a driver that prints only messages.
func (f Finding) Headline() string { return f.ID() + ": " + Printable(f.Message) }

// Route returns the functions of Path as "a -> b -> c".
func (f Finding) Route() string {
	names := make([]string, len(f.Path))
	for i, step := range f.Path {
		names[i] = step.Message
	}
	return strings.Join(names, " -> ")
}

// Printable escapes what a terminal or log would act on or hide: line breaks,
// escape sequences and changes of direction. Text from the checked code stays text.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r == '\t' || unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// Count returns a number and a noun with a regular plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
