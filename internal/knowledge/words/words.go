// Package words reads names as people do.
package words

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Split returns the words of a name in snake, kebab, dotted or camel case, or of a text, in lower case.
// The result must not be changed.
func Split(name string) []string {
	said, ok := known.Load(name)
	if !ok {
		said, _ = known.LoadOrStore(name, slices.Clip(split(name)))
	}
	return said.([]string)
}

// known holds the words of each name, since every call of a function is asked about.
var known sync.Map

func split(name string) []string {
	var said []string
	for field := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		runes, start := []rune(field), 0
		for i := 1; i <= len(runes); i++ {
			if i == len(runes) || startsWord(runes, i) {
				said, start = append(said, strings.ToLower(string(runes[start:i]))), i
			}
		}
	}
	return said
}

// startsWord reports whether a letter is the F of "readFile" or the K of "APIKey", and not the D of "IDs".
func startsWord(runes []rune, i int) bool {
	lower := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
	return unicode.IsUpper(runes[i]) && (lower(i-1) || lower(i+1) && (runes[i+1] != 's' || lower(i+2)))
}

// First returns the first word of a name, or "".
func First(name string) string {
	if said := Split(name); len(said) > 0 {
		return said[0]
	}
	return ""
}

// Last returns the last word of a name, or "".
func Last(name string) string {
	if said := Split(name); len(said) > 0 {
		return said[len(said)-1]
	}
	return ""
}

// A Set holds words.
type Set map[string]bool

// SetOf returns the words of a list that spaces separate.
func SetOf(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// With returns a wider set, which also has the words of a list.
func (s Set) With(list string) Set {
	wider := SetOf(list)
	maps.Copy(wider, s)
	return wider
}

// Is reports whether a whole name is in the set, whatever its case.
func (s Set) Is(name string) bool { return s[strings.ToLower(name)] }

// Any reports whether any of said is in the set.
func (s Set) Any(said []string) bool {
	return slices.ContainsFunc(said, func(word string) bool { return s[word] })
}

// In reports whether any word of a name is in the set.
func (s Set) In(name string) bool { return s.Any(Split(name)) }

// Index maps each word of the lists to the key of its list.
func Index[K comparable](lists map[K]string) map[string]K {
	index := map[string]K{}
	for key, list := range lists {
		for word := range strings.FieldsSeq(list) {
			index[word] = key
		}
	}
	return index
}

// Hole stands in a text for a part that is not known.
const Hole = "\x00"
