package change

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A Span is a run of words that a text has kept, lost or gained.
type Span struct {
	Text         string
	Lost, Gained bool
}

// around is how many kept words are shown on each side of a difference.
const around = 6

// Words compares two texts. It returns nil if they differ only in blanks.
func Words(was, now string) (spans []Span) {
	old, fresh := strings.Fields(was), strings.Fields(now)
	add := func(span Span, words []string) {
		if span.Text = strings.Join(words, " "); span.Text != "" {
			spans = append(spans, span)
		}
	}
	done := 0
	for i, d := range lcs.DiffLines(old, fresh) {
		add(Span{}, shorten(old[done:d.Start], i > 0, true))
		add(Span{Lost: true}, old[d.Start:d.End])
		add(Span{Gained: true}, fresh[d.ReplStart:d.ReplEnd])
		done = d.End
	}
	if spans != nil {
		add(Span{}, shorten(old[done:], true, false))
	}
	return spans
}

// shorten keeps only the ends of some words that lie next to a difference.
func shorten(words []string, keepStart, keepEnd bool) []string {
	if len(words) <= 2*around {
		return words
	}
	kept := []string{"..."}
	if keepStart {
		kept = slices.Concat(words[:around], kept)
	}
	if keepEnd {
		kept = append(kept, words[len(words)-around:]...)
	}
	return kept
}
