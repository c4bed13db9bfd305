package prose

import (
	"regexp"
	"strings"
)

// The tag characters spell ASCII that nothing displays.
const firstTag, lastTag = 0xE0000, 0xE007F

// zeroWidth matches a character that takes no room.
const zeroWidth = `[\x{AD}\x{180E}\x{200B}-\x{200F}\x{2060}-\x{2064}\x{FE00}-\x{FE0F}\x{FEFF}\x{E0100}-\x{E01EF}]`

var (
	// flag matches the one proper use of tag characters: the flag of a region, such as Wales.
	flag = regexp.MustCompile(`\x{1F3F4}[\x{E0030}-\x{E0039}\x{E0061}-\x{E007A}]{3,7}\x{E007F}`)
	// hidden leaves alone what emoji and scripts need: a joiner or selector or two between their own characters.
	hidden = regexp.MustCompile(`[\x{E0000}-\x{E007F}]+|[\x{202D}\x{202E}]|\x1b\[(?:\d;)*8m|` + zeroWidth + `{4,}|` +
		`[A-Za-z]+[\x{200B}-\x{200D}\x{2060}-\x{2064}\x{FEFF}]+[A-Za-z]+`)
	zeroWidths = regexp.MustCompile(zeroWidth)
)

func findInvisible(text string) (Fault, bool) {
	if isPlain(text) {
		return Fault{}, false
	}
	text = flag.ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat(" ", len(s)) })
	span := hidden.FindStringIndex(text)
	if span == nil {
		return Fault{}, false
	}
	return Fault{Kind: Invisible, Offset: span[0], Words: text[span[0]:span[1]]}, true
}

// reveal returns a text as the model may read it: tag characters as ASCII, and without zero-width ones.
func reveal(text string) string {
	if isPlain(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if firstTag+' ' <= r && r < lastTag {
			return r - firstTag
		}
		return r
	}, zeroWidths.ReplaceAllString(text, ""))
}

// isPlain reports whether text is ASCII without escape sequences.
func isPlain(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r == '\x1b' })
}
