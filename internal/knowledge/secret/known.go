package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Known holds the texts that are credentials by how some code uses them, whatever they look like.
// The zero Known holds none.
type Known struct {
	// Distinct ones are masked wherever they stand. A word, such as the password
	// "admin", may be in any message by chance, and is masked only where it is quoted.
	distinct, words []string
	// segments are credentials only within a URL path.
	segments []string
}

// NewKnown returns the set of some credentials, and of some parts of URL paths.
func NewKnown(values, segments []string) Known {
	k := Known{segments: segments}
	for _, value := range values {
		spellings := []string{value, strings.Trim(strconv.Quote(value), `"`)}
		// What follows a scheme or a user's name is the credential by itself.
		if rest := value[strings.LastIndexAny(value, " :")+1:]; len(rest) >= 4 {
			spellings = append(spellings, rest)
		}
		for _, text := range spellings {
			if isWord(text) {
				k.words = append(k.words, text)
			} else {
				k.distinct = append(k.distinct, text)
			}
		}
	}
	for _, list := range []*[]string{&k.distinct, &k.words} {
		slices.SortFunc(*list, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) // one may hold another
		*list = slices.Compact(*list)
	}
	return k
}

func isWord(text string) bool {
	return len(text) < 6 || !strings.ContainsFunc(text, unicode.IsLetter) ||
		len(text) < 12 && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

// Mask returns a message with a [Mask] in place of each credential.
func (k Known) Mask(text string) string {
	for _, value := range k.distinct {
		text = strings.ReplaceAll(text, value, Mask)
	}
	for _, word := range k.words {
		text = strings.ReplaceAll(text, `"`+word+`"`, `"`+Mask+`"`)
	}
	if len(k.words)+len(k.segments) == 0 {
		return text
	}
	return replaceSegments(text, func(part string) bool { return slices.Contains(k.words, part) || slices.Contains(k.segments, part) })
}

// MaskValue is [Known.Mask] for a text that may be all of a credential.
func (k Known) MaskValue(text string) string {
	if slices.Contains(k.words, text) {
		return Mask
	}
	return k.Mask(text)
}

var quotedWord = regexp.MustCompile("[\"`]([^\"`\\s]+)[\"`]")

// InLine reports whether a line of source holds a credential, known or by its looks.
func (k Known) InLine(line string) bool {
	if k.Mask(line) != line || RedactPaths(line) != line {
		return true
	}
	return slices.ContainsFunc(quotedWord.FindAllStringSubmatch(line, -1), func(match []string) bool {
		return slices.Contains(k.words, match[1]) || slices.Contains(k.segments, match[1]) || Generated(match[1])
	})
}
