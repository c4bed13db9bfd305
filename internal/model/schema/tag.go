package schema

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Tag is a struct tag.
type Tag string

// Lookup returns the value under a key, as package reflect reads it.
func (t Tag) Lookup(key string) (string, bool) { return reflect.StructTag(t).Lookup(key) }

// Get is like Lookup, with "" for a key that is missing.
func (t Tag) Get(key string) string { return reflect.StructTag(t).Get(key) }

// A tagPair is one key:"value" of a tag.
type tagPair struct {
	key        string
	quoted     string // the value as written
	start, end int
}

// pairs splits the tag as package reflect does, and returns the text at which that gives up.
func (t Tag) pairs() (pairs []tagPair, rest string) {
	text := string(t)
	for at := 0; ; {
		rest = strings.TrimLeft(text[at:], " ")
		at = len(text) - len(rest)
		colon := strings.IndexFunc(rest, func(r rune) bool { return r <= ' ' || r == ':' || r == '"' || r == 0x7f })
		if colon <= 0 || !strings.HasPrefix(rest[colon:], `:"`) {
			return pairs, rest
		}
		end := colon + 2
		for ; end < len(rest) && rest[end] != '"'; end++ {
			if rest[end] == '\\' {
				end++
			}
		}
		if end >= len(rest) {
			return pairs, rest
		}
		pairs = append(pairs, tagPair{key: rest[:colon], quoted: rest[colon+1 : end+1], start: at, end: at + end + 1})
		at += end + 1
	}
}

// With returns the tag with a new value under key.
func (t Tag) With(key, value string) Tag {
	pair := key + ":" + strconv.Quote(value)
	pairs, _ := t.pairs()
	if i := slices.IndexFunc(pairs, func(p tagPair) bool { return p.key == key }); i >= 0 {
		return t[:pairs[i].start] + Tag(pair) + t[pairs[i].end:]
	}
	if len(pairs) == 0 {
		return Tag(strings.TrimRight(pair+" "+string(t), " "))
	}
	end := pairs[len(pairs)-1].end
	return t[:end] + " " + Tag(pair) + t[end:]
}

// Without returns the tag with no such key.
func (t Tag) Without(key string) Tag {
	pairs, _ := t.pairs()
	for _, pair := range slices.Backward(pairs) {
		if pair.key == key {
			t = Tag(strings.TrimRight(string(t[:pair.start]), " ")) + t[pair.end:]
		}
	}
	return Tag(strings.TrimLeft(string(t), " "))
}

// Damage tells why reflect does not read all that the author wrote under key, or returns "".
func (t Tag) Damage(key string) string {
	pairs, rest := t.pairs()
	i := slices.IndexFunc(pairs, func(p tagPair) bool { return p.key == key })
	_, readable := t.Lookup(key)
	switch {
	case i < 0 && (strings.Contains(rest, key+":") || slices.ContainsFunc(pairs, func(p tagPair) bool { return strings.HasSuffix(p.key, ","+key) })):
		return `is not in the form key:"value" key:"value", so it is ignored`
	case i >= 0 && !readable:
		return "is not a valid Go string, so it is ignored"
	case i >= 0 && i == len(pairs)-1 && strings.Contains(rest, `"`) && !strings.Contains(rest, `:"`):
		return "ends at an unescaped quote, and the rest is lost"
	}
	return ""
}
