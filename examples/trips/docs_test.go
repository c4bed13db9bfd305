package trips_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A Go block in these pages follows a comment that names the file of this app which it quotes.
var snippet = regexp.MustCompile("(?s)(?:<!-- source: (\\S+) -->\\s*)?```go\r?\n(.*?)```")

// The pages are outside this module, where the test cache does not look: run with -count=1.
func TestDocsQuoteTheSource(t *testing.T) {
	const repository = "../.."
	if _, err := os.Stat(filepath.Join(repository, "mcpadapter")); err != nil {
		t.Skip("this is a copy of the app, away from mcplint's docs")
	}
	for _, page := range []string{"docs/adding-a-tool.md", "docs/reference-app.md", "skills/add-an-mcp-tool/SKILL.md"} {
		blocks := snippet.FindAllStringSubmatch(read(t, filepath.Join(repository, page)), -1)
		if len(blocks) == 0 {
			t.Errorf("%s has no Go block", page)
		}
		for _, block := range blocks {
			source, code := block[1], block[2]
			if source == "" {
				t.Errorf("%s: this block names no source:\n%s", page, code)
			} else if !strings.Contains(words(read(t, source)), words(code)) {
				t.Errorf("%s: this block is not in %s:\n%s", page, source, code)
			}
		}
	}
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
