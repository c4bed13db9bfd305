package secret

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// urlPath matches a path at the start of a word or after a host, which leaves out import paths.
	urlPath = regexp.MustCompile("(?:^|[\\s\"'`(=:~^*}]|://[^/\\s]+)(/[^\\s\"'`,;)]*)")
	segment = regexp.MustCompile(`[\w.~+=%-]+`)

	digits     = regexp.MustCompile(`\d+`)
	apiVersion = regexp.MustCompile(`^v\d+(alpha|beta|rc|p)\d`)
	uuid       = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)
	telling    = regexp.MustCompile(`(?i)(secret|token|passw|key).*\d\d|\d.*secret|s3cr[e3]t|secr3t|(my|super|top|very)[-_]?secret`)
)

// Generated reports whether a word looks as if it were made to be hard to guess.
func Generated(word string) bool {
	if len(word) < 6 || segment.FindString(word) != word {
		return false
	}
	return uuid.MatchString(word) || telling.MatchString(word) || slices.ContainsFunc(strings.FieldsFunc(word, unicode.IsPunct), isScrambled)
}

func isScrambled(part string) bool {
	if len(part) >= 6 && len(digits.FindAllString(part, 2)) == 2 && strings.ContainsFunc(part, unicode.IsLetter) {
		return !apiVersion.MatchString(part)
	}
	if part == strings.ToLower(part) || part == strings.ToUpper(part) {
		return random(part)
	}
	capitals := len(strings.FieldsFunc(part, unicode.IsLower)) // runs of them; camelCase has few
	return len(part) >= 12 && capitals*4 > len(part)
}

// Segments returns the parts of the URL paths in a text that are [Generated].
func Segments(text string) []string {
	var found []string
	replaceSegments(text, func(part string) bool {
		if Generated(part) {
			found = append(found, part)
		}
		return false
	})
	return found
}

// RedactPaths is [Redact], and also masks the parts of URL paths that are [Generated].
// Those may be mere identifiers, so it is for what mcplint says, and not for what a server sends.
func RedactPaths(text string) string { return replaceSegments(Redact(text), Generated) }

func replaceSegments(text string, isSecret func(string) bool) string {
	if !strings.Contains(text, "/") {
		return text
	}
	for _, span := range slices.Backward(urlPath.FindAllStringSubmatchIndex(text, -1)) {
		masked := segment.ReplaceAllStringFunc(text[span[2]:span[3]], func(part string) string {
			if isSecret(part) {
				return Mask
			}
			return part
		})
		text = text[:span[2]] + masked + text[span[3]:]
	}
	return text
}
