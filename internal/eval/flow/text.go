package flow

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Text is a string of which some parts are known.
type Text []*Value // each a String, or a value that is not known

// Hole stands in [Text.String] for a part that is not known.
const Hole = words.Hole

const (
	maxTexts = 64
	maxParts = 1024 // of one text; the rest is a hole
)

// Texts returns the strings that v may be, or some of them if there are very
// many; every known part is then still in one. A setting counts as not known.
func Texts(v *Value) []Text { return new(textBuilder).texts(v) }

// DefaultTexts is like [Texts], but gives each setting its default.
func DefaultTexts(v *Value) []Text {
	s := &textBuilder{defaults: Defaults()}
	s.defaults.maxDepth = 3
	return s.texts(v)
}

type textBuilder struct {
	memo     map[*Value][]*rope
	defaults *World
}

// A rope is one part, or two ropes joined, so that a long text is copied only once. Nil is empty.
type rope struct {
	part        *Value
	left, right *rope
	parts       int
}

func join(left, right *rope) *rope {
	switch {
	case left == nil:
		return right
	case right == nil || left.parts > maxParts:
		return left
	case left.parts+right.parts > maxParts:
		return &rope{left: left, right: &rope{part: &Value{Kind: Unknown}, parts: 1}, parts: maxParts + 1}
	}
	return &rope{left: left, right: right, parts: left.parts + right.parts}
}

func (r *rope) appendTo(text Text) Text {
	switch {
	case r == nil:
		return text
	case r.part != nil:
		return append(text, r.part)
	}
	return r.right.appendTo(r.left.appendTo(text))
}

func (s *textBuilder) texts(v *Value) []Text {
	ropes := s.ropes(v)
	texts := make([]Text, len(ropes))
	for i, r := range ropes {
		if r != nil {
			texts[i] = r.appendTo(make(Text, 0, r.parts))
		}
	}
	return texts
}

func (s *textBuilder) ropes(v *Value) []*rope {
	switch v = v.Unbox(); {
	case v.Kind == Zero || v.Kind == String && v.Text == "":
		return []*rope{nil}
	case v.Kind == Setting && s.defaults != nil:
		return s.ropes(v.Args[0])
	case v.Kind != Choice && v.Kind != Concat:
		return []*rope{{part: v, parts: 1}}
	}
	if s.memo[v] == nil {
		ropes := s.ropesOfParts(v)
		if s.memo == nil {
			s.memo = map[*Value][]*rope{}
		}
		s.memo[v] = ropes
	}
	return s.memo[v]
}

func (s *textBuilder) ropesOfParts(v *Value) []*rope {
	if v.Kind == Concat {
		ropes := []*rope{nil}
		for _, part := range v.Args {
			ropes = product(ropes, s.ropes(part))
		}
		return ropes
	}
	var ropes []*rope
	top := commonOf(v.Alts)
	for _, alt := range v.Alts {
		if len(ropes) < maxTexts && !isForEmptyList(alt.When) && (s.defaults == nil || s.defaults.HoldsBelow(alt.When, top) != No) {
			ropes = append(ropes, s.ropes(alt.Value)...)
		}
	}
	if len(ropes) == 0 {
		return []*rope{{part: v, parts: 1}}
	}
	return ropes[:min(len(ropes), maxTexts)]
}

// isForEmptyList reports whether a branch is only taken if a list lacks all the items that it was seen to get.
// Where it can lack them, joining it gives the empty text too.
func isForEmptyList(c *Cond) bool {
	test := c.Test
	if test == nil || test.Kind != Bool || !test.counted || len(test.Args) != 2 {
		return false
	}
	return test.Args[0].Int > 0 && test.Args[1].Int == 0 && c.Holds != (test.Int != 0)
}

func product(heads, tails []*rope) []*rope {
	var ropes []*rope
	if len(heads)*len(tails) > maxTexts {
		for i := range max(len(heads), len(tails)) {
			ropes = append(ropes, join(heads[i%len(heads)], tails[i%len(tails)]))
		}
		return ropes
	}
	for _, head := range heads {
		for _, tail := range tails {
			ropes = append(ropes, join(head, tail))
		}
	}
	return ropes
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

// OriginAt returns where the part that holds a byte of [Text.String] is written, or else any part, or nil.
func (t Text) OriginAt(offset int) *Origin {
	for i, part := range t {
		if offset -= len(t[i : i+1].String()); offset < 0 && part.Kind == String && part.Origin != nil {
			return part.Origin
		}
	}
	return t.Origin()
}

// isText reports whether bytes are sure to be made or decoded from a string, and so are not nil even if they are empty.
func isText(v *Value) bool {
	return !v.Soft && !slices.ContainsFunc(v.Leaves(), func(leaf *Value) bool {
		if call := leaf.From(); call != nil && call.Name == "DecodeString" && strings.HasPrefix(call.Pkg, "encoding/") {
			return false
		}
		return !leaf.Symbolic() || leaf.Type == nil || leaf.Type.Kind != summary.String
	})
}

func (f *Frame) isNilSlice(ref summary.Ref) bool {
	return ref < 0 && f.Func.Consts[^ref].Kind == summary.ConstZero && f.typeOf(f.Func.Consts[^ref].Type).Kind == summary.Slice
}
