package effect

import (
	"path"
	"strings"
)

// A section of library.txt or commands.txt holds what is said of some packages or programs.
type section struct {
	names []string
	lines []line
}

// A line is "head: rest".
type line struct {
	number     int
	head, rest string
}

// sectionsOf splits a table into sections, each of which starts with lines of a keyword and some names.
func sectionsOf(text, keyword string) []section {
	sections := []section{{}}
	for i, said := range strings.Split(text, "\n") {
		said, _, _ = strings.Cut(said, "#")
		names, isHeader := strings.CutPrefix(said, keyword+" ")
		if isHeader && len(sections[len(sections)-1].lines) > 0 {
			sections = append(sections, section{})
		}
		switch last := &sections[len(sections)-1]; {
		case isHeader:
			last.names = append(last.names, strings.Fields(names)...)
		case strings.TrimSpace(said) != "":
			head, rest, _ := strings.Cut(said, ":")
			last.lines = append(last.lines, line{i + 1, strings.TrimSpace(head), rest})
		}
	}
	return sections
}

// matches reports whether a text matches any of some globs that "|" separates. A star also matches a slash.
func matches(globs, text string) bool {
	text = strings.ReplaceAll(text, "/", " ")
	for glob := range strings.SplitSeq(globs, "|") {
		if found, _ := path.Match(glob, text); found {
			return true
		}
	}
	return false
}
