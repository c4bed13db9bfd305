// Package table reads the tables that say what libraries and programs do.
package table

import (
	"path"
	"strings"
)

// A Section holds what is said of some packages or programs.
type Section struct {
	Names []string
	Lines []Line
}

// A Line is "head: rest".
type Line struct {
	Number     int
	Head, Rest string
}

// Sections splits a table into sections, each of which starts with lines of a keyword and some names.
func Sections(text, keyword string) []Section {
	sections := []Section{{}}
	for i, said := range strings.Split(text, "\n") {
		said, _, _ = strings.Cut(said, "#")
		names, isHeader := strings.CutPrefix(said, keyword+" ")
		if isHeader && len(sections[len(sections)-1].Lines) > 0 {
			sections = append(sections, Section{})
		}
		switch last := &sections[len(sections)-1]; {
		case isHeader:
			last.Names = append(last.Names, strings.Fields(names)...)
		case strings.TrimSpace(said) != "":
			head, rest, _ := strings.Cut(said, ":")
			last.Lines = append(last.Lines, Line{i + 1, strings.TrimSpace(head), rest})
		}
	}
	return sections
}

// Matches reports whether a text matches any of some globs that "|" separates. A star also matches a slash.
func Matches(globs, text string) bool {
	text = strings.ReplaceAll(text, "/", " ")
	for glob := range strings.SplitSeq(globs, "|") {
		if found, _ := path.Match(glob, text); found {
			return true
		}
	}
	return false
}
