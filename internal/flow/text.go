package flow

import (
	"slices"
	"strings"
)

// A Text is a string of which some parts are known.
type Text []*Value // each a String, or a value that is not known

// Hole stands in [Text.String] for a part that is not known.
const Hole = "\x00"

const (
	maxTexts = 64
	maxParts = 1024 // of one text; the rest is a hole
)

// Texts returns the strings that v may be, or some of them if there are very
// many; every known part is then still in one. A setting counts as not known.
func Texts(v *Value) []Text { return (&speller{memo: map[*Value][]Text{}}).spell(v) }

// DefaultTexts is like [Texts], but gives each setting its default.
func DefaultTexts(v *Value) []Text {
	defaults := Defaults()
	defaults.maxDepth = 3
	return (&speller{memo: map[*Value][]Text{}, defaults: defaults}).spell(v)
}

type speller struct {
	memo     map[*Value][]Text
	defaults *World
}

func (s *speller) spell(v *Value) []Text {
	v = v.Unbox()
	texts, ok := s.memo[v]
	if ok {
		return texts
	}
	switch {
	case v.Kind == Zero || v.Kind == String && v.Text == "":
		texts = []Text{nil}
	case v.Kind == Setting && s.defaults != nil:
		texts = s.spell(v.Args[0])
	case v.Kind == Choice:
		top := commonOf(v.Alts)
		for _, alt := range v.Alts {
			if s.defaults == nil || s.defaults.HoldsBelow(alt.When, top) != No {
				texts = append(texts, s.spell(alt.Value)...)
			}
		}
		if texts = texts[:min(len(texts), maxTexts)]; len(texts) == 0 {
			texts = []Text{{v}}
		}
	case v.Kind == Concat:
		texts = []Text{nil}
		for _, part := range v.Args {
			texts = product(texts, s.spell(part))
		}
	default:
		texts = []Text{{v}}
	}
	s.memo[v] = texts
	return texts
}

func product(heads, tails []Text) []Text {
	join := func(head, tail Text) Text {
		if len(head)+len(tail) > maxParts {
			return append(slices.Clip(head[:min(len(head), maxParts-1)]), &Value{Kind: Unknown})
		}
		return append(slices.Clip(head), tail...)
	}
	var texts []Text
	if len(heads)*len(tails) > maxTexts {
		for i := range max(len(heads), len(tails)) {
			texts = append(texts, join(heads[i%len(heads)], tails[i%len(tails)]))
		}
		return texts
	}
	for _, head := range heads {
		for _, tail := range tails {
			texts = append(texts, join(head, tail))
		}
	}
	return texts
}

// String returns the text with a [Hole] for each part that is not known.
func (t Text) String() string {
	var b strings.Builder
	for _, part := range t {
		if part.Kind == String {
			b.WriteString(part.Text)
		} else {
			b.WriteString(Hole)
		}
	}
	return b.String()
}

// Exact returns the text if all of it is known.
func (t Text) Exact() (string, bool) {
	for _, part := range t {
		if part.Kind != String {
			return "", false
		}
	}
	return t.String(), true
}

// Origin returns where its first known part is written, or nil.
func (t Text) Origin() *Origin {
	for _, part := range t {
		if part.Kind == String && part.Origin != nil {
			return part.Origin
		}
	}
	return nil
}
