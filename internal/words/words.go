// Package words reads names as people do.
package words

import (
	"regexp"
	"slices"
	"strings"
)

// hump matches the end of a word in camel case: the d of "readFile", or the I of "APIKey".
var hump = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})`)

var letters = regexp.MustCompile(`\pL+`)

// Split returns the words of a name in snake, kebab, dotted or camel case, or of a text, in lower case.
func Split(name string) []string {
	return letters.FindAllString(strings.ToLower(hump.ReplaceAllString(name, "$1$3 $2$4")), -1)
}

// A Set holds words in lower case.
type Set []string

// SetOf returns the words of a list that spaces separate.
func SetOf(list string) Set { return strings.Fields(list) }

// In reports whether name has any of the words.
func (s Set) In(name string) bool {
	return slices.ContainsFunc(Split(name), func(word string) bool { return slices.Contains(s, word) })
}
