package mcpadapter_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestCodeInDocsIsTestedCode(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	file := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	tested := words(file("example_test.go"))
	for _, page := range []string{"../docs/adapter.md", "../docs/identity-provider.md"} {
		blocks := regexp.MustCompile("(?s)```go\\s(.*?)```").FindAllStringSubmatch(file(page), -1)
		if blocks == nil {
			t.Errorf("%s has no Go code", page)
		}
		for _, block := range blocks {
			if !strings.Contains(tested, words(block[1])) {
				t.Errorf("%s: this code is not in example_test.go:\n%s", page, block[1])
			}
		}
	}
}
