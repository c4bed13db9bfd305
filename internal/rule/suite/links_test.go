package suite_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^\\s*```.*?^\\s*```")
	codeSpan    = regexp.MustCompile("``.*?``|`[^`\n]*`")
	relative    = regexp.MustCompile(`\]\(([^):]*)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN_ -]`)
)

func TestRelativeLinksResolve(t *testing.T) {
	repository := os.DirFS("../../..")
	prose := func(page string) string {
		text, err := fs.ReadFile(repository, page)
		if err != nil {
			t.Fatal(err)
		}
		return codeBlock.ReplaceAllString(string(text), "")
	}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/rules/*.md", "examples/*/*.md", "skills/*/*.md"} {
		pages, _ := fs.Glob(repository, pattern) // the patterns are well formed
		if len(pages) == 0 {
			t.Errorf("no page matches %s", pattern)
		}
		for _, page := range pages {
			for _, link := range relative.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(page), ""), -1) {
				file, anchor, _ := strings.Cut(link[1], "#")
				target := page
				if file != "" {
					target = path.Join(path.Dir(page), file)
				}
				if _, err := fs.Stat(repository, target); err != nil {
					t.Errorf("%s links to %s, which does not exist", page, link[1])
				} else if anchor != "" && !slices.Contains(anchors(prose(target)), anchor) {
					t.Errorf("%s links to %s, which is no heading", page, link[1])
				}
			}
		}
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) []string {
	var names []string
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}
